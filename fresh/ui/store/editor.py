"""The form for one product."""

from dataclasses import dataclass
from functools import partial
from uuid import uuid4

import streamlit as st

from fresh.errors import FreshError
from fresh.foods import FOODS
from fresh.products.editing import save_typed
from fresh.products.importing import linkable_models
from fresh.products.text import write_product
from fresh.store.markdowns import NO_STEPS, write_markdowns
from fresh.store.products import FIELDS, Product, delete_product, get_product
from fresh.store.settings import load_settings
from fresh.ui.deletion import offer_deletion
from fresh.ui.text import escape


@dataclass
class Desk:
    """What one browser tab is doing with the list."""

    editing: str = ""  # The key of the open form.
    product: Product | None = None  # As it was when the form opened. None for a new one.
    note: str = ""  # What was last done.

    def edit(self, product_id: int | None) -> None:
        self.product = get_product(product_id) if product_id else None
        if product_id and not self.product:
            self.close("Someone has deleted that product meanwhile.")
        else:
            self.editing, self.note = uuid4().hex, ""

    def close(self, note: str = "") -> None:
        self.editing, self.product, self.note = "", None, note


def desk() -> Desk:
    return st.session_state.setdefault("product_desk", Desk())


def show_editor(state: Desk) -> None:
    was = state.product
    with st.container(border=True, width=720):
        st.subheader(escape(was.name) if was else "New product", anchor=False)
        with st.form(state.editing, border=False):
            shown = write_product(was) if was else dict.fromkeys(FIELDS, "")
            typed = _ask(shown, state.editing)
            problem = st.container()
            with st.container(horizontal=True):
                saving = st.form_submit_button("Save", type="primary")
                st.form_submit_button("Cancel", on_click=state.close)
        if was and was.id:
            delete = partial(_delete, state, was.id, was.name)
            offer_deletion("Delete", f"delete-{was.id}", f"{was.name} from the product list", delete)
    if saving:
        try:
            state.close(f"{save_typed(typed, was).name} is saved.")
        except FreshError as error:
            problem.error(escape(str(error)), icon=":material/error:")
        else:
            st.rerun()


def _ask(shown: dict[str, str], key: str) -> dict[str, str]:
    settings, typed = load_settings(), {}

    def text(field: str, label: str, placeholder: str = "", hint: str | None = None) -> None:
        typed[field] = st.text_input(
            label, shown[field], key=f"{key}-{field}", placeholder=placeholder, help=hint
        )

    def select(field: str, label: str, titles: dict[str, str], hint: str | None = None) -> None:
        titles = {shown[field]: shown[field]} | titles
        options = sorted(titles, key=bool)
        typed[field] = st.selectbox(
            label, options, options.index(shown[field]), titles.__getitem__, f"{key}-{field}", hint
        )

    text("name", "Name")
    code, food = st.columns(2)
    with code:
        text("code", "Barcode or PLU")
    with food:
        select("food", "Food", {"": "Fresh names it"} | {name: name.capitalize() for name in sorted(FOODS)})
    price, cost = st.columns(2)
    with price:
        text("price", "Price", f"In {settings.currency}")
    with cost:
        text("cost_price", "Cost price", f"In {settings.currency}")
    text(
        "markdowns",
        "Markdown steps",
        f"The store's: {write_markdowns(settings.markdowns)}",
        f"Days left before the date, and how much comes off from then on. Write “{NO_STEPS}” for no steps.",
    )
    models = {"": "Fresh chooses"} | {card.name: card.title for card in linkable_models()}
    select("model", "Graded by", models, "Its fresh reference, or a model that you taught or added.")
    return typed


def _delete(state: Desk, product_id: int, name: str) -> None:
    delete_product(product_id)
    state.close(f"{name} is deleted.")
