"""The switch between the views of one page, which the address holds as `view`."""

from collections.abc import Mapping

import streamlit as st

from fresh.ui.choices import choice, set_choice
from fresh.ui.linked import linked


def choose_view(titles: Mapping[str, str], slot: str) -> str:
    """A link without `view` opens the first, whichever the visitor saw last."""
    first = next(iter(titles))
    key, _ = choice(slot, titles, first)
    if key not in st.session_state:  # The switch is not on screen yet.
        set_choice(slot, st.query_params.get("view", first))
    key, view = linked("view", titles, first, slot, quiet=True)
    st.segmented_control(
        "View",
        titles,
        default=view,
        required=True,
        format_func=titles.__getitem__,
        key=key,
        label_visibility="collapsed",
    )
    return view
