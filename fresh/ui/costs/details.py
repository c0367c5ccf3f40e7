"""The tabs that look at one model's money, its rules and its break-even point."""

import math

import streamlit as st

from fresh.evaluation.comparison import Comparison
from fresh.reports import cost_figures, cost_tables, findings
from fresh.ui.charts import show_chart
from fresh.ui.costs.controls import choose_outcome
from fresh.ui.tables import show_table
from fresh.ui.text import escape


def show_losses(comparison: Comparison) -> None:
    outcome = choose_outcome(comparison, "losses_model")
    table = cost_tables.money_spent(outcome)
    st.markdown(f"**{escape(table.title)}**")
    show_chart(cost_figures.money_spent(outcome), table.note)
    st.caption(escape(f"{table.note} In all, {outcome.scenario.money(outcome.total)}."))
    show_table(cost_tables.working(comparison.scenario))
    show_table(cost_tables.uncertainty(comparison))


def show_rules(comparison: Comparison) -> None:
    show_table(cost_tables.rules(choose_outcome(comparison, "rules_model")))
    show_table(cost_tables.baselines(comparison))
    for table in cost_tables.references(comparison):
        show_table(table)


def show_break_even(comparison: Comparison) -> None:
    outcome = choose_outcome(comparison, "business_model")
    st.markdown(escape(findings.business_case(outcome)))
    if not math.isnan(outcome.day.cost):
        show_chart(cost_figures.break_even(outcome), "The day's cost against the cost of one hand check.")
        st.caption(
            "The lines keep today's decisions. Set your own volume and mix under Your shelf and currency."
        )
