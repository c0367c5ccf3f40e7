"""The instruction for a photo of several items, and its numbered outlines."""

import base64
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st

from fresh.answers import corrected
from fresh.explain.overlays import SIDE, shaded
from fresh.photos.pixels import fit, to_jpeg
from fresh.photos.shapes import polygons
from fresh.ui.changes import value_of
from fresh.ui.label import with_labels
from fresh.ui.state import Answers
from fresh.ui.text import escape
from fresh.ui.verdict import ACTION_LOOKS, UNJUDGED
from fresh.verdicts import Check, Verdict


def tapped(result: Check, answers: Answers) -> Verdict:
    """The item that the user chose, or else the worst."""
    return next((each for each in result.verdicts if tuple(each.piece.box) == answers.tapped), result.worst)


def decided(result: Check, verdict: Verdict, answers: Answers) -> Verdict:
    """With the action that the user's answers give it, which may be about another piece of its pack."""
    return corrected(result, answers.labels).verdicts[result.verdicts.index(verdict)]


def number_of(result: Check, verdict: Verdict) -> int | None:
    return result.verdicts.index(verdict) + 1 if result.several else None


def show_instruction(result: Check, answers: Answers) -> None:
    result = corrected(result, answers.labels)
    colour, icon, _ = ACTION_LOOKS[result.worst.decision.action]
    price, *other_prices = {each.decision.price for each in result.verdicts}
    at_price = "" if price is None or other_prices else f" at {escape(result.worst.scenario.money(price))}"
    about_items = replace(result, unjudged=None).instruction
    st.header(f":{colour}[:material/{icon}: {about_items}{at_price}]", anchor=False)
    if result.unjudged is not None:
        st.markdown(f":blue[:material/back_hand: **{UNJUDGED}**]")


def show_items(result: Check, answers: Answers) -> None:
    key, boxes = f"items-{result.photo.checksum}", [tuple(each.piece.box) for each in result.verdicts]

    def take_tap() -> None:
        answers.tapped = dict(enumerate(boxes)).get(value_of(key).get("tap"), answers.tapped)

    picture, left_out = fit(result.photo.pixels, SIDE), "Food with no outline"
    if result.unjudged is not None:
        picture, left_out = shaded(picture, result.unjudged), "Shaded food"
    picture = with_labels(picture, result)
    data = {
        "picture": f"data:image/jpeg;base64,{base64.b64encode(to_jpeg(picture)).decode()}",
        "name": result.photo.name,
        "items": list(map(_drawing, corrected(result, answers.labels).verdicts)),
        "tapped": result.verdicts.index(tapped(result, answers)),
    }
    st.components.v2.component("items", **_sources())(key=key, data=data, on_tap_change=take_tap)
    st.caption(f"Tap an item to see its grade, and why. {left_out} has not been judged.")


def _drawing(verdict: Verdict) -> dict[str, Any]:
    piece, (colour, _, words) = verdict.piece, ACTION_LOOKS[verdict.decision.action]
    rows, columns = np.nonzero(piece.outline)
    top = columns[rows < rows.min() + 4].mean(), rows.min() + 4  # On its edge, where it hides no food.
    return {
        "outline": polygons(piece.outline),
        "patch": [] if verdict.bad_patch is None else polygons(verdict.bad_patch),
        "tag": np.divide(top, piece.outline.shape[::-1]).round(3).tolist(),
        "colour": colour,
        "words": words,
    }


@cache
def _sources() -> dict[str, Any]:
    return {
        kind: Path(__file__).with_name(f"view.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    }
