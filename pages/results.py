"""How often each model is right, and which photos it gets wrong."""

from functools import partial

import streamlit as st

from fresh.predictions import SHOP_SET
from fresh.ui.linked import linked_tabs
from fresh.ui.results import quality
from fresh.ui.results.confusion import show_confusion, show_pairs
from fresh.ui.results.controls import choose_results
from fresh.ui.results.disagreement import show_disagreement
from fresh.ui.results.verdict import show_method, show_verdict

heading = st.container(horizontal=True, vertical_alignment="bottom")
heading.title("Results", anchor=False, width="content")
notices, findings, method = st.container(), st.container(), st.container(border=True)
with notices:
    shown = choose_results(heading, method)

tabs = {"Confusion matrix": show_confusion, "By class": quality.show_per_class}
if shown.set_name == SHOP_SET:
    tabs = {"Most confused": show_pairs} | tabs | {"By kind": quality.show_per_kind}
if not shown.answers.predictions.labels_only:
    tabs["Calibration"] = quality.show_calibration
if len(shown.rivals()) > 1:
    tabs |= {"All models": quality.show_all_models, "Disagreements": show_disagreement}
with findings:
    show_verdict(shown)
    linked_tabs({title: partial(show, shown) for title, show in tabs.items()}, f"results_tab_{len(tabs)}")
with method:
    show_method(shown.answers)
