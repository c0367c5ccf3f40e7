"""How often each model is right, and which photos it gets wrong."""

from functools import partial

import streamlit as st

from fresh.evaluation.model_predictions import by_kind
from fresh.predictions import SHOP_SET
from fresh.ui.results import quality
from fresh.ui.results.confusion import show_confusion, show_pairs
from fresh.ui.results.controls import choose_results
from fresh.ui.results.disagreement import show_disagreement
from fresh.ui.results.verdict import show_verdict
from fresh.ui.scenario import current_scenario
from fresh.ui.tabs import open_tab_only

st.title("Results", anchor=False)
with st.container():
    predictions, set_name = choose_results()
    scenario = current_scenario(predictions.subject) if predictions.subject.grades else current_scenario()
show_verdict(predictions, scenario)

tabs = {
    "Confusion matrix": partial(show_confusion, predictions, set_name, scenario),
    "All models": partial(quality.show_all_models, predictions, set_name, scenario),
    "By class": partial(quality.show_per_class, predictions),
    "Calibration": partial(quality.show_calibration, predictions),
    "Disagreements": partial(show_disagreement, predictions, set_name, scenario),
}
if set_name == SHOP_SET:
    tabs = {"Most confused": partial(show_pairs, predictions, set_name, scenario)} | tabs
    tabs["By kind"] = partial(quality.show_per_class, by_kind(predictions))
open_tab_only(tabs, key="results_tab")
