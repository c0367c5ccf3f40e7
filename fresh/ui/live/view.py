"""The switch for the live camera, and the camera in place of a page's photo."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from fresh.access import Right, role_of
from fresh.api.cameras import Camera
from fresh.api.kiosk import SCREENS
from fresh.checking import check
from fresh.errors import FreshError
from fresh.photos.intake import Photo
from fresh.subjects import Task
from fresh.teaching.taps import shortlisted
from fresh.ui.access import secret
from fresh.ui.checks import ready
from fresh.ui.live.frames import Drawing, graded_frame, scale_frame
from fresh.ui.scenario import desk
from fresh.ui.state import current_model
from fresh.ui.text import escape

FRAME_SIDES = {Task.GRADE: 1280, Task.SHORTLIST: 640}  # A date on a label needs the pixels.
_SWITCH, _VIEW, _PROBLEM = "live", "live-view", "live-problem"
# Beside the title, where it costs a phone no height.
_PLACE = """<style>:has(> .st-key-live-switch) { height: 0; margin-bottom: -1rem; position: relative }
.st-key-live-switch { position: absolute; right: 0; bottom: 1.7rem; width: auto }</style>"""


def offer_live_camera(task: Task) -> None:
    """While it is on, it is the rest of the page."""
    st.html(_PLACE)
    with st.container(key="live-switch"):
        is_on = st.toggle("Live camera", key=_SWITCH, bind="query-params")
    if not is_on:
        if problem := st.session_state.pop(_PROBLEM, ""):
            st.info(escape(f"{problem} Take or upload a photo instead."), icon=":material/no_photography:")
        return
    ready(current_model(task))
    camera = st.session_state.setdefault(f"camera-{task}", Camera(_answerer(task)))
    camera.answer = _answerer(task)
    view = st.components.v2.component("live_camera", **_sources())
    data = {"token": camera.token, "side": FRAME_SIDES[task], "scale": task is Task.SHORTLIST}
    view(key=_VIEW, data=data, on_problem_change=_fall_back)
    st.caption(
        ":material/info: Point the camera and hold it still. No picture is saved."
        + " A picture cannot prove food safe: use-by dates come first." * (task is Task.GRADE)
    )
    st.stop()


def _fall_back() -> None:
    if problem := st.session_state[_VIEW].get("problem"):
        st.session_state[_SWITCH], st.session_state[_PROBLEM] = False, str(problem)


def _answerer(task: Task) -> Callable[[Photo], Drawing]:
    """It runs outside the page, and asks about the sign-in anew for each frame."""
    model, scenarios, shown = current_model(task), desk().scenario, secret()

    def answer(frame: Photo) -> Drawing:
        use_store = role_of(shown).may(Right.USE_TAUGHT)
        if model.stored_as and not use_store:
            raise FreshError("You are no longer signed in. Reload the page.")
        if task is Task.GRADE:
            return graded_frame(check(frame, model.name, scenarios, use_taught=use_store))
        return scale_frame(shortlisted(frame, model.name, use_store), use_store)

    return answer


@cache
def _sources() -> dict[str, Any]:
    here = Path(__file__).parent
    parts = {
        "html": [here / "view.html"],
        "css": [SCREENS / "tiles.css", here / "view.css"],
        "js": [SCREENS / "watcher.js", SCREENS / "tiles.js", here / "view.js"],
    }
    return {kind: "\n".join(file.read_text("utf-8") for file in files) for kind, files in parts.items()}
