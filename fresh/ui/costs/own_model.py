"""Where visitors add their own predictions, or a model of their store. The choice outlasts a reload."""

from dataclasses import replace
from functools import partial

import streamlit as st

from fresh.cards import Card
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.own_predictions import EXAMPLE, read_own_predictions
from fresh.evaluation.sets import describe_set, predictions_on
from fresh.grades import GRADES
from fresh.predictions import OWN_SET, sets_of
from fresh.reports.glossary import counted
from fresh.tables.reading import MAX_BYTES, MAX_ROWS
from fresh.ui.access import offered_cards
from fresh.ui.changes import showing
from fresh.ui.costs.places import OWN, turn_to
from fresh.ui.costs.uploads import take_file
from fresh.ui.scenario import Kept
from fresh.ui.text import escape
from fresh.ui.visit import visit


class Brought(dict[str, ModelPredictions | str | None]):
    """By place: an uploaded file's predictions, or the name of a stored model."""

    def uploads(self) -> dict[str, ModelPredictions]:
        return {place: each for place, each in list(self.items()) if isinstance(each, ModelPredictions)}

    @property
    def nbytes(self) -> int:
        return sum(each.probabilities.nbytes + each.statuses.nbytes for each in self.uploads().values())


def own_predictions(place: str) -> ModelPredictions | None:
    """In their own classes. A link may name a stored model, and other classes open on the first of those."""
    brought = visit().of(Brought)
    if (asked := st.query_params.get("model")) and asked in _stored(place):
        brought[place] = st.query_params.pop("model")
    if place == OWN and OWN not in brought and (stored := _stored(OWN)):
        brought[OWN] = next(iter(stored))
    source = brought.get(place)
    if not isinstance(source, str):
        return source
    card = _stored(place).get(source)
    return replace(predictions_on(card, OWN_SET), own_photos=True) if card else None


def show_own_model(place: str) -> None:
    brought, types = visit().of(Brought), ["csv", "tsv", "txt", "xlsx"]
    label = "Price your own predictions" if place == OWN else "Rank your own model with ours"
    take_file(label, types, MAX_BYTES, "predictions_file", _take)
    stored, source = _stored(place), brought.get(place)
    if names := list(stored):
        picked = showing(
            f"stored_{place}", source if source in names else None, partial(brought.__setitem__, place), names
        )
        st.selectbox("Or a model that you taught or added", names, picked.pop("index", None), **picked)
    if (predictions := own_predictions(place)) is not None:
        st.success(escape(f"{predictions.title} is in use, with {counted(len(predictions), 'prediction')}."))
        if source in names:
            st.caption(describe_set(OWN_SET, stored[str(source)]))
        st.button("Remove it", icon=":material/delete:", on_click=lambda: brought.update({place: None}))
    st.markdown(
        f"One row a photo, up to {MAX_ROWS:,}: the `actual` class, and either a probability for each class "
        "or the `predicted` class. Any classes will do, such as two grades, five grades or 50 products."
    )
    st.code(EXAMPLE, language=None)
    st.caption(
        "Optional columns: `file`, to compare photo by photo when the photos are ours; `group`, to mark "
        "shots of the same piece; `status`, for unfamiliar and refused photos."
    )


def _take(name: str, data: bytes) -> None:
    """The page turns to where the file's classes belong."""
    food = visit().of(Kept).food
    with st.spinner("Reading the predictions"):
        predictions = read_own_predictions(name, data, food)
    place = food.name if predictions.classes == GRADES else OWN
    visit().of(Brought)[place] = predictions
    turn_to(place)


def _stored(place: str) -> dict[str, Card]:
    def belongs(card: Card) -> bool:
        return set(card.classes) != set(GRADES) if place == OWN else card.subject == place

    return {card.name: card for card in offered_cards() if OWN_SET in sets_of(card) and belongs(card)}
