"""What Fresh saves or loses a chain in a year, against what its stores do today."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.business.example import EXAMPLE
from fresh.business.year import Year
from fresh.cards import Card
from fresh.reports.case_findings import about
from fresh.subjects import Task
from fresh.ui.access import offered_cards
from fresh.ui.case.answer import show_answer, show_basis, show_reasons
from fresh.ui.case.boxes import BOX_PREFIX, Boxes
from fresh.ui.case.menus import export_menu, show_opening
from fresh.ui.case.products import show_products, take_table_edits
from fresh.ui.case.sales import show_sales
from fresh.ui.case.state import draft, undo
from fresh.ui.leaving import hold_links_for
from fresh.ui.tabs import open_tab_only
from fresh.ui.text import escape


@dataclass(frozen=True)
class CaseEdits:
    cards: list[Card]
    boxes: Boxes
    table_problems: list[str]


def take_case_edits() -> CaseEdits:
    """Brings the case in line with its boxes and its table. Call on every run."""
    cards = offered_cards(Task.GRADE)
    return CaseEdits(cards, Boxes(), take_table_edits(cards))


def show_year(edits: CaseEdits, heading: DeltaGenerator) -> None:
    cards, boxes, table_problems = edits.cards, edits.boxes, edits.table_problems
    year = Year(draft().case, cards)
    with heading:
        if year.case.products == EXAMPLE.products:
            st.badge("Example products", color="gray", help="They describe no real chain. Enter yours below.")
        export_menu(year)
    show_answer(year)
    reasons = st.container()  # Filled later, so that the figure beside the boxes need not wait for a chart.

    with st.container(horizontal=True, vertical_alignment="center"):
        st.header("Assumptions", anchor=False)
        st.markdown(f"Saving a year: **{escape(about(year.case, year.saving))}**", width="content")
        st.button("Undo", icon=":material/undo:", on_click=undo, disabled=not draft().earlier)
    with st.container():
        if draft().notice:
            st.info(escape(draft().notice), icon=":material/info:")
    tabs: dict[str, Callable[[], None]] = {
        "Chain and costs": boxes.show_chain,
        "Products": partial(show_products, year, cards, table_problems),
        "What shops do today": boxes.show_today,
        "From your sales": partial(show_sales, cards),
        "Open a case": show_opening,
    }
    open_tab_only(tabs, key="case_tab")
    with reasons:
        show_reasons(year)
    show_basis(year)
    hold_links_for(BOX_PREFIX)
