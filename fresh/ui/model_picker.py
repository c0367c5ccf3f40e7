"""Choosing the model."""

from collections.abc import Callable, Sequence

import streamlit as st

from fresh.cards import Card
from fresh.subjects import Task
from fresh.ui.changes import showing
from fresh.ui.state import choose_model, chosen_model, current_model
from fresh.ui.text import escape


def model_in_use(task: Task) -> Card:
    """Stops the page if the chosen model has gone: no other answers in its place unasked."""
    return unless_gone(chosen_model(task), current_model(task), choose_model)


def unless_gone(name: str, model: Card, take: Callable[[Card], None]) -> Card:
    """`model` is the one called `name`, or else the one to offer in its place."""
    if model.name != name:
        why = "It was deleted or is damaged, or you are no longer signed in."
        st.warning(escape(f"The model “{name}” is no longer available. {why}"), icon=":material/warning:")
        st.button(f"Go on with {escape(model.title)}", type="primary", on_click=take, args=(model,))
        st.stop()
    return model


def pick_model(offered: Sequence[Card], current: Card, take: Callable[[Card], None] = choose_model) -> None:
    by_name = {card.name: card for card in (*offered, current)}
    st.selectbox(
        "Model",
        by_name,
        format_func=lambda name: by_name[name].title,
        help=escape(current.summary),
        width=210,
        **showing("model_choice", current.name, lambda name: take(by_name.get(name, current)), [*by_name]),
    )
