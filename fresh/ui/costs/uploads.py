"""An upload box that acts once on each file, and changes nothing when the file is bad."""

from collections.abc import Callable, Sequence

import streamlit as st

from fresh.errors import FreshError
from fresh.ui.text import escape
from fresh.ui.upload.box import Look, results_of, upload_box
from fresh.ui.upload.inbox import Inboxes, Limits
from fresh.ui.visit import visit


def take_file(
    label: str, types: Sequence[str], most_bytes: int, key: str, take: Callable[[str, bytes], None]
) -> None:
    """`take` gets the file's name and bytes, and may raise FreshError. The page is then drawn again."""
    size = f"{most_bytes // 10**6} MB" if most_bytes >= 10**6 else f"{most_bytes // 1000} kB"
    hint = f"{', '.join(types).upper()}, up to {size}"
    batch, problem = upload_box(key, Limits(most_bytes, size), Look(label, hint, types)), f"{key}_problem"
    if batch.files:
        try:
            st.session_state[problem] = ""
            take(batch.files[0].name, batch.files[0].data)
        except FreshError as error:
            st.session_state[problem] = f"{error} Nothing was changed."
        visit().of(Inboxes)[key].clear(batch)  # So that it never names a file that is no longer in use.
        st.rerun()
    if message := st.session_state.get(problem):
        results_of(batch).error(escape(message), icon=":material/error:")
