"""The verdict on a photo, as every page shows it."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from fresh.answers import Labels, answer_to, corrected
from fresh.costs.scenario import Scenario, default_scenario
from fresh.explain.overlays import outlined, striped
from fresh.grades import GRADE_COLOURS
from fresh.photos.pixels import to_jpeg
from fresh.ui.text import escape, title_of
from fresh.verdicts import Check, Verdict

MOST_CHANCES = 5
UNJUDGED = "Some food is too small or hidden to judge. Look through it by hand."
NO_GRADE_COLOUR = "#5F6F94"
_THEME_COLOURS = {"fresh": "green", "half-fresh": "orange", "spoiled": "red"}
ACTION_LOOKS = {  # Colour, icon and words.
    "sell": ("green", "check_circle", "Sell"),
    "discount": ("orange", "sell", "Discount"),
    "discard": ("red", "delete", "Discard"),
    "inspect": ("blue", "back_hand", "Check by hand"),
    None: ("gray", "block", "No grade"),
}


def action_text(verdict: Verdict, scenario: Scenario) -> str:
    """Markdown."""
    colour, icon, words = ACTION_LOOKS[verdict.decision.action]
    price = verdict.decision.price
    at_price = (
        "" if price is None else f" {'at' if words == 'Sell' else 'to'} {escape(scenario.money(price))}"
    )
    return f":{colour}[:material/{icon}: {words}{at_price}]"


def grade_text(verdict: Verdict) -> str:
    """Markdown."""
    grade = verdict.label
    if grade is None:
        return ":gray-badge[No grade]"
    if verdict.piece.status == "unfamiliar" or (verdict.piece.hold and not verdict.piece.vouched):
        doubt = "Unproven" if verdict.piece.hold else "Unfamiliar"
        return f":blue-badge[:material/help: {doubt}] leans **{escape(grade)}**"
    return f"{_badge(grade)} {percent(verdict.probabilities[grade])} likely"


def finding_text(verdict: Verdict, labels: Labels) -> str:
    """Markdown: the user's answer about a piece, where they gave one, and the model's."""
    answer = answer_to(verdict, labels)
    if answer is None:
        return grade_text(verdict)
    return f"You said {_badge(answer)} · the model said {grade_text(verdict)}"


def percent(chance: float) -> str:
    """Never rounds to certainty."""
    return "over 99.9%" if chance > 0.999 else "under 0.1%" if chance < 0.001 else f"{chance:.1%}"


def show_verdict(
    result: Check,
    labels: Labels,
    under_action: Callable[[], None] = lambda: None,
    above_chances: Callable[[], None] = lambda: None,
    number: int | None = None,
) -> None:
    """Of one item. `labels` are the user's own answers. The functions draw what goes in those places."""
    result = corrected(result, labels)
    worst, scenario = result.worst, result.scenario
    answer = answer_to(worst, labels)
    if number:
        st.subheader(f"Item {number} · {action_text(worst, scenario)}", anchor=False)
    else:
        st.header(action_text(worst, scenario), anchor=False)
    under_action()
    if worst.label or answer:
        st.markdown(finding_text(worst, labels))
    if answer and worst.decision.action:
        if answer != worst.label:
            st.caption("The stricter of the two decides the action.")
    elif message := worst.record()["message"]:
        st.markdown(escape(message))
    if scenario != default_scenario(result.card.about):
        st.page_link("pages/costs.py", label="Not the default prices and risks", icon=":material/tune:")
    above_chances()
    if worst.label and not answer:
        show_chances(worst.probabilities)


def show_chances(probabilities: dict[str, float]) -> None:
    likeliest = sorted(probabilities, key=lambda name: -probabilities[name])[:MOST_CHANCES]
    for name in likeliest if len(probabilities) > MOST_CHANCES else probabilities:
        title = f":{_THEME_COLOURS.get(name, 'gray')}[**{escape(title_of(name))}**]"
        st.progress(probabilities[name], f"{title} {percent(probabilities[name])}")


def show_rot(result: Check) -> None:
    piece = result.worst.piece
    if piece.rot is not None and result.worst.label:
        caption = f"Rot map: {piece.rot_share:.0%} of the meat. It learned from model-labelled masks."
        show_picture(striped(result.photo.pixels, piece.rot, GRADE_COLOURS["spoiled"]), caption)


def pieces_picture(result: Check) -> np.ndarray:
    pieces = [
        (verdict.piece.outline, _outline_colour(verdict), str(number) * result.several)
        for number, verdict in enumerate(result.verdicts, start=1)
        if verdict.piece.status != "refused" and not verdict.piece.outline.all()  # A frame says nothing.
    ]
    patches = [
        (verdict.bad_patch, GRADE_COLOURS["spoiled"], "")
        for verdict in result.verdicts
        if verdict.bad_patch is not None
    ]
    return outlined(result.photo.pixels, pieces + patches)


def picture_caption(result: Check) -> str:
    has_patch = any(verdict.bad_patch is not None for verdict in result.verdicts)
    return result.photo.name + ". The inner red line marks what looks spoiled." * has_patch


def show_picture(pixels: np.ndarray, caption: str) -> None:
    st.image(to_jpeg(pixels), caption=escape(caption), alt=caption, width="stretch")


def _badge(grade: str) -> str:
    return f":{_THEME_COLOURS.get(grade, 'gray')}-badge[{escape(title_of(grade))}]"


def _outline_colour(verdict: Verdict) -> str:
    return GRADE_COLOURS.get(verdict.leaning if verdict.piece.status == "ok" else "", NO_GRADE_COLOUR)
