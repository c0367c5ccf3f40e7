"""The visitor's photo and model, which follow them from page to page."""

import streamlit as st

from fresh.models.catalogue import DEFAULT_MODEL
from fresh.photos.intake import Photo, read_photo


def choose_photo(name: str, data: bytes) -> None:
    st.session_state["photo"] = read_photo(data, name)


def current_photo() -> Photo | None:
    return st.session_state.get("photo")


def choose_model(name: str) -> None:
    st.session_state["model"] = name


def current_model() -> str:
    return st.session_state.get("model", DEFAULT_MODEL)
