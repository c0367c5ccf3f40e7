"""Choosing the photo, and the class to explain."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.checking import Check
from fresh.data.examples import TITLES, example
from fresh.photos.intake import Photo
from fresh.ui.phone import camera_button, on_phone
from fresh.ui.state import choose_photo, current_photo
from fresh.ui.text import escape


def pick_photo(subject: str, tucked_away: bool = False) -> Photo:
    """The visitor's photo, which is an example until they bring one. Stops the page at an unreadable file."""
    if current_photo(subject) is None:
        st.session_state[f"example-{subject}"] = TITLES[subject][0]
        _take_example(subject)
    if on_phone():  # One row, so that the verdict needs no scrolling.
        with st.container(horizontal=True, vertical_alignment="center"):
            camera_button(partial(_take_bytes, subject))
            frame: DeltaGenerator = st.popover("Other photos")
    elif tucked_away:
        frame = st.expander("Choose another photo", icon=":material/add_photo_alternate:")
    else:
        frame = st.container(border=True)
    _ways_in(frame, subject)
    photo = current_photo(subject)
    if not isinstance(photo, Photo):
        st.error(escape(str(photo)), icon=":material/broken_image:")
        st.stop()
    if on_phone() and not tucked_away:  # The picture is below the fold, and an example is not their meat.
        st.caption(escape(photo.name))
    return photo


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


def _ways_in(frame: DeltaGenerator, subject: str) -> None:
    own, examples = frame.columns(2, vertical_alignment="center")
    # No list of types: the intake knows a photo by its content, and says why when a file is not one.
    own.file_uploader(
        "Your photo",
        key="upload",
        on_change=_take_file,
        args=(subject, "upload"),
        label_visibility="collapsed",
    )
    examples.pills(
        "Or try an example",
        TITLES[subject],
        key=f"example-{subject}",
        on_change=_take_example,
        args=(subject,),
        label_visibility="collapsed",
    )
    if not on_phone() and examples.toggle("Use the camera", key="use_camera"):
        frame.camera_input(
            "Camera",
            key="camera",
            on_change=_take_file,
            args=(subject, "camera"),
            resolution="1080p",
            width=560,
        )


def _take_example(subject: str) -> None:
    if title := st.session_state[f"example-{subject}"]:
        chosen = example(title)
        choose_photo(subject, chosen.name, chosen.data)


def _take_file(subject: str, key: str) -> None:
    if file := st.session_state[key]:
        _take_bytes(subject, file.getvalue(), "Camera photo" if key == "camera" else file.name)


def _take_bytes(subject: str, data: bytes, name: str = "Camera photo") -> None:
    st.session_state.update({f"example-{subject}": None, "use_camera": False})
    choose_photo(subject, name, data)
