"""The prediction that was clicked on Results, which may not be the one that is explained."""

import hashlib
from dataclasses import dataclass, field

import streamlit as st

from fresh.cards import Card
from fresh.photos.intake import Photo
from fresh.predictions import CROSS_VALIDATED
from fresh.ui.state import choose_model, choose_photo
from fresh.ui.text import escape
from fresh.ui.visit import visit

WORKINGS = "workings"  # In the URL: whether Scale shows how it decided.


@dataclass(frozen=True)
class Clicked:
    model: Card
    set_name: str
    actual: str
    likeliest: str
    called: str  # By the chosen rule.
    link: dict[str, str] = field(default_factory=dict)  # The query of the Results page.


class _Origins(dict[str, Clicked]):
    """The last one, by its photo's checksum."""


def open_explanation(name: str, data: bytes, model: Card, clicked: Clicked | None = None) -> None:
    """Leaves for the page that shows this model's answer on this photo, and why. Not for callbacks."""
    if clicked:
        origins = visit().of(_Origins)
        origins.clear()
        origins[hashlib.sha256(data).hexdigest()] = clicked
    choose_photo(model.about.task, name, data)
    choose_model(model)
    if model.graded:
        st.switch_page("pages/check.py")
    st.switch_page("pages/scale.py", query_params={WORKINGS: "true"})


def show_origin(photo: Photo, model: Card) -> None:
    if (clicked := visit().of(_Origins).get(photo.checksum)) is None:
        return
    said = f"On Results, this photo of the class {clicked.actual} was called {clicked.called}"
    if clicked.called != clicked.likeliest:
        said += f", as the answer with the lowest cost; the likeliest was {clicked.likeliest}"
    other = ""
    if model.name != clicked.model.name:
        other = f"That was the answer of {clicked.model.title}. This one is from {model.title}."
    elif clicked.set_name in CROSS_VALIDATED:
        other = (
            f"That answer came from a copy of {model.title} that was trained without this photo and its "
            "look-alikes. The shipped model, explained here, may have learned them, and so may differ."
        )
    if other:
        st.warning(
            f"**This is another model's answer.** {escape(f'{said}. {other}')}", icon=":material/swap_horiz:"
        )
    else:
        st.caption(escape(f"{said}."))
    st.page_link(
        "pages/results.py", label="Back to Results", icon=":material/arrow_back:", query_params=clicked.link
    )
