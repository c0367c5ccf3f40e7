"""The Store page during a demo. It only shows: changing and exporting are for the real store's staff."""

import streamlit as st

from fresh.rounds.money import money
from fresh.store.products import search_products
from fresh.store.settings import load_settings
from fresh.tables.table import Table, text
from fresh.ui.monitor import show_monitoring
from fresh.ui.tables import show_table
from fresh.ui.tabs import open_tab_only


def show_demo_store() -> None:
    st.caption("To change products or settings, teach a model or make a key, leave the demo.")
    open_tab_only({"Monitoring": show_monitoring, "Products": _show_products}, key="demo_store_tab")


def _show_products() -> None:
    currency = load_settings().currency

    def price(amount: float) -> str:
        return money(amount, currency)

    rows = [[each.name, each.price, each.cost_price] for each in search_products()]
    with st.container(width=720):
        show_table(Table("Products", {"Product": text, "Price": price, "Cost price": price}, rows), False)
