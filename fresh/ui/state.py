"""The visitor's photo and model, which follow them from page to page."""

import streamlit as st

from fresh.models.catalogue import DEFAULT_MODEL
from fresh.photos.intake import Photo, PhotoError, read_photo


def choose_photo(name: str, data: bytes) -> None:
    try:
        st.session_state["photo"] = read_photo(data, name)
    except PhotoError as error:  # It replaces the last photo, whose verdict must not be read as this file's.
        st.session_state["photo"] = PhotoError(str(error))


def current_photo() -> Photo | PhotoError | None:
    return st.session_state.get("photo")


def choose_model(name: str) -> None:
    st.session_state["model"] = name


def current_model() -> str:
    return st.session_state.get("model", DEFAULT_MODEL)
