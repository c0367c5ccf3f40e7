"""Adding a barcode that the product list does not know, wherever it is met."""

import streamlit as st

from fresh.errors import FreshError
from fresh.products.editing import save_typed
from fresh.store.settings import load_settings
from fresh.ui.access import trusted
from fresh.ui.text import escape


def offer_to_add(code: str, key: str, food: str | None = None) -> None:
    """Only for staff. Once the product is saved, the page is drawn again."""
    if not trusted():
        return
    currency, key = load_settings().currency, f"{key}-add-{code}"
    with (
        st.popover("Add this barcode", icon=":material/barcode:", key=key),
        st.form(f"{key}-form", border=False),
    ):
        st.caption(escape(f"{code} is not in your product list."))
        name = st.text_input("Name", placeholder="Beef mince 500 g", key=f"{key}-name")
        price = st.text_input("Price", placeholder=f"In {currency}", key=f"{key}-price")
        if st.form_submit_button("Add to the list", type="primary"):
            typed = {"name": name, "code": code, "price": price, "food": food or ""}
            try:
                save_typed(typed)
            except FreshError as error:
                st.error(escape(str(error)), icon=":material/error:")
            else:
                st.rerun()
