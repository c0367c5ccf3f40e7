"""The product list: search it, and start an edit, an import or an export."""

import streamlit as st

from fresh.costs.scenario import Scenario
from fresh.products.listing import export_products
from fresh.store.markdowns import write_markdowns
from fresh.store.products import Product, count_products, search_products
from fresh.store.settings import load_settings
from fresh.ui.store.editor import Desk, desk, show_editor
from fresh.ui.store.importer import ask_for_file, is_importing, show_import
from fresh.ui.text import escape

PAGE_SIZE = 12


def show_products() -> None:
    state = desk()
    if state.editing:
        show_editor(state)
    elif is_importing():
        show_import(state)
    elif total := count_products():
        _show_list(state, total)
    else:
        _show_start(state)


def _show_start(state: Desk) -> None:
    with st.container(border=True, width=720):
        st.subheader("Bring your till's product list", anchor=False)
        st.markdown(
            "A barcode in a photo then finds its product, its price and its markdown steps, on every phone. "
            "Until then, everything is checked at the default prices."
        )
        ask_for_file()
        st.button("Add one by hand", icon=":material/add:", on_click=state.edit, args=(None,))


def _show_list(state: Desk, total: int) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        words = st.text_input(
            "Search",
            key="product_search",
            type="search",
            placeholder="Name, barcode or PLU",
            label_visibility="collapsed",
            live=True,
            width=360,
            persist_state="session",
        )
        st.button("Add", icon=":material/add:", on_click=state.edit, args=(None,))
        with st.popover("Import", icon=":material/upload:"):
            ask_for_file()
        with st.popover("Export", icon=":material/download:"):
            _offer_export("For Excel (XLSX)", "xlsx")
            _offer_export("For a till (CSV)", "csv")
    if state.note:
        st.success(escape(state.note), icon=":material/check_circle:")
    found = count_products(words)
    rows, pages = st.container(gap="xsmall"), -(-found // PAGE_SIZE)
    page = st.pagination(pages, max_visible_pages=5, key=f"products-{pages}-{words}") if pages > 1 else 1
    products = search_products(words, PAGE_SIZE, (page - 1) * PAGE_SIZE)
    with rows:
        shown = f"{max(found, len(products)):,} of " * bool(words.strip())
        st.caption(f"{shown}{total:,} product{'s' * (total > 1)}")
        money = Scenario(currency=load_settings().currency)
        for product in products:
            _show_row(state, product, money)


def _offer_export(label: str, suffix: str) -> None:
    def contents() -> bytes:
        return export_products(search_products(limit=None), as_workbook=suffix == "xlsx")

    st.download_button(label, contents, f"fresh-products.{suffix}", on_click="ignore", width="stretch")


def _show_row(state: Desk, product: Product, prices: Scenario) -> None:
    details = [
        product.code,
        product.food,
        product.markdowns is not None and f"markdowns: {write_markdowns(product.markdowns)}",
        product.model and f"graded by {product.model}",
    ]
    with st.container(
        border=True, horizontal=True, wrap=False, vertical_alignment="center", key=f"product-{product.id}"
    ):
        said = escape(" · ".join(each for each in details if each) or "No barcode")
        st.markdown(f"**{escape(product.name)}**  \n:gray[:small[{said}]]", width="stretch")
        price = escape(prices.money(product.price)) if product.price else ":gray[No price]"
        st.markdown(price, width="content")
        st.button("Edit", f"edit-{product.id}", on_click=state.edit, args=(product.id,))
