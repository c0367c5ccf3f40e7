"""The answer, above the fold: which model, what it costs, and how far to trust it."""

import math

import streamlit as st

from fresh.costs.scenario import STUDY_DAY
from fresh.evaluation.comparison import Comparison
from fresh.reports import findings
from fresh.reports.glossary import MCC_HELP
from fresh.ui.text import escape

_BOUND_HELP = (
    "A count of zero can be luck. This is the highest rate that the photos allow at 95% confidence, "
    "counting a look-alike group, such as burst shots or the photos of one source, as one piece of evidence."
)


def show_verdict(comparison: Comparison) -> None:
    best = comparison.best

    def daily(amount: float) -> str:
        return "–" if math.isnan(amount) else escape(comparison.scenario.money(amount, 0))

    with st.container(border=True, key="verdict"):
        st.subheader(escape(findings.headline(comparison)), anchor=False)
        st.markdown(escape(findings.recommendation(comparison)))
        with st.container(horizontal=True):
            st.metric(
                f"MCC per {STUDY_DAY} photos", escape(comparison.scenario.money(best.mcc)), help=MCC_HELP
            )
            st.metric(
                "Expected daily profit",
                daily(best.day.profit),
                help="Takings on your shelf, less incidents and hand checks, before the cost of the food.",
            )
            st.metric(
                "Daily saving vs hand checks",
                daily(best.day.saving),
                help="Against checking every item by hand.",
            )
            st.metric(
                "Hand-checked", f"{best.checked_share:.0%}", help="The share of photos left to a person."
            )
        st.markdown(f":material/health_and_safety: {escape(findings.safety(best))}", help=_BOUND_HELP)
        for sentence in findings.changed_actions(best):
            st.warning(escape(sentence), icon=":material/swap_horiz:")
