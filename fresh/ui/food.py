"""What `auto` took the food for, the tap that corrects it, and taking a fresh reference on the spot."""

from dataclasses import dataclass, field
from functools import partial
from itertools import count

import streamlit as st

from fresh.cards import DEFAULT_MODEL
from fresh.data.folders import LabelledPhoto
from fresh.errors import FreshError
from fresh.foods import FOODS
from fresh.grades import FRESH, GRADES
from fresh.photos.crops import Crop
from fresh.photos.intake import Photo
from fresh.photos.pixels import to_jpeg
from fresh.store.models import damaged_models, taught_cards
from fresh.teaching.reference import LEAST_PHOTOS, teach_reference
from fresh.ui.access import how_to_get_in, trusted
from fresh.ui.changes import showing
from fresh.ui.state import Answers
from fresh.ui.visit import visit
from fresh.verdicts import Check, Verdict

OFFERED = 2  # Foods beside the one that was named.


@dataclass
class _References:
    """The photos gathered so far."""

    jpegs: dict[str, dict[str, bytes]] = field(default_factory=dict)  # By food, then by the photo's checksum.

    def add(self, food: str, photo: Photo) -> None:
        self.jpegs[food] = self.jpegs.get(food, {}) | {photo.checksum: to_jpeg(photo.pixels, 95)}

    def drop(self, food: str) -> None:
        self.jpegs.pop(food, None)


def show_food(result: Check, verdict: Verdict, answers: Answers) -> None:
    if result.model != DEFAULT_MODEL:
        return
    box = tuple(verdict.piece.box) if isinstance(verdict.view, Crop) else None
    food, key = verdict.food, f"{result.photo.checksum}-{box or ''}{verdict.food}"
    correct, is_told = partial(_correct, answers, box), box in answers.foods if box else answers.food
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="food"):
        if food:
            st.markdown(f"{'You said' if is_told else 'Taken for'} **{food}**.", width="content")
            for other in verdict.route.alternatives[:OFFERED]:
                st.button(
                    f"{other.capitalize()}?",
                    f"{key}-{other}",
                    on_click=correct,
                    args=(other,),
                    type="tertiary",
                )
        with st.popover("Other" if food else "It is food", type="tertiary", key=f"other-{key}"):
            st.selectbox(
                "What is it?",
                sorted(FOODS),
                format_func=str.capitalize,
                placeholder="Search the foods",
                width=220,
                **showing(f"food-{key}", None, correct, sorted(FOODS)),
            )


def offer_reference(result: Check, answers: Answers) -> None:
    """Each tap takes the photo on screen, and the third saves the reference."""
    largest = max(result.verdicts, key=lambda each: each.piece.outline.sum())
    food = largest.food
    has_grade = any(each.label for each in result.verdicts if each.food == food)
    if not (food and largest.route.needs_reference) or has_grade:
        return
    if not trusted():
        st.caption(f"{how_to_get_in()} to give it those photos.")
        return
    references = visit().of(_References)
    gathered = references.jpegs.get(food, {})
    if len(gathered) >= LEAST_PHOTOS:
        with st.spinner("Saving the reference"):
            answers.note = _saved(references, food)
        st.rerun()
    if result.photo.checksum in gathered:
        st.success(
            f"That is {len(gathered)} of {LEAST_PHOTOS}. Photograph more fresh {food} in the same place.",
            icon=":material/photo_camera:",
        )
    else:
        st.button(
            f"Use as fresh reference {len(gathered) + 1} of {LEAST_PHOTOS}",
            key=f"reference-{result.photo.checksum}",
            on_click=references.add,
            args=(food, result.photo),
            type="primary",
            icon=":material/add_a_photo:",
            wrap=True,
        )
    if gathered:
        st.button("Start again", on_click=references.drop, args=(food,), type="tertiary")


def _correct(answers: Answers, box: tuple[float, ...] | None, food: str | None) -> None:
    """`box` is that of an item that was named alone."""
    if food and box:
        answers.foods, answers.tapped = answers.foods | {box: food}, box
    elif food:
        answers.food, answers.labels, answers.note = food, {}, ""


def _saved(references: _References, food: str) -> str:
    """It uses no `st`, so a click cannot stop it half-way."""
    jpegs = references.jpegs.pop(food, {}).values()
    photos = [
        LabelledPhoto(f"Photo {number}", GRADES[FRESH], partial(bytes, jpeg))
        for number, jpeg in enumerate(jpegs, 1)
    ]
    taken = {*damaged_models(), *(card.name for card in taught_cards())}
    names = (f"Fresh {food}" + f" {number}" * (number > 1) for number in count(1))
    try:
        report = teach_reference(
            photos, next(name for name in names if name not in taken), food, overwrite=False
        )
    except FreshError as error:
        return str(error)
    return f"Saved as “{report.card.name}”. Fresh now grades {food} against it."
