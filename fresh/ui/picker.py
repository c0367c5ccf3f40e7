"""Choosing the photo."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.photos.intake import MAX_BYTES, Photo
from fresh.subjects import OPENS_ON, Task
from fresh.ui.live.view import offer_live_camera
from fresh.ui.state import photo_box, photo_in
from fresh.ui.text import escape
from fresh.ui.upload.box import Look, on_phone, results_of, upload_box
from fresh.ui.upload.inbox import Limits

LIMITS = Limits(MAX_BYTES, f"{MAX_BYTES >> 20} MB")


def pick_photo(task: Task) -> tuple[Photo, DeltaGenerator]:
    """The visitor's photo, which is an example until they bring one, and the place for all about it.

    Stops the page at an unreadable file, and while the live camera is on.
    """
    offer_live_camera(task)
    # On a phone it is one row, so that the verdict needs no scrolling.
    folded = "Other photos" * on_phone()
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
    if on_phone():  # The picture is below the fold, and an example is not their meat.
        results.caption(escape(photo.name))
    return photo, results
