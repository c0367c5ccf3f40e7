"""Draws the upload box, and the place for what a page says about its files."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.ui.upload.inbox import Batch, Inboxes, Limits
from fresh.ui.visit import visit

PLACES = 8
# Results are hidden until the browser, which alone knows what was chosen last, shows those of that choice.
_HIDDEN = '<style>[class*="st-key-results-of-"] { display: none }</style>'


@dataclass(frozen=True)
class Look:
    label: str
    hint: str  # What it takes.
    types: Sequence[str] = ()  # Suffixes that the file dialog offers. Empty for all.
    examples: Sequence[str] = ()  # The first stands in until something is chosen.
    camera: bool = False
    folded: str = ""  # The words of a button that hides the box until it is pressed.
    queue: bool = False  # The page uses up each choice, so the next waits for it and does not replace it.


def on_phone() -> bool:
    return "Mobi" in st.context.headers.get("User-Agent", "")


def upload_box(key: str, limits: Limits, look: Look) -> Batch:
    """What the visitor chose last, on whichever page had a box with this key. Not for use in a form."""
    # Before the batch is read, so that the browser can tell a lost upload from a late one.
    heard = (st.session_state.get(f"box-{key}") or {}).get("sent")
    visitor = visit()
    inbox = visitor.of(Inboxes)[key]
    inbox.limits, batch = limits, inbox.batch
    held = {
        "stamp": batch.stamp,
        "put": inbox.last_put or visitor.reset,
        "count": len(batch.files),
        "nbytes": batch.nbytes,
        "name": batch.files[0].name if len(batch.files) == 1 else f"{len(batch.files):,} files",
        "example": batch.example,
        "results": _results_key(batch),
    }
    data = {"key": key, "heard": heard, "phone": on_phone(), "held": held, "limits": asdict(limits)}
    component = st.components.v2.component(
        "upload_box", html=_source("box.html"), css=_source("box.css"), js=_source("sender.js", "box.js")
    )
    component(key=f"box-{key}", data=data | asdict(look), on_sent_change=lambda: None)
    return batch


def results_of(batch: Batch) -> DeltaGenerator:
    """A container that the browser hides from the moment that something else is chosen."""
    st.html(_HIDDEN)
    with st.container(gap=None):
        # Streamlit leaves a container's old contents up during a run, so each batch gets another container.
        for _ in range(batch.turn % PLACES):
            st.empty()
        return st.container(key=_results_key(batch))


def _results_key(batch: Batch) -> str:
    return f"results-of-{batch.id}"


@cache
def _source(*names: str) -> str:
    return "\n".join((files(__package__) / name).read_text("utf-8") for name in names)
