"""Deleting asks first, and names what will go."""

from collections.abc import Callable

import streamlit as st

from fresh.errors import FreshError
from fresh.ui.access import trusted
from fresh.ui.text import escape


def offer_deletion(
    label: str, key: str, target: str, delete: Callable[[], object], picture: bytes | None = None
) -> None:
    """`key` must name the target, not its place in a list. A double click may call `delete` twice."""
    if st.button(label, key, icon=":material/delete:"):
        _ask(target, delete, picture)


# Not dismissible, or the second half of a double click would close it.
@st.dialog("Delete for good?", dismissible=False)
def _ask(target: str, delete: Callable[[], object], picture: bytes | None) -> None:
    if not trusted():  # A dialog runs without its page, and the sign-in may have ended since it opened.
        st.rerun()
    if picture:
        st.image(picture, width=200, alt=target)
    st.markdown(f"This deletes {escape(target)}. It cannot be undone.")
    with st.container(horizontal=True):
        cancelled, confirmed = st.button("Cancel"), st.button("Delete for good", type="primary")
    try:
        if confirmed:
            delete()
    except FreshError as error:
        st.error(escape(str(error)), icon=":material/error:")
        return
    if confirmed or cancelled:
        st.rerun()
