"""A phone's own camera. Streamlit's camera widget needs HTTPS and starts on the front camera."""

import base64

import streamlit as st

_HTML = """<button type="button">Take a photo</button>
<input type="file" accept="image/*" capture="environment" hidden>"""
_CSS = """button { font: inherit; color: white; background: var(--st-primary-color); border: 0;
    border-radius: var(--st-button-radius); padding: 0.55rem 1.3rem; cursor: pointer }"""
_JS = """export default ({ parentElement, setTriggerValue }) => {
    const input = parentElement.querySelector("input");
    parentElement.querySelector("button").onclick = () => input.click();
    input.onchange = () => {
        const reader = new FileReader();
        reader.onload = () => { setTriggerValue("photo", reader.result); input.value = "" };
        if (input.files.length) reader.readAsDataURL(input.files[0]);
    };
}"""


def on_phone() -> bool:
    return "Mobi" in st.context.headers.get("User-Agent", "")


def camera_button() -> bytes | None:
    """Opens the rear camera, also over plain HTTP. Returns each photo once."""
    button = st.components.v2.component("phone_camera", html=_HTML, css=_CSS, js=_JS)
    shot = button(key="phone_camera", on_photo_change=lambda: None, width="content").photo
    return base64.b64decode(shot.partition(",")[2]) if shot else None
