"""The visitor's photo and model, one of each for every task, which follow them between pages."""

import streamlit as st

from fresh.cards import Card
from fresh.photos.intake import Photo, PhotoError, read_photo
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.access import offered_cards
from fresh.ui.visit import visit


def choose_photo(task: Task, name: str, data: bytes) -> None:
    try:
        hold_photo(task, read_photo(data, name))
    except PhotoError as error:  # It replaces the last photo, whose verdict must not be read as this file's.
        hold_photo(task, PhotoError(str(error)))


def hold_photo(task: Task, photo: Photo | PhotoError) -> None:
    st.session_state[f"photo-{task}"] = photo


def current_photo(task: Task) -> Photo | PhotoError | None:
    return st.session_state.get(f"photo-{task}")


def choose_model(card: Card) -> None:
    st.session_state.update({"task": card.about.task, f"model-{card.about.task}": card.name})


def current_model(task: Task | None = None) -> Card:
    """For a task, or of the one that the visitor last looked at."""
    task = task or st.session_state.get("task", Task.GRADE)
    offered = {card.name: card for card in offered_cards(task)}
    return offered.get(
        st.session_state.get(f"model-{task}", ""), offered[DEFAULT_SUBJECTS[task].default_model]
    )


def start_afresh() -> None:
    """For this visitor only. What is stored stays."""
    visit().clear()
    st.session_state.clear()
    st.query_params.clear()
