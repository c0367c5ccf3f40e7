"""The photos on which two models differ."""

import streamlit as st

from fresh.evaluation.mistakes import disagreements
from fresh.evaluation.model_predictions import line_up
from fresh.reports.class_tables import class_titles
from fresh.ui.choices import choice
from fresh.ui.results.controls import Shown
from fresh.ui.results.photos import show_photos
from fresh.ui.text import escape


def show_disagreement(shown: Shown) -> None:
    ours = shown.answers.predictions
    others = {other.name: other for other in shown.rivals() if other.name != ours.name}
    key, name = choice("other_model", others, next(iter(others)))
    st.selectbox(
        "Other model", others, list(others).index(name), lambda name: others[name].title, key=key, width=340
    )
    this, other = map(shown.of, line_up((ours, others[name])))
    rows, shared = disagreements(this, other), this.predictions
    st.markdown(
        f"They disagree on **{sum(map(len, rows.values())):,}** of their {len(shared):,} shared photos."
    )
    titles = {"first": "This one", "second": "The other", "neither": "Neither"}
    pair = f"{ours.name}_{name}_{shown.set_name}_{this.outcome.policy.rule}"
    key, kind = choice(f"right_{pair}", titles, "first")
    st.segmented_control(
        "Which is right",
        titles,
        default=kind,
        required=True,
        format_func=lambda kind: f"{titles[kind]} ({len(rows[kind]):,})",
        key=key,
    )

    def describe(row: int) -> str:
        said = [escape(shared.classes[model.predicted[row]]) for model in (this, other)]
        actual = escape(class_titles(shared)[shared.actual[row]])
        return f"**{actual}**  \nThis one: {said[0]}  \nThe other: {said[1]}"

    wrong = other if kind == "first" else this
    show_photos(this, shown.set_name, wrong.costliest_first(rows[kind]), describe, f"{pair}_{kind}")
