"""Choosing the photo, and the class to explain."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.checking import Check
from fresh.data.examples import example
from fresh.photos.intake import Photo
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.changes import take_change
from fresh.ui.phone import camera_button, on_phone
from fresh.ui.state import choose_photo, current_photo
from fresh.ui.text import escape


def pick_photo(task: Task, tucked_away: bool = False) -> Photo:
    """The visitor's photo, which is an example until they bring one. Stops the page at an unreadable file."""
    if current_photo(task) is None:
        st.session_state[f"example-{task}"] = DEFAULT_SUBJECTS[task].examples[0]
    if on_phone():  # One row, so that the verdict needs no scrolling.
        with st.container(horizontal=True, vertical_alignment="center"):
            if shot := camera_button():
                st.session_state["shot"] = shot
            frame: DeltaGenerator = st.popover("Other photos")
    elif tucked_away:
        frame = st.expander("Choose another photo", icon=":material/add_photo_alternate:")
    else:
        frame = st.container(border=True)
    _take_new_photo(task)
    _ways_in(frame, task)
    photo = current_photo(task)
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


def _ways_in(frame: DeltaGenerator, task: Task) -> None:
    own, examples = frame.columns(2, vertical_alignment="center")
    # No list of types: the intake knows a photo by its content, and says why when a file is not one.
    own.file_uploader("Your photo", key="upload", label_visibility="collapsed")
    examples.pills(
        "Or try an example",
        DEFAULT_SUBJECTS[task].examples,
        key=f"example-{task}",
        label_visibility="collapsed",
    )
    if not on_phone() and examples.toggle("Use the camera", key="use_camera"):
        frame.camera_input("Camera", key="camera", resolution="1080p", width=560)


def _take_new_photo(task: Task) -> None:
    def take_own(data: bytes, name: str = "Camera photo") -> None:
        choose_photo(task, name, data)
        st.session_state.update({f"example-{task}": None, "use_camera": False, "shot": None})

    def take_example(title: str) -> None:
        chosen = example(title)
        choose_photo(task, chosen.name, chosen.data)

    if shot := st.session_state.get("shot"):
        take_own(shot)
    take_change("upload", lambda file: take_own(file.getvalue(), file.name))
    take_change("camera", lambda file: take_own(file.getvalue()))
    take_change(f"example-{task}", take_example)
