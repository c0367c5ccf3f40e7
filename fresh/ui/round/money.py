"""What the rounds marked down and threw away, and what falls due next."""

from datetime import date

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from fresh.costs.dates import day_text
from fresh.grades import GRADE_COLOURS
from fresh.reports import charts
from fresh.reports.round_tables import due_table, money_table
from fresh.rounds.money import Lost, falling_due, money_in_each, money_lost
from fresh.rounds.settings import settings_of
from fresh.rounds.words import count_text
from fresh.tables.table import Table
from fresh.ui.charts import show_chart
from fresh.ui.round.clipboard import Shown
from fresh.ui.tables import csv_button
from fresh.ui.text import escape

PERIODS = {1: "This week", 4: "4 weeks", 13: "13 weeks", 53: "A year"}
_FIGURES = {
    "marked_down": ("Marked down", "The price cuts that were ticked off."),
    "thrown_away": ("Thrown away", "What was pulled and ticked off, at its full price."),
    "open": ("Not ticked off", "Markdowns and pulls that nobody has ticked off yet."),
}


def show_money(shown: Shown) -> None:
    weeks = st.segmented_control(
        "Period",
        PERIODS,
        default=4,
        required=True,
        format_func=PERIODS.__getitem__,
        label_visibility="collapsed",
    )
    found = money_lost(shown.log, settings_of(shown.log).today(), weeks)
    if not found.totals:
        st.info("Nothing was marked down or thrown away in this time.", icon=":material/savings:")
        return
    with st.container(horizontal=True):
        for name, (title, meaning) in _FIGURES.items():
            amounts = {each.currency: getattr(each, name) for each in found.totals}
            st.metric(title, escape(money_in_each(amounts)), help=meaning, border=True)
    if len(found.totals) == 1 and len(found.by_week) > 1:
        show_chart(_by_week(found.by_week), "Money marked down and thrown away, by week")
    _show(money_table("Product", found.by_product), "money-by-product")
    _show(money_table("Week from", found.by_week), "money-by-week", "By week")


def show_due(shown: Shown) -> None:
    today = settings_of(shown.log).today()
    due = falling_due(shown.log, today)
    packs = sum(each.items for each in due if each.day > today)
    st.subheader(f"Due tomorrow: {count_text(packs, 'pack') if packs else 'nothing'}", anchor=False)
    if due:
        _show(due_table(due, today), "falling-due")
    st.caption("From the dates that were read on rounds. Some of these packs will have been sold since.")


def _show(table: Table, name: str, title: str = "") -> None:
    st.markdown(f"**{title or table.title}**")
    frame = pd.DataFrame(table.rows, columns=list(table.columns)).dropna(axis=1, how="all")
    if "Currency" in frame and frame["Currency"].nunique() == 1:  # The totals above name it.
        frame = frame.drop(columns="Currency")
    amounts = dict.fromkeys(frame.select_dtypes(float), st.column_config.NumberColumn(format="%,.2f"))
    st.dataframe(frame, hide_index=True, placeholder="–", column_config=amounts)
    csv_button(table, name)


def _by_week(weeks: list[Lost]) -> go.Figure:
    mondays = [day_text(date.fromisoformat(each.title)) for each in reversed(weeks)]
    colours = {"marked_down": GRADE_COLOURS["half-fresh"], "thrown_away": GRADE_COLOURS["spoiled"]}
    bars = [
        go.Bar(
            name=_FIGURES[name][0],
            x=mondays,
            y=[getattr(each, name) for each in reversed(weeks)],
            marker_color=colour,
        )
        for name, colour in colours.items()
    ]
    axis = {"tickprefix": charts.label(weeks[0].currency)}
    return charts.figure(bars, 240, {"type": "category"}, axis, barmode="stack", showlegend=True)
