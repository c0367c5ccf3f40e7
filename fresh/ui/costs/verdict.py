"""The answer, above the fold: which model, what it costs, and how far to trust it."""

import streamlit as st

from fresh.evaluation.advice import Advice
from fresh.evaluation.comparison import Ranked
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.outcome import Outcome, Priced
from fresh.reports import findings
from fresh.reports.advice import headline, recommendation, safety
from fresh.reports.glossary import MCC, MCC_HELP, PER_DAY
from fresh.ui.text import escape

_BOUND_HELP = (
    "A count of zero can be luck. This is the highest rate that the photos allow at 95% confidence, "
    "counting a look-alike group, such as burst shots or the photos of one source, as one piece of evidence."
)


def show_verdict(comparison: Ranked[Priced], advice: Advice) -> None:
    best, money = comparison.best, comparison.scenario.money
    with st.container(border=True, key="verdict"):
        st.subheader(escape(headline(comparison, advice)), anchor=False)
        with st.container(horizontal=True):
            st.metric(MCC, escape(money(best.mcc)), help=MCC_HELP)
            st.metric(
                escape(advice.baseline),
                escape(money(best.baseline_mccs[advice.baseline])),
                help=f"What doing without a model costs {PER_DAY}.",
            )
            if isinstance(best, Outcome) and best.policy.checks:
                st.metric("Hand-checked", f"{best.checked_share:.0%}", help="The share left to a person.")
            elif not isinstance(best, Outcome):
                st.metric("Right", f"{Answers(best).scores.accuracy:.1%}", help="By the chosen rule.")
        st.markdown(escape(recommendation(comparison, advice)))
        if isinstance(best, Outcome):
            st.markdown(f":material/health_and_safety: {escape(safety(best, advice))}", help=_BOUND_HELP)
            for sentence in findings.changed_actions(best):
                st.warning(escape(sentence), icon=":material/swap_horiz:")
