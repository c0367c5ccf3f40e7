"""Choosing the model."""

from collections.abc import Sequence

import streamlit as st

from fresh.cards import Card
from fresh.ui.state import choose_model
from fresh.ui.text import escape


def pick_model(offered: Sequence[Card], current: Card) -> None:
    by_name = {card.name: card for card in offered}
    choose_model(current)
    st.session_state["model_choice"] = current.name
    st.selectbox(
        "Model",
        by_name,
        format_func=lambda name: by_name[name].title,
        key="model_choice",
        on_change=lambda: choose_model(by_name[st.session_state["model_choice"]]),
        help=escape(current.summary),
        width=210,
    )
