"""Choosing the photo, and the class to explain."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.photos.intake import MAX_BYTES, Photo
from fresh.subjects import OPENS_ON, Task
from fresh.ui.live.view import offer_live_camera
from fresh.ui.state import photo_box, photo_in
from fresh.ui.text import escape
from fresh.ui.upload.box import Look, on_phone, results_of, upload_box
from fresh.ui.upload.inbox import Limits
from fresh.verdicts import Check

LIMITS = Limits(MAX_BYTES, f"{MAX_BYTES >> 20} MB")


def pick_photo(task: Task, tucked_away: bool = False) -> tuple[Photo, DeltaGenerator]:
    """The visitor's photo, which is an example until they bring one, and the place for all about it.

    Stops the page at an unreadable file, and while the live camera is on.
    """
    if not tucked_away:
        offer_live_camera(task)
    # On a phone it is one row, so that the verdict needs no scrolling.
    folded = "Other photos" if on_phone() else "Choose another photo" if tucked_away else ""
    # No list of types: the intake knows a photo by its content, and says why when a file is not one.
    hint = f"JPEG, HEIC, PNG and more, up to {LIMITS.words}"
    look = Look("Your photo", hint, examples=OPENS_ON[task].examples, camera=True, folded=folded)
    with st.container(border=not folded):
        batch = upload_box(photo_box(task), LIMITS, look)
    results = results_of(batch)
    with results, st.spinner("Reading the photo"):
        photo = photo_in(batch, task)
    if not isinstance(photo, Photo):
        results.error(escape(str(photo)), icon=":material/broken_image:")
        st.stop()
    if on_phone() and not tucked_away:  # The picture is below the fold, and an example is not their meat.
        results.caption(escape(photo.name))
    return photo, results


def pick_class(result: Check) -> str:
    chances, leaning = result.worst.probabilities, result.worst.leaning
    key = f"label-{result.photo.checksum}-{result.card.name}-{leaning}"
    if len(chances) > 3:
        return st.selectbox(
            "Evidence for", sorted(chances, key=lambda name: -chances[name]), key=key, width=260
        )
    return st.segmented_control(
        "Evidence for", chances, default=leaning, required=True, format_func=escape, key=key
    )
