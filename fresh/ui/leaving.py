"""Keeps an edit that is followed at once by a page switch, which would otherwise cancel its request."""

from importlib.resources import files

import streamlit as st

_JS = (files(__package__) / "leaving.js").read_text("utf-8")
_CSS = ".st-key-leaving { display: none }"


def hold_links_for(prefix: str) -> None:
    """Call once the page has taken the text boxes whose keys start with `prefix`."""
    state = st.session_state.to_dict()
    typed = {key: text for key, text in state.items() if key.startswith(prefix) and isinstance(text, str)}
    st.components.v2.component("leaving", js=_JS, css=_CSS, isolate_styles=False)(key="leaving", data=typed)
