"""Choosing which products the scale offers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from fresh.catalogue.assortment import add_product, limit_scale, needs_download, remove_product, search_text
from fresh.data.plu import trained_products
from fresh.errors import FreshError
from fresh.models.assortment import TEXT_TOWER_MB
from fresh.store.scale import added_products, scale_limit
from fresh.ui.deletion import offer_deletion
from fresh.ui.text import escape
from fresh.ui.visit import visit


@dataclass
class _Outcome:
    """Of the last change."""

    note: str = ""
    problem: str = ""
    waiting: str = ""  # A name that needs the large download, which is asked about first.


def edit_assortment() -> None:
    outcome = visit().of(_Outcome)
    adding, limiting = st.columns(2, gap="medium")
    with adding:
        _add(outcome)
        for product in added_products():
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                st.markdown(escape(product.name + f" · {product.code}" * bool(product.code)), width="stretch")
                remove = partial(_change, outcome, partial(remove_product, product.name))
                offer_deletion("Remove", f"remove-{product.name}", f"{product.name} from the scale", remove)
    with limiting:
        _limit(outcome)
    if outcome.problem:
        st.error(escape(outcome.problem), icon=":material/error:")
    elif outcome.note:
        st.success(escape(outcome.note), icon=":material/check_circle:")


def _add(outcome: _Outcome) -> None:
    with st.form("add_product", clear_on_submit=True, border=False):
        typed = st.text_input("Add a product", placeholder="Its name or PLU code, such as 4060")
        if st.form_submit_button("Add", icon=":material/add:"):
            _change(outcome, partial(_add_or_ask, outcome, typed))
            st.rerun()
    if waiting := outcome.waiting:
        st.info(
            escape(
                f"“{waiting}” is not in the PLU list. "
                f"Reading other names needs a download of {TEXT_TOWER_MB:,} MB, once."
            ),
            icon=":material/download:",
        )
        if st.button("Go on and add it"):
            with st.spinner("Reading the name", show_time=True):
                _change(outcome, lambda: add_product(waiting), f"{waiting} is on the scale.")
            st.rerun()


def _add_or_ask(outcome: _Outcome, typed: str) -> None:
    if needs_download(typed):
        outcome.waiting = typed
    else:
        outcome.note = f"{add_product(typed).title} is on the scale."


def _limit(outcome: _Outcome) -> None:
    shipped, limit = trained_products(), scale_limit()
    with st.form(f"limit-{limit and sorted(limit)}", border=False):
        sold = st.multiselect(
            "Offer only these",
            shipped,
            sorted(limit or ()),
            lambda label: search_text(shipped[label]),
            placeholder=f"All {len(shipped)} that come with Fresh",
            help="Products that you added or taught are always offered.",
            filter_mode="contains",
        )
        if st.form_submit_button("Save the list"):
            _change(outcome, partial(limit_scale, sold or None), "The list is saved.")
            st.rerun()


def _change(outcome: _Outcome, change: Callable[[], object], note: str = "") -> None:
    outcome.note, outcome.problem, outcome.waiting = note, "", ""
    try:
        change()
    except FreshError as error:
        outcome.problem = str(error)
