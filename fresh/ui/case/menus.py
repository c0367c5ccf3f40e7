"""Export, and opening a saved case. Each file is made only when it is asked for."""

from functools import partial

import streamlit as st

from fresh.business.example import EXAMPLE
from fresh.business.files import MAX_FILE_BYTES, read_case, to_json
from fresh.business.year import Year
from fresh.reports.case_summary import one_page
from fresh.reports.case_workbook import workbook
from fresh.tables.workbook import XLSX
from fresh.ui.case.state import draft, notify, replace_case
from fresh.ui.costs.uploads import take_file


def export_menu(year: Year) -> None:
    # Two steps: a click straight after typing would download the file as it was before that edit.
    menu = st.popover(
        "Export", type="primary", icon=":material/ios_share:", key="case_export", on_change="rerun"
    )
    if not menu.open:
        return
    download = partial(st.download_button, on_click="ignore", width="stretch")
    with menu, st.container(width=300):
        download(
            "One-page summary",
            partial(one_page, year),
            "fresh-case.html",
            "text/html",
            icon=":material/description:",
        )
        download(
            "Workbook with formulas",
            partial(workbook, year),
            "fresh-case.xlsx",
            XLSX,
            icon=":material/table:",
        )
        download(
            "Save the case",
            partial(to_json, year.case),
            "fresh-case.json",
            "application/json",
            icon=":material/save:",
        )
        st.caption(
            "The summary opens in a browser, and prints on one sheet or as a PDF. "
            "A workbook of many products takes a while."
        )


def show_opening() -> None:
    st.markdown(
        "Your case outlasts a reload, and is forgotten after eight idle hours or a restart. "
        "To keep it for good, choose **Export**, then **Save the case**."
    )
    take_file("Open a saved case", ["json"], MAX_FILE_BYTES, "case_file", _open)
    st.button(
        "Start again from the example",
        icon=":material/restart_alt:",
        on_click=replace_case,
        args=(EXAMPLE,),
        disabled=draft().case is EXAMPLE,
    )


def _open(name: str, data: bytes) -> None:
    replace_case(read_case(name, data))
    notify(f"Opened {name}.")
