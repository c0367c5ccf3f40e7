"""Choosing the photo and the model."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.data.examples import TITLES, example
from fresh.models.catalogue import cards
from fresh.photos.intake import Photo
from fresh.ui.state import choose_model, choose_photo, current_model, current_photo
from fresh.ui.text import escape


def pick_photo(frame: DeltaGenerator) -> Photo:
    """The visitor's photo, which is an example until they bring one. Stops the page at an unreadable file."""
    if current_photo() is None:
        st.session_state["example"] = TITLES[0]
        _take_example()
    own, examples = frame.columns(2, vertical_alignment="center")
    # No list of types: the intake knows a photo by its content, and says why when a file is not one.
    own.file_uploader(
        "Your photo", key="upload", on_change=_take_file, args=("upload",), label_visibility="collapsed"
    )
    examples.pills(
        "Or try an example", TITLES, key="example", on_change=_take_example, label_visibility="collapsed"
    )
    if examples.toggle("Use the camera", key="use_camera"):
        frame.camera_input(
            "Camera", key="camera", on_change=_take_file, args=("camera",), resolution="1080p", width=560
        )
    photo = current_photo()
    if not isinstance(photo, Photo):
        st.error(escape(str(photo)), icon=":material/broken_image:")
        st.stop()
    return photo


def pick_model() -> str:
    by_name = {card.name: card for card in cards()}
    st.session_state["model_choice"] = current_model()
    st.segmented_control(
        "Model",
        by_name,
        format_func=lambda name: escape(by_name[name].title),
        required=True,
        key="model_choice",
        on_change=lambda: choose_model(st.session_state["model_choice"]),
        help="\n\n".join(f"**{escape(card.title)}**: {escape(card.summary)}" for card in by_name.values()),
    )
    return current_model()


def _take_example() -> None:
    if title := st.session_state["example"]:
        chosen = example(title)
        choose_photo(chosen.name, chosen.data)


def _take_file(key: str) -> None:
    if file := st.session_state[key]:
        st.session_state.update(example=None, use_camera=False)
        choose_photo("Camera photo" if key == "camera" else file.name, file.getvalue())
