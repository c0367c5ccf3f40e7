"""The models in order of cost."""

import streamlit as st

from fresh.evaluation.advice import Advice
from fresh.evaluation.comparison import Comparison, Ranked
from fresh.evaluation.outcome import Priced
from fresh.reports import cost_figures, cost_tables
from fresh.ui.charts import show_chart
from fresh.ui.costs.controls import offer_partial
from fresh.ui.tables import show_table


def show_models(comparison: Comparison, advice: Advice) -> None:
    show_ranking(comparison, advice)
    show_table(cost_tables.ranking(comparison), titled=False)
    offer_partial(comparison.set_name)


def show_ranking(comparison: Ranked[Priced], advice: Advice) -> None:
    st.markdown("**Models, cheapest first**" if comparison.gaps else "**With the model, and without**")
    show_chart(
        cost_figures.ranking(comparison, advice.baseline), "Each cost of mistakes, with its likely range."
    )
