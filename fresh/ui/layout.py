"""Columns that know when a screen is too narrow for them."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

# A portrait photo would otherwise push all that follows it off the screen.
_HALVES = """<style>
.st-key-halves > * > .stHorizontalBlock > .stColumn { min-width: min(100%, 38rem) }
.st-key-halves .stImage img { max-height: 26rem; object-fit: contain; object-position: center }
</style>"""


def halves() -> list[DeltaGenerator]:
    """Side by side on a projector, and one under the other on a laptop. Once a page."""
    st.html(_HALVES)
    return list(st.container(key="halves").columns(2))
