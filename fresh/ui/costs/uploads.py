"""An upload box that acts once on each file, and changes nothing when the file is bad."""

from collections.abc import Callable, Sequence

import streamlit as st

from fresh.errors import FreshError
from fresh.ui.text import escape


def upload_box(label: str, types: Sequence[str], key: str, take: Callable[[str, bytes], None]) -> None:
    """`take` gets the file's name and bytes before the page is drawn, and may raise FreshError."""
    problem, taken = f"{key}_problem", f"{key}_taken"
    # A new, empty box after each success, so that it never names a file that is no longer in use.
    widget = f"{key}_{st.session_state.get(taken, 0)}"

    def received() -> None:
        st.session_state[problem] = ""
        if (file := st.session_state[widget]) is None:
            return
        try:
            take(file.name, file.getvalue())
            st.session_state[taken] = st.session_state.get(taken, 0) + 1
        except FreshError as error:
            st.session_state[problem] = f"{error} Nothing was changed."

    file = st.file_uploader(label, type=types, key=widget, on_change=received)
    if file and st.session_state.get(problem):
        st.error(escape(st.session_state[problem]), icon=":material/error:")
