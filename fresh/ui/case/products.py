"""The table of products: edited in place, imported from a file, or taken from the store's list."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from fresh.business.case import MAX_NAME_LENGTH, Product
from fresh.business.editing import ASSUMED_MARK, MODEL, NAME, NO_MODEL, product_edited, product_texts
from fresh.business.evidence import evidence_of
from fresh.business.fields import PRODUCT_FIELDS
from fresh.business.product_lists import Imported, as_table, from_store, read_products
from fresh.business.year import Year
from fresh.cards import Card
from fresh.errors import FreshError
from fresh.tables.reading import MAX_BYTES
from fresh.ui.access import how_to_get_in, trusted
from fresh.ui.case.state import draft, edit_case, notify
from fresh.ui.costs.uploads import take_file
from fresh.ui.text import escape

GAIN, REMOVE = "gain", "remove"
MOST_ROWS_SHOWN, ROW_HEIGHT = 12, 35
MOST_PROBLEMS_SHOWN = 3


def take_table_edits(cards: Sequence[Card]) -> list[str]:
    """Brings the case in line with the table, and says what it could not take. Call on every run."""
    case = draft().case
    products: list[Product | None] = list(case.products)
    problems: list[str] = []
    emptied = False
    for row, cells in _edits().items():
        if cells.get(REMOVE):
            products[row], emptied = None, True
            continue
        texts = {key: text or "" for key, text in cells.items() if key != REMOVE}
        products[row], refused = product_edited(case.products[row], texts, cards, case.currency)
        problems += refused.values()
        # Only a new table shows the assumption in a cell that was emptied.
        emptied |= any(not text.strip() for key, text in texts.items() if key not in refused)
    if emptied or products != list(case.products):
        edit_case(replace(case, products=tuple(filter(None, products))), new_table=emptied)
    st.session_state.case_table_heard = _edits()
    return problems


def show_products(year: Year, cards: Sequence[Card], problems: Sequence[str]) -> None:
    st.caption(
        f"For one store. Numbers with {escape(ASSUMED_MARK)} are assumptions: type yours, or empty a cell to "
        "go back. Scroll right for the mix of grades, the chances of purchase, and to remove a product."
    )
    _table(year, cards)
    with st.container():
        for problem in problems[:MOST_PROBLEMS_SHOWN]:
            st.error(escape(problem))
    with st.container(horizontal=True):
        st.button("Add a product", icon=":material/add:", on_click=_add, args=(cards,))
        st.button(
            "Take the store's product list",
            icon=":material/storefront:",
            on_click=_take_store_list,
            args=(cards,),
            disabled=not trusted(),
            help=None if trusted() else f"{how_to_get_in()} to read the store's list.",
        )
        menu = st.popover("Download", icon=":material/download:", key="case_table_file", on_change="rerun")
        if menu.open:
            table = as_table(year.case)
            menu.download_button(
                "This table as CSV", table.to_csv, "fresh-products.csv", "text/csv", on_click="ignore"
            )
    label = "Import products, in place of these. The columns product and price are enough to start."
    take_file(label, ["csv", "xlsx", "tsv", "txt"], MAX_BYTES, "case_products", partial(_import, cards))


def _table(year: Year, cards: Sequence[Card]) -> None:
    case, gains = year.case, dict(zip(year.measured, year.gains.tolist(), strict=True))
    frame = pd.DataFrame(map(product_texts, case.products), columns=[NAME, MODEL, *PRODUCT_FIELDS], dtype=str)
    frame.insert(1, GAIN, pd.Series([gains.get(each) for each in case.products], dtype=float).round())
    frame[REMOVE] = False
    titles = {NO_MODEL: "No model"} | {card.name: card.title for card in cards if evidence_of(card)}
    titles |= {each.model: f"{each.model} (not measured)" for each in year.unmeasured if each.model}
    config: dict[str, Any] = {
        NAME: st.column_config.TextColumn("Product", pinned=True, required=True, max_chars=MAX_NAME_LENGTH),
        GAIN: st.column_config.NumberColumn(
            f"Gain a year ({case.currency})",
            format="%,d",
            disabled=True,
            help="With Fresh, in all stores, before running costs.",
        ),
        MODEL: st.column_config.SelectboxColumn(
            "Model", options=list(titles), format_func=lambda name: titles[str(name)], required=True
        ),
        REMOVE: st.column_config.CheckboxColumn("Remove"),
    }
    for key, field in PRODUCT_FIELDS.items():
        label = field.label + " (%)" * (field.kind == "share")
        config[key] = st.column_config.TextColumn(label, help=field.help or None, alignment="right")
    st.data_editor(
        frame,
        key=_key(),
        hide_index=True,
        column_config=config,
        column_order=[NAME, GAIN, MODEL, *PRODUCT_FIELDS, REMOVE],
        height=3 + ROW_HEIGHT * (min(len(frame), MOST_ROWS_SHOWN) + 1),
        placeholder="–",
        alt="The products of the case.",
    )
    if _edits() and _edits() != st.session_state.case_table_heard:  # After a lost session: see `boxes`.
        st.rerun()


def _key() -> str:
    return f"case_table_{draft().table_edition}"


def _edits() -> dict[int, dict[str, Any]]:
    return (st.session_state.get(_key()) or {}).get("edited_rows", {})


def _add(cards: Sequence[Card]) -> None:
    take_table_edits(cards)
    case = draft().case
    try:
        edit_case(replace(case, products=(Product("New product"), *case.products)), new_table=True)
    except FreshError as error:
        notify(str(error))


def _import(cards: Sequence[Card], name: str, data: bytes) -> None:
    _use(read_products(name, data, cards))


def _take_store_list(cards: Sequence[Card]) -> None:
    try:
        if trusted():
            _use(from_store(cards))
    except FreshError as error:
        notify(str(error))


def _use(imported: Imported) -> None:
    edit_case(imported.into(draft().case), new_boxes=bool(imported.currency), new_table=True)
    notify(" ".join(imported.notes))
