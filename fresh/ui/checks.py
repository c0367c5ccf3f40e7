"""Running a model for a page, as this visitor may, with progress."""

import streamlit as st

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.readiness import download_mb, download_notice, download_progress
from fresh.checking import Check, check
from fresh.costs.scenario import Scenarios, default_scenario
from fresh.packs import ToldDates
from fresh.photos.intake import Photo
from fresh.ui.access import may_use_taught
from fresh.ui.text import escape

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
    photo: Photo,
    model: Card,
    scenario: Scenarios = default_scenario,
    food: str | None = None,
    dates: ToldDates = None,
) -> Check:
    """`food` is the visitor's correction of `auto`, which another model has no use for."""
    ready(model)
    with st.spinner("Reading the photo. A model's first use prepares it.", show_time=True):
        return check(
            photo,
            model.name,
            scenario,
            food if model.name == DEFAULT_MODEL else None,
            may_use_taught(),
            date=dates,
        )
