"""The tab where visitors add their own model's predictions. These stay in their session only."""

from dataclasses import replace

import streamlit as st

from fresh.catalogue.cards import card
from fresh.evaluation.model_predictions import ModelPredictions, model_predictions
from fresh.evaluation.own_predictions import EXAMPLE, read_own_predictions
from fresh.predictions import OWN_SET
from fresh.subjects import Task
from fresh.tables.reading import MAX_ROWS
from fresh.ui.access import offered_cards
from fresh.ui.costs.uploads import upload_box
from fresh.ui.text import escape


def own_predictions() -> ModelPredictions | None:
    return st.session_state.get("own_predictions")


def show_own_model() -> None:
    upload_box("Rank your own model with ours", ["csv", "tsv", "txt", "xlsx"], "predictions_file", _take)
    taught = {card.name: card for card in offered_cards(Task.GRADE) if card.stored_as}
    if taught:
        st.selectbox("Or a model that you taught", taught, None, key="taught", on_change=_take_taught)
    if (predictions := own_predictions()) is not None:
        st.success(escape(f"{predictions.title} is now in every tab, with {len(predictions):,} predictions."))
        st.button(
            "Remove it", icon=":material/delete:", on_click=lambda: st.session_state.pop("own_predictions")
        )
    st.markdown(
        f"One row a photo, up to {MAX_ROWS:,}: the `actual` grade, and either a probability for each grade "
        "or the `predicted` grade."
    )
    st.code(EXAMPLE, language=None)
    st.caption(
        "Optional columns: `file`, to compare photo by photo when the photos are ours; `group`, to mark "
        "shots of the same piece; `status`, for unfamiliar and refused photos."
    )


def _take_taught() -> None:
    if name := st.session_state["taught"]:
        st.session_state.own_predictions = replace(model_predictions(card(name), OWN_SET), own_photos=True)


def _take(name: str, data: bytes) -> None:
    with st.spinner("Reading the predictions"):
        st.session_state.own_predictions = read_own_predictions(name, data)
