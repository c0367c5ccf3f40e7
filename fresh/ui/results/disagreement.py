"""The photos on which two models differ."""

import streamlit as st

from fresh.costs.scenario import Scenario
from fresh.evaluation.mistakes import answers, disagreements
from fresh.evaluation.model_predictions import ModelPredictions, line_up, rivals
from fresh.reports.result_tables import class_titles
from fresh.ui.results.photos import show_photos
from fresh.ui.text import escape


def show_disagreement(predictions: ModelPredictions, set_name: str, scenario: Scenario) -> None:
    others = {other.name: other for other in rivals(predictions, set_name) if other.name != predictions.name}
    if not others:
        st.info("No other model of these classes has predictions on this set.")
        return
    name = st.selectbox("Other model", others, format_func=lambda name: others[name].title, width=340)
    this, other = line_up((predictions, others[name]))
    rows = disagreements(this, other)
    st.markdown(
        f"They disagree on **{sum(map(len, rows.values())):,}** of the {len(this):,} photos that they share."
    )
    titles = {"first": "This one", "second": "The other", "neither": "Neither"}
    kind = st.segmented_control(
        "Which is right",
        titles,
        default="first",
        required=True,
        format_func=lambda kind: f"{titles[kind]} ({len(rows[kind]):,})",
    )

    def describe(row: int) -> str:
        said = [escape(this.classes[model.likeliest[row]]) for model in (this, other)]
        actual = escape(class_titles(this)[this.actual[row]])
        return f"**{actual}**  \nThis one: {said[0]}  \nThe other: {said[1]}"

    wrong = answers(other if kind == "first" else this, scenario)
    show_photos(
        this, set_name, wrong.costliest_first(rows[kind]), describe, f"{this.name}_{name}_{set_name}_{kind}"
    )
