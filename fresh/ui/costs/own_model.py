"""The tab where visitors add their own model's predictions. These stay in their session only."""

from dataclasses import replace
from functools import partial

import streamlit as st

from fresh.cards import Card
from fresh.evaluation.model_predictions import ModelPredictions, model_predictions
from fresh.evaluation.own_predictions import EXAMPLE, read_own_predictions
from fresh.predictions import OWN_SET, sets_of
from fresh.subjects import Subject, Task
from fresh.tables.reading import MAX_BYTES, MAX_ROWS
from fresh.ui.access import offered_cards
from fresh.ui.choices import choice, is_chosen, set_choice
from fresh.ui.costs.uploads import take_file
from fresh.ui.text import escape


def own_predictions(subject: Subject) -> ModelPredictions | None:
    """The taught model that is chosen, or else the uploaded file."""
    if is_chosen(_picker(subject)):
        taught = _taught(subject)
        if name := choice(_picker(subject), [None, *taught], None)[1]:
            return replace(model_predictions(taught[name], OWN_SET), own_photos=True)
    return st.session_state.get(f"uploaded_{subject.name}")


def show_own_model(subject: Subject) -> None:
    types = ["csv", "tsv", "txt", "xlsx"]
    take_file("Rank your own model with ours", types, MAX_BYTES, "predictions_file", partial(_take, subject))
    if len(names := [None, *_taught(subject)]) > 1:
        key, name = choice(_picker(subject), names, None)
        st.selectbox("Or a model that you taught", names, names.index(name), key=key)
    if (predictions := own_predictions(subject)) is not None:
        st.success(escape(f"{predictions.title} is now in every tab, with {len(predictions):,} predictions."))
        st.button("Remove it", icon=":material/delete:", on_click=_hold, args=(subject, None))
    st.markdown(
        f"One row a photo, up to {MAX_ROWS:,}: the `actual` grade, and either a probability for each grade "
        "or the `predicted` grade."
    )
    st.code(EXAMPLE, language=None)
    st.caption(
        "Optional columns: `file`, to compare photo by photo when the photos are ours; `group`, to mark "
        "shots of the same piece; `status`, for unfamiliar and refused photos."
    )


def _take(subject: Subject, name: str, data: bytes) -> None:
    with st.spinner("Reading the predictions"):
        _hold(subject, read_own_predictions(name, data, subject))


def _hold(subject: Subject, uploaded: ModelPredictions | None) -> None:
    set_choice(_picker(subject), None)
    st.session_state[f"uploaded_{subject.name}"] = uploaded


def _picker(subject: Subject) -> str:
    return f"taught_{subject.name}"


def _taught(subject: Subject) -> dict[str, Card]:
    offered = offered_cards(Task.GRADE)
    return {card.name: card for card in offered if card.about is subject and OWN_SET in sets_of(card)}
