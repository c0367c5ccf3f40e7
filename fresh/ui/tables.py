"""Tables on a page, and their download."""

import streamlit as st

from fresh.tables.table import Table
from fresh.ui.text import escape


def show_table(table: Table, titled: bool = True) -> None:
    if titled:
        st.markdown(f"**{escape(table.title)}**")
    cells = zip(*([escape(cell) for cell in row] for row in table.text_rows()), strict=True)
    st.table(dict(zip(map(escape, table.columns), map(list, cells), strict=True)), border="horizontal")
    if table.note:
        st.caption(escape(table.note))


def csv_button(table: Table, name: str) -> None:
    st.download_button(
        "CSV", table.to_csv, f"fresh-{name}.csv", "text/csv", icon=":material/download:", on_click="ignore"
    )
