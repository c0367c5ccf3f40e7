"""What the Costs page is about: one graded food, the scale, or the visitor's own classes."""

import streamlit as st

from fresh.costs.files import View
from fresh.costs.link import from_query
from fresh.costs.settings import FOOD
from fresh.evaluation.model_predictions import priced_subjects
from fresh.ui.choices import choice, is_chosen, set_choice
from fresh.ui.linked import arrived_with, went_back, write_link
from fresh.ui.scenario import LINK_KEYS, Kept
from fresh.ui.visit import visit

SCALE, OWN = "scale", "own"
_OTHERS = {SCALE: "The scale", OWN: "Other classes"}
_PARAMETER = "classes"  # For those two. `current_scenario` writes a food to the URL, with its settings.


def choose_place() -> str:
    """The name of a graded subject, SCALE or OWN."""
    kept, foods = visit().of(Kept), {subject.name: subject for subject in priced_subjects()}
    query = st.query_params.to_dict()
    opened = not is_chosen(FOOD) and query.keys() & {*LINK_KEYS, _PARAMETER}
    if went_back() or opened or any(arrived_with(name, FOOD) for name in (FOOD, _PARAMETER, "set")):
        set_choice(FOOD, query.get(_PARAMETER) or from_query(query)[0].name)
    titles = {name: subject.title for name, subject in foods.items()} | _OTHERS
    key, place = choice(FOOD, titles, kept.food.name if kept.food.name in foods else next(iter(foods)))
    st.segmented_control(
        "Food",
        titles,
        default=place,
        required=True,
        format_func=titles.__getitem__,
        key=key,
        label_visibility="collapsed",
        wrap=True,
    )
    kept.food = foods.get(place, kept.food)
    write_link({_PARAMETER: place if place in _OTHERS else None})
    return place


def turn_to(place: str, view: View | None = None) -> None:
    """For the next run. What the view leaves open stays as it is."""
    set_choice(FOOD, place)
    if view:
        checks = None if view.hand_checks is None else "on" if view.hand_checks else "off"
        for name, value in {
            "set": view.set,
            "rule": view.rule,
            "checks": checks,
            "partial": view.partial,
        }.items():
            if value is not None:
                set_choice(name, value)
