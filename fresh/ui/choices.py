"""Widgets whose value the page also sets.

Every request carries the browser's value of every widget. If the page writes to a widget, a request that
was already on its way brings the old value back, and Streamlit takes that for the user's choice. So a widget
on screen is never written to: it is replaced by one with a new key, and the old one's value is ignored.
"""

from collections.abc import Container
from typing import Any
from uuid import uuid4

import streamlit as st


def choice(name: str, options: Container[Any], default: Any) -> tuple[str, Any]:
    """The key for the widget, and its value, which is also its default. It outlasts a page switch."""
    if is_chosen(name):
        key, last = st.session_state[_slot(name)]
        if (value := st.session_state.get(key, last)) in options:
            st.session_state[_slot(name)] = key, value
            return key, value
    return set_choice(name, default), default


def set_choice(name: str, value: Any) -> str:
    """Returns the new widget's key."""
    key = f"{name}_{uuid4().hex}"
    st.session_state[_slot(name)] = key, value
    return key


def is_chosen(name: str) -> bool:
    return _slot(name) in st.session_state


def _slot(name: str) -> str:
    return f"choice_{name}"
