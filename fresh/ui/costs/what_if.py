"""The sensitivity tab."""

import streamlit as st

from fresh.costs import sensitivity
from fresh.costs.settings import ASSUMPTIONS
from fresh.evaluation.comparison import Comparison
from fresh.reports import cost_figures, findings
from fresh.ui.charts import show_chart
from fresh.ui.choices import choice
from fresh.ui.costs.controls import choose_outcome
from fresh.ui.text import escape


def show_what_if(comparison: Comparison) -> None:
    views = {"What matters most": _tornado, "One assumption": _sweep}
    if len(comparison.compared) > 1:  # The map shows which model wins.
        views["Two assumptions"] = _map
    key, view = choice("what_if", views, next(iter(views)))
    st.pills("View", views, default=view, required=True, key=key, label_visibility="collapsed")
    views[view](comparison)
    if comparison.scenario.overridden():
        st.caption("Costs that you typed into the table do not follow the assumptions.")


def _tornado(comparison: Comparison) -> None:
    outcome = choose_outcome(comparison, "tornado_model")
    swings = outcome.swings()
    st.markdown(escape(findings.biggest_swing(swings, comparison.scenario)))
    show_chart(cost_figures.tornado(swings, outcome), "How far each assumption moves the cost of mistakes.")
    st.caption(sensitivity.TORNADO_RANGES)


def _sweep(comparison: Comparison) -> None:
    key = _choose_assumption("Assumption", sensitivity.cost_drivers(comparison.policy.checks))
    swept = sensitivity.sweep(comparison.mccs_under, comparison.scenario, key)
    st.markdown(escape(findings.flips(swept, comparison)))
    show_chart(cost_figures.sweep(swept, comparison), "Each model's cost of mistakes against one assumption.")


def _map(comparison: Comparison) -> None:
    keys = sensitivity.cost_drivers(comparison.policy.checks)
    with st.container(horizontal=True):
        across = _choose_assumption("Across", keys)
        up = _choose_assumption("Up", [key for key in keys if key != across])
    mapped = sensitivity.winner_map(comparison.mccs_under, comparison.scenario, across, up)
    show_chart(cost_figures.winner_map(mapped, comparison), "The cheapest model over two assumptions.")
    st.caption("The cheapest model at each point, however small its lead.")


def _choose_assumption(label: str, keys: list[str]) -> str:
    return st.selectbox(label, keys, format_func=lambda key: ASSUMPTIONS[key].label, key=f"what_if_{label}")
