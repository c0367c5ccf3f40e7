"""The cost table with its derivation, and the models in order of cost."""

import numpy as np
import streamlit as st

from fresh.costs.scenario import Scenario
from fresh.costs.table import cost_table, derived_table, expected_gain, expected_loss
from fresh.evaluation.comparison import Comparison
from fresh.reports import cost_figures, cost_tables
from fresh.subjects import Subject
from fresh.ui.charts import show_chart
from fresh.ui.costs import editor
from fresh.ui.tables import show_table
from fresh.ui.text import escape


def show_overview(comparison: Comparison) -> None:
    _cost_table(comparison.scenario, comparison.subject)
    st.markdown("**Models, cheapest first**" if comparison.gaps else "**The model, against hand checks**")
    show_chart(
        cost_figures.ranking(comparison), "Each model's MCC, with its interval. The same figures follow."
    )
    show_table(cost_tables.ranking(comparison), titled=False)


def _cost_table(scenario: Scenario, subject: Subject) -> None:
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
    cells = st.expander("Override cells", icon=":material/edit:", key="edit_cells", on_change="rerun")
    if cells.open:
        with cells:
            editor.edit_cells(subject)
