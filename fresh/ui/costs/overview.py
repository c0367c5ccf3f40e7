"""The cost table with its derivation, and the models in order of cost."""

import numpy as np
import streamlit as st

from fresh.costs.table import cost_table, derived_table, expected_gain, expected_loss
from fresh.evaluation.advice import Advice
from fresh.evaluation.comparison import Comparison, Ranked
from fresh.evaluation.outcome import Priced
from fresh.reports import cost_figures, cost_tables
from fresh.reports.glossary import MCC
from fresh.ui.charts import show_chart
from fresh.ui.costs import editor
from fresh.ui.costs.controls import offer_partial
from fresh.ui.tables import show_table
from fresh.ui.text import escape


def show_overview(comparison: Comparison, advice: Advice) -> None:
    _cost_table(comparison)
    show_ranking(comparison, advice)
    show_table(cost_tables.ranking(comparison), titled=False)
    offer_partial(comparison.set_name)


def show_ranking(comparison: Ranked[Priced], advice: Advice) -> None:
    st.markdown("**Models, cheapest first**" if comparison.gaps else "**With the model, and without**")
    show_chart(cost_figures.ranking(comparison, advice.baseline), "Each cost of mistakes, with its interval.")


def _cost_table(comparison: Comparison) -> None:
    scenario, subject, best = comparison.scenario, comparison.subject, comparison.best
    table = cost_tables.costs_per_item(scenario)
    parts = cost_table(scenario), derived_table(scenario), expected_loss(scenario), expected_gain(scenario)
    shown = table.text_rows()
    for place, (row, column) in enumerate(np.ndindex(3, 3)):
        cost, derived, loss, gain = (float(part[row, column]) for part in parts)
        amount = f"**{escape(scenario.money(cost))}**"
        if scenario.overrides[place] is None:
            working = f"{loss:,.2f} − {gain:,.2f}"
        else:
            amount, working = (
                f":violet-background[:material/edit: {amount}]",
                f"was {scenario.money(derived)}",
            )
        shown[row][column + 1] = f"{amount}  \n:small[:gray[{escape(working)}]]"
    with st.container(key="cost_table"):
        st.markdown("**What each mistake costs**", help=escape(table.note))
        st.table(
            dict(zip(table.columns, map(list, zip(*shown, strict=True)), strict=True)), border="horizontal"
        )
        st.caption("Under each cost: expected loss less expected gain.")
        if scenario.overridden():
            editor.reset_cells_button(subject)
    cells = st.expander("Edit the cost table", icon=":material/edit:", key="edit_cells", on_change="rerun")
    if cells.open:
        with cells:
            editor.edit_cells(subject)
            # On a laptop, the verdict has scrolled out of sight by now.
            st.markdown(
                f"{MCC} with {escape(best.predictions.title)}: **{escape(scenario.money(best.mcc))}**"
            )
