"""A sales export: its columns and grades, what it says, and the way into the case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from uuid import uuid4

import pandas as pd
import streamlit as st

from fresh.business.product_lists import with_sales
from fresh.business.sales import Estimate, Sales, by_product, pooled
from fresh.business.sales_file import COLUMNS, EXAMPLE_FILE, UNGRADED, SalesFile, UnknownGrades
from fresh.cards import Card
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.reports import sales_report
from fresh.tables.reading import MAX_BYTES
from fresh.ui.case.state import draft, edit_case, notify
from fresh.ui.costs.uploads import take_file
from fresh.ui.text import escape
from fresh.ui.visit import visit

MOST_GRADE_NAMES = 12


@dataclass(frozen=True, eq=False)
class _Reading:
    file: SalesFile
    titles: Sequence[str]
    columns: Mapping[str, str | None]
    grades: Mapping[str, str | None] = field(default_factory=dict)
    edition: str = field(default_factory=lambda: uuid4().hex)

    @cached_property
    def result(self) -> Sales | FreshError:
        try:
            columns = {name: self.columns.get(name) or "" for name in COLUMNS}
            return self.file.read(columns, {text: grade for text, grade in self.grades.items() if grade})
        except FreshError as error:
            return error

    @cached_property
    def estimates(self) -> list[Estimate]:
        return by_product(self.result) if isinstance(self.result, Sales) else []


class _Kept:
    reading: _Reading | None = None

    @property
    def nbytes(self) -> int:
        return 3 * len(self.reading.file.data) if self.reading else 0


def show_sales(cards: Sequence[Card]) -> None:
    st.markdown(
        "Replace the assumed prices and chances of purchase with your own. Bring a row for each day, "
        "product, grade and price, with how many items were offered and how many sold."
    )
    take_file("A sales export", ["csv", "xlsx", "tsv", "txt"], MAX_BYTES, "case_sales", _take)
    if (reading := visit().of(_Kept).reading) is None:
        st.code(EXAMPLE_FILE, language=None)
        return
    mapping, found = st.container(), st.container()
    with mapping:
        reading = _choose_columns(reading)
    with found, st.spinner("Reading the sales…"):
        sales = reading.result
        if isinstance(sales, UnknownGrades) and not reading.grades and len(sales.names) <= MOST_GRADE_NAMES:
            visit().of(_Kept).reading = replace(reading, grades=dict.fromkeys(sorted(sales.names)))
            st.rerun()
        if isinstance(sales, FreshError):
            st.error(escape(str(sales)), icon=":material/error:")
        else:
            _show_estimates(sales, reading, cards)


def _take(name: str, data: bytes) -> None:
    with st.spinner("Reading the file…"):
        file = SalesFile(name, data)
        titles, found = file.header()
    visit().of(_Kept).reading = _Reading(file, titles, {name: found.get(name) for name in COLUMNS})


def _choose_columns(reading: _Reading) -> _Reading:
    def pick(label: str, key: str, options: Sequence[str], now: str | None, empty: str) -> str | None:
        index = options.index(now) if now in options else None
        widget = f"case_sales_{key}_{reading.edition}"
        return st.selectbox(escape(label), options, index, key=widget, placeholder=empty, width=150)

    with st.container(border=True):
        st.markdown(f"**Columns of {escape(reading.file.name)}**")
        with st.container(horizontal=True):
            columns = {
                name: pick(name.capitalize(), name, reading.titles, reading.columns.get(name), "Not there")
                for name in COLUMNS
            }
        grades = {}
        if reading.grades and columns["grade"] == reading.columns.get("grade"):
            st.markdown("**What the grades stand for**")
            with st.container(horizontal=True):
                grades = {
                    text: pick(text, f"grade_{text}", [*GRADES, UNGRADED], grade, "Choose")
                    for text, grade in reading.grades.items()
                }
    if (columns, grades) != (reading.columns, reading.grades):
        reading = visit().of(_Kept).reading = replace(reading, columns=columns, grades=grades)
    return reading


def _show_estimates(sales: Sales, reading: _Reading, cards: Sequence[Card]) -> None:
    table = sales_report.table(reading.estimates)
    st.dataframe(
        pd.DataFrame(table.text_rows(), columns=list(table.columns)), hide_index=True, alt=table.title
    )
    st.caption(table.note)
    if notes := sales_report.notes(sales, reading.estimates):
        st.info("\n".join(f"- {escape(note)}" for note in notes))
    with st.container(horizontal=True):
        st.button(
            "Use in the case",
            type="primary",
            icon=":material/check:",
            on_click=_use,
            args=(sales, reading, cards),
        )
        st.download_button(
            "Scenario for Costs",
            partial(_scenario, sales),
            "scenario.json",
            "application/json",
            icon=":material/download:",
            on_click="ignore",
            help="The prices and chances of all these products together. The Costs page can load it.",
        )


def _scenario(sales: Sales) -> str:
    return sales_report.scenario_file(pooled(sales), sales.currency)


def _use(sales: Sales, reading: _Reading, cards: Sequence[Card]) -> None:
    try:
        imported = with_sales(draft().case, reading.estimates, sales.currency, cards)
        edit_case(imported.into(draft().case), new_boxes=True, new_table=True)
        notify(" ".join(imported.notes))
    except FreshError as error:
        notify(f"{error} Nothing was changed.")
