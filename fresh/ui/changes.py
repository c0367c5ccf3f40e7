"""Acting on a widget's new value. A click can stop an `on_change` callback, which is never repeated."""

from collections.abc import Callable
from typing import Any

import streamlit as st


def take_change(key: str, take: Callable[[Any], None]) -> bool:
    """Hands a widget's new value to `take`, on every run until that has finished once. Says if it did."""
    value, taken = st.session_state.get(key), f"{key}_taken"
    if value == st.session_state.get(taken):
        return False
    if value is not None:
        take(value)
    st.session_state[taken] = value
    return value is not None
