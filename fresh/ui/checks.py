"""Running a model for a page, as this visitor may, with progress."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.readiness import (
    ITEM_FINDER_NOTICE,
    download_mb,
    download_notice,
    download_progress,
    item_finder_progress,
)
from fresh.checking import check
from fresh.costs.scenario import Scenarios, default_scenario
from fresh.explain.overlays import outlined
from fresh.photos.intake import Photo
from fresh.ui.access import may_use_taught
from fresh.ui.state import Answers
from fresh.ui.text import escape
from fresh.ui.verdict import NO_GRADE_COLOUR, show_picture
from fresh.verdicts import Check

ASK_FROM_MB = 500


def ready(model: Card) -> None:
    """Downloads what the model needs. Before a large download, it stops the page until the visitor agrees."""
    if not (size := download_mb(model)):
        return
    slot, notice = st.empty(), escape(download_notice(model))
    if size > ASK_FROM_MB:
        with slot.container():
            st.info(notice, icon=":material/download:")
            if not st.button("Download it", type="primary"):
                st.stop()
    for share in download_progress(model):
        slot.progress(share, notice)
    slot.empty()


def checked(
    photo: Photo, model: Card, scenario: Scenarios = default_scenario, answers: Answers | None = None
) -> Check:
    """The visitor's corrections of a food are for `auto`. Another model has no use for them."""
    ready(model)
    answers, is_auto = answers or Answers(), model.name == DEFAULT_MODEL
    with st.spinner("Reading the photo. A model's first use prepares it.", show_time=True):
        slot = st.empty()
        result = check(
            photo,
            model.name,
            scenario,
            answers.food if is_auto else None,
            may_use_taught(),
            date=answers.dates,
            item_foods=answers.foods,
            watch=None if answers.is_outlined else partial(_show_outlines, slot, photo),
        )
    slot.empty()
    answers.is_outlined = result.several
    return result


def _show_outlines(slot: DeltaGenerator, photo: Photo, outlines: Sequence[np.ndarray]) -> None:
    for share in item_finder_progress():
        slot.progress(share, ITEM_FINDER_NOTICE)
    words = "Grading each item" if outlines else "Finding each item"
    with slot.container(width=520):
        show_picture(outlined(photo.pixels, [(each, NO_GRADE_COLOUR, "") for each in outlines]), words)
