"""Acting on a widget's new value. A click can stop a callback at any use of `st`, for good."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from fresh.ui.visit import visit


class _Settings(dict[str, Any]):
    """By the widget's key."""


def value_of(key: str) -> Any:
    """`st.session_state[key]` for callbacks: this way of reading is one that no click stops."""
    return st.session_state.to_dict().get(key)


def showing(
    key: str, value: Any, take: Callable[[Any], object], options: Sequence[Any] = ()
) -> dict[str, Any]:
    """The arguments of a widget whose value lives elsewhere. `take` must not use `st`.

    A selectbox also gives its `options`.
    """
    arguments = {"key": key, "on_change": lambda: take(value_of(key))}
    if st.session_state.get(key, value) != value:  # Writing it every time would undo an edit on its way.
        st.session_state[key] = value
        return arguments
    # A widget that the browser draws anew, as on another page, starts from its default.
    index = options.index(value) if value in options else None
    return arguments | ({"index": index} if options else {"value": value})


def setting(key: str, default: Any = False) -> Any:
    return visit().of(_Settings).get(key, default)


def remembered(key: str, default: Any = False) -> dict[str, Any]:
    """The arguments of a widget whose value outlives a page switch and a reload."""
    return showing(key, setting(key, default), lambda value: visit().of(_Settings).update({key: value}))
