"""How often each model is right, and which photos it gets wrong."""

from functools import partial

import streamlit as st

from fresh.evaluation.entrants import by_kind
from fresh.evaluation.stored import SHOP_SET
from fresh.ui.costs.widgets import open_tab_only
from fresh.ui.results import quality
from fresh.ui.results.confusion import show_confusion, show_pairs
from fresh.ui.results.controls import choose_results
from fresh.ui.results.disagreement import show_disagreement
from fresh.ui.results.verdict import show_verdict
from fresh.ui.scenario import current_scenario

st.title("Results", anchor=False)
with st.container():
    scenario = current_scenario()
    entrant, set_name = choose_results()
show_verdict(entrant, scenario)

tabs = {
    "Confusion matrix": partial(show_confusion, entrant, set_name, scenario),
    "All models": partial(quality.show_all_models, entrant, set_name, scenario),
    "By class": partial(quality.show_per_class, entrant),
    "Calibration": partial(quality.show_calibration, entrant),
    "Disagreements": partial(show_disagreement, entrant, set_name, scenario),
}
if set_name == SHOP_SET:
    tabs = {"Most confused": partial(show_pairs, entrant, set_name, scenario)} | tabs
    tabs["By kind"] = partial(quality.show_per_class, by_kind(entrant))
open_tab_only(tabs, key="results_tab")
