"""The Export menu. Each file is made only when it is asked for."""

from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from fresh.evaluation.comparison import Comparison
from fresh.reports import cost_tables
from fresh.reports.cost_report import html_report
from fresh.tables.table import Table
from fresh.ui.costs.scenarios import compared_scenarios, compared_with


def export_menu(comparison: Comparison, caveats: Sequence[str]) -> None:
    menu = st.popover("Export", icon=":material/ios_share:", key="export", on_change="rerun")
    if not menu.open:
        return
    scenario, best, compared = comparison.scenario, comparison.best, compared_scenarios(comparison)
    tables: dict[str, Callable[[], Table]] = {
        "Ranking": partial(cost_tables.ranking, comparison),
        "Uncertainty": partial(cost_tables.uncertainty, comparison),
        "Cost table": partial(cost_tables.costs_per_item, scenario),
        "Losses": partial(cost_tables.money_spent, best),
        "Rules": partial(cost_tables.rules, best),
        "Baselines": partial(cost_tables.baselines, comparison),
        "Sensitivity": partial(cost_tables.swings, best),
        "Assumptions": partial(cost_tables.assumptions, scenario, comparison.subject),
    }
    if compared:
        tables["Scenarios"] = lambda: compared[0]
    with menu, st.container(width=320):
        other = compared_with(comparison.subject)
        included = compared if compared and st.checkbox(f"Compare with “{other}” in the report") else []
        st.download_button(
            "Report for a client (HTML)",
            partial(html_report, comparison, caveats, included),
            "fresh-report.html",
            "text/html",
            type="primary",
            icon=":material/description:",
            on_click="ignore",
            width="stretch",
        )
        st.caption("Tables as CSV")
        with st.container(horizontal=True, gap="xsmall"):
            for name, table in tables.items():
                file_name = f"fresh-{name.lower().replace(' ', '-')}.csv"
                st.download_button(name, partial(_csv, table), file_name, "text/csv", on_click="ignore")
        st.caption("The address of this page holds the whole scenario: copy it to share these numbers.")


def _csv(table: Callable[[], Table]) -> bytes:
    return table().to_csv()
