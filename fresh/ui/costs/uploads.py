"""An upload box that acts once on each file, and changes nothing when the file is bad."""

from collections.abc import Callable, Sequence

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from fresh.errors import FreshError
from fresh.ui.changes import take_change
from fresh.ui.text import escape


def upload_box(label: str, types: Sequence[str], key: str, take: Callable[[str, bytes], None]) -> None:
    """`take` gets the file's name and bytes, and may raise FreshError. The page is then drawn again."""
    problem, generation = f"{key}_problem", f"{key}_generation"
    # A new, empty box after each success, so that it never names a file that is no longer in use.
    widget = f"{key}_{st.session_state.get(generation, 0)}"

    def received(file: UploadedFile) -> None:
        try:
            take(file.name, file.getvalue())
        except FreshError as error:
            st.session_state[problem] = f"{error} Nothing was changed."
        else:
            st.session_state[generation] = st.session_state.get(generation, 0) + 1

    file = st.file_uploader(label, type=types, key=widget)
    if take_change(widget, received):
        st.rerun()
    if file:
        st.error(escape(st.session_state[problem]), icon=":material/error:")
