"""The visitor's photo and model, one of each for meat and for produce, which follow them between pages."""

import streamlit as st

from fresh.models.catalogue import DEFAULT_MODELS, Card
from fresh.photos.intake import Photo, PhotoError, read_photo
from fresh.ui.access import offered_cards


def choose_photo(subject: str, name: str, data: bytes) -> None:
    try:
        hold_photo(subject, read_photo(data, name))
    except PhotoError as error:  # It replaces the last photo, whose verdict must not be read as this file's.
        hold_photo(subject, PhotoError(str(error)))


def hold_photo(subject: str, photo: Photo | PhotoError) -> None:
    st.session_state[f"photo-{subject}"] = photo


def current_photo(subject: str) -> Photo | PhotoError | None:
    return st.session_state.get(f"photo-{subject}")


def choose_model(card: Card) -> None:
    st.session_state.update({"subject": card.subject, f"model-{card.subject}": card.name})


def current_model(subject: str | None = None) -> Card:
    """Of a subject, or of the one that the visitor last looked at."""
    subject = subject or st.session_state.get("subject", "meat")
    offered = {card.name: card for card in offered_cards(subject)}
    return offered.get(st.session_state.get(f"model-{subject}", ""), offered[DEFAULT_MODELS[subject]])


def start_afresh() -> None:
    """For this visitor only. What is stored stays."""
    st.session_state.clear()
    st.query_params.clear()
