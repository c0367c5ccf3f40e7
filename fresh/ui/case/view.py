"""What Fresh saves or loses a chain in a year, against what its stores do today."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.business.year import Year
from fresh.cards import Card
from fresh.subjects import Task
from fresh.ui.access import offered_cards
from fresh.ui.case.answer import show_answer, show_reasons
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
    year = Year(draft().case, edits.cards)
    show_answer(year)
    with heading:
        st.button("Undo", icon=":material/undo:", on_click=undo, disabled=not draft().earlier)
        export_menu(year)
    with st.container():
        if draft().notice:
            st.info(escape(draft().notice), icon=":material/info:")
    # The browser goes over every element on screen several times for each edit, so few share a tab.
    tabs: dict[str, Callable[[], None]] = {
        "Why": partial(show_reasons, year),
        "The chain": edits.boxes.show_chain,
        "Staff": edits.boxes.show_staff,
        "The system": edits.boxes.show_system,
        "Products": partial(show_products, year, edits.cards, edits.table_problems),
        "What shops do today": edits.boxes.show_today,
        "From your sales": partial(show_sales, edits.cards),
        "Open a case": show_opening,
    }
    open_tab_only(tabs, key="case_tab")
    hold_links_for(BOX_PREFIX)
