"""Home's example: one photo, with its live verdict and overlay."""

import streamlit as st

from fresh.cards import auto_card
from fresh.data.examples import Example
from fresh.errors import FreshError
from fresh.explain.overlays import SIDE
from fresh.paths import assets_dir
from fresh.photos.intake import read_photo
from fresh.photos.pixels import fit, to_jpeg
from fresh.ui.checks import checked
from fresh.ui.explain.overlays import Display, explained
from fresh.ui.text import escape
from fresh.ui.verdict import action_text, grade_text


def show_showcase(found: Example) -> None:
    """The photo comes first, so that there is something to look at while a model is downloaded."""
    photo = read_photo(found.data, found.name)
    heading = st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center")
    pictures = st.empty()
    left, right = pictures.columns(2, gap="xsmall", wrap=False)
    left.image(to_jpeg(fit(photo.pixels, SIDE)), alt=photo.name, width="stretch")
    reason, credit = st.empty(), st.caption(escape(found.credit))
    try:
        with right:
            result = checked(photo, auto_card())
    except FreshError as error:
        recorded = "A drawn orange with mould, and the overlay that Fresh once gave it"
        pictures.image(assets_dir() / "samples" / "home.jpg", alt=recorded, width="stretch")
        credit.caption(escape(f"{recorded}. It is not live. {error}"))
        return
    verdict = result.worst
    heading.header(action_text(verdict, result.scenario), anchor=False, width="content")
    heading.markdown(f"{(verdict.food or '').capitalize()} {grade_text(verdict)}", width="content")
    if not verdict.label:
        reason.markdown(escape(verdict.message))
        return
    with right:
        view = explained(result, Display(verdict.leaning))
        st.image(to_jpeg(view.lime), alt=f"Why {verdict.label}", width="stretch")
    reason.markdown(f"{escape(view.lime_sentence)} :small[{view.legend}]")
