"""The answer, where the money comes from, and what could turn it."""

from dataclasses import replace

import streamlit as st

from fresh.business.turning import turning_points
from fresh.business.year import Year
from fresh.reports import case_findings as findings
from fresh.reports import case_tables as tables
from fresh.reports import case_waterfall
from fresh.reports.case_summary import TURNING_POINTS
from fresh.ui.charts import show_chart
from fresh.ui.tables import show_table
from fresh.ui.text import escape


def show_answer(year: Year) -> None:
    with st.container(border=True, key="case_answer"):
        st.subheader(escape(findings.headline(year)), anchor=False)
        with st.container(horizontal=True, gap="medium"):
            for figure in findings.figures(year):
                with st.container(gap=None, width="content"):
                    st.metric(
                        figure.label, escape(figure.value), help=escape(figure.help) or None, width="content"
                    )
                    st.caption("  \n".join(map(escape, figure.note)), width="content")
        st.markdown(escape(" ".join([*findings.scope(year), *findings.on_example(year)])))
        for sentence in findings.warnings(year):
            st.warning(escape(sentence), icon=":material/warning:")


def show_reasons(year: Year) -> None:
    money, doubts = st.columns([1.25, 1], border=True)
    with doubts:
        points = turning_points(year)[:TURNING_POINTS]
        table = tables.turning_points(year, points)
        st.markdown(f"**{table.title}**  \n{findings.turning(year, points)}")
        if points:
            show_table(table, titled=False)
    with money:
        st.markdown("**Where the money comes from**", help="A year, against what the stores do today.")
        show_chart(case_waterfall.chart(year), "A waterfall from today to the saving a year.")
    if year.products:
        with st.container(border=True):
            ways = tables.ways(year)
            # A phone would break the line after a minus, which then reads as a gain.
            rows = [[cell.replace("−", "−\u2060") for cell in row] for row in ways.text_rows()]
            show_table(replace(ways, columns=dict.fromkeys(ways.columns, str), rows=rows))
    with st.expander("What this rests on", icon=":material/fact_check:"):
        for sentence in (
            *findings.basis(year),
            *findings.on_incidents(year),
            findings.INTERVAL_HELP,
            *findings.METHOD,
        ):
            st.markdown(escape(sentence))
