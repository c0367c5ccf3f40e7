"""The verdict on a photo, as Check meat and Explain show it."""

import numpy as np
import streamlit as st

from fresh.checking import Check, Verdict, check
from fresh.costs.scenario import Scenario
from fresh.explain.overlays import outlined
from fresh.grades import GRADE_COLOURS
from fresh.photos.intake import Photo
from fresh.photos.pixels import to_jpeg
from fresh.ui.text import escape

_THEME_COLOURS = {"fresh": "green", "half-fresh": "orange", "spoiled": "red"}
_ACTIONS = {  # Colour, icon and words.
    "sell": ("green", "check_circle", "Sell"),
    "discount": ("orange", "sell", "Discount"),
    "discard": ("red", "delete", "Discard"),
    "inspect": ("blue", "back_hand", "Check by hand"),
    None: ("gray", "block", "No grade"),
}


def checked(photo: Photo, model: str, scenario: Scenario) -> Check:
    with st.spinner("Reading the photo. A model's first use downloads and prepares it.", show_time=True):
        return check(photo, model, scenario)


def action_text(verdict: Verdict, scenario: Scenario) -> str:
    """Markdown."""
    colour, icon, words = _ACTIONS[verdict.decision.action]
    price = verdict.decision.price
    at_price = (
        "" if price is None else f" {'at' if words == 'Sell' else 'to'} {escape(scenario.money(price))}"
    )
    return f":{colour}[:material/{icon}: {words}{at_price}]"


def grade_text(verdict: Verdict) -> str:
    """Markdown."""
    grade = verdict.leaning
    if verdict.piece.status == "unfamiliar":
        return f":blue-badge[:material/help: Unfamiliar] leans **{grade}**"
    return (
        f":{_THEME_COLOURS[grade]}-badge[{grade.capitalize()}] {percent(verdict.probabilities[grade])} likely"
    )


def percent(chance: float) -> str:
    """Never rounds to certainty."""
    return "over 99.9%" if chance > 0.999 else "under 0.1%" if chance < 0.001 else f"{chance:.1%}"


def show_verdict(result: Check) -> None:
    worst, scenario = result.worst, result.scenario
    st.header(action_text(worst, scenario), anchor=False)
    if worst.piece.status != "refused":
        st.markdown(grade_text(worst))
    if message := worst.record()["message"]:
        st.markdown(escape(message))
    if scenario != Scenario():
        st.page_link("pages/costs.py", label="Not the default prices and risks", icon=":material/tune:")
    if len(result.verdicts) > 1:
        st.caption("The worst piece decides for the photo.")
        for number, verdict in enumerate(result.verdicts, start=1):
            st.markdown(f"**Piece {number}** · {action_text(verdict, scenario)} · {grade_text(verdict)}")


def show_chances(probabilities: dict[str, float]) -> None:
    for grade, chance in probabilities.items():
        st.progress(chance, f":{_THEME_COLOURS[grade]}[**{grade.capitalize()}**] {percent(chance)}")


def pieces_picture(result: Check) -> np.ndarray:
    several = len(result.verdicts) > 1
    pieces = [
        (verdict.piece.outline, _outline_colour(verdict), f"{number}: {verdict.leaning}" if several else "")
        for number, verdict in enumerate(result.verdicts, start=1)
        if verdict.piece.status != "refused"
    ]
    return outlined(result.photo.pixels, pieces)


def show_picture(pixels: np.ndarray, caption: str) -> None:
    st.image(to_jpeg(pixels), caption=escape(caption), alt=caption, width="stretch")


def _outline_colour(verdict: Verdict) -> str:
    return GRADE_COLOURS[verdict.leaning] if verdict.piece.status == "ok" else "#5F6F94"
