"""Choosing what to teach, and starting it."""

from functools import partial

import streamlit as st

from fresh.cards import Card
from fresh.catalogue.loading import is_teachable
from fresh.catalogue.readiness import download_notice
from fresh.data.folders import PhotoSet
from fresh.errors import FreshError
from fresh.foods import FOODS
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.store.models import check_name, damaged_models, taught_cards
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.teaching.teach import known_classes, teach
from fresh.ui.access import offered_cards
from fresh.ui.store.places import BASE_MODEL
from fresh.ui.teach.draft import Draft, current_draft
from fresh.ui.teach.photos import gather
from fresh.ui.teach.result import show_progress, show_report
from fresh.ui.text import escape
from fresh.ui.upload.inbox import Inboxes
from fresh.ui.visit import visit

NEW = ""


def show_teaching() -> None:
    """The form, then the progress, then the report. After an error, the form again as it was."""
    draft = current_draft()
    if (job := draft.job) and not job.done.is_set():
        show_progress(job, draft.teaching)
    elif job and job.result:
        show_report(job.result, draft)
    else:
        if job:
            st.error(escape(f"{draft.teaching} was not taught. {job.error}"), icon=":material/error:")
        _show_form(draft)


def _show_form(draft: Draft) -> None:
    uploads = draft.uploads
    photos, plan = st.columns([1.3, 1], gap="medium")
    with plan.container(border=True):
        st.subheader("2. The model", anchor=False)
        base, rest = _pick_base(draft), st.container()
    with photos.container(border=True):
        st.subheader("1. The photos", anchor=False)
        st.markdown("Start with ten photos of each grade or product, each of a different piece.")
        found = gather(draft, uploads, base)
    with rest:
        grades = _map_grades(draft, found, base)
        food = _pick_food(draft) if grades or (base and base.graded) else None
        name = st.text_input(
            "Name of the new model", placeholder="our-counter", **draft.choice("teach_name", "")
        ).strip()
        taken = name in [*(card.name for card in taught_cards()), *damaged_models()]
        overwrite = taken and st.checkbox(f"Replace the model {escape(name)}")
        if not _pressed_teach(draft, base, bool(found.photos)):
            return
        try:
            if ungraded := [label for label, grade in grades.items() if not grade]:
                raise FreshError(f"Choose the grade of {ungraded[0]} first.")
            check_name(name, overwrite)
            work = partial(teach, found, name, base.name if base else None, grades, overwrite, food=food)
            draft.start(name, work, list(uploads))
        except FreshError as error:
            st.error(escape(str(error)), icon=":material/error:")
        else:
            st.rerun()


def _pick_base(draft: Draft) -> Card | None:
    bases = {card.name: card for card in offered_cards() if is_teachable(card)}
    options = [*bases, NEW]
    if (asked := st.query_params.pop(BASE_MODEL, None)) in bases and not draft.uploads:
        draft.choices["teach_base"] = asked
    if draft.choices.get("teach_base", NEW) not in options:  # It was deleted.
        draft.choices.pop("teach_base", None)
    choice = st.selectbox(
        "Start from",
        options,
        format_func=lambda name: bases[name].title if name else "Nothing: a new model, for any food",
        **draft.choice("teach_base", DEFAULT_SUBJECTS[Task.GRADE].default_model, options),
    )
    return bases.get(choice)


def _pick_food(draft: Draft) -> str | None:
    return st.selectbox(
        "Food",
        sorted(FOODS),
        format_func=str.capitalize,
        placeholder="Fresh names it",
        help="Check and Round will use the new model for this food.",
        **draft.choice("teach_food", None, sorted(FOODS)),
    )


def _map_grades(draft: Draft, found: PhotoSet, base: Card | None) -> dict[str, str]:
    """Empty for a class whose grade is still to be chosen."""
    settled = set(map(name_key, known_classes(base.name if base else None)))
    learned = {photo.label for photo in found.photos if not photo.held_out}
    if not (labels := sorted(label for label in learned if name_key(label) not in settled)):
        return {}
    question = "The classes are grades of freshness"
    if not (base.graded if base else st.toggle(question, **draft.choice("teach_graded", False))):
        return {}
    return {
        label: st.selectbox(
            f"Grade of {escape(label)}", GRADES, **draft.choice(f"grade_{label}", None, GRADES)
        )
        or ""
        for label in labels
    }


def _pressed_teach(draft: Draft, base: Card | None, has_photos: bool) -> bool:
    if base and (notice := download_notice(base)):
        st.info(escape(notice), icon=":material/download:")
    pressed = st.button("Teach", type="primary", icon=":material/school:", disabled=not has_photos)
    if not draft.is_receiving(visit().of(Inboxes)):
        return pressed
    st.warning("Some files have not arrived yet. Press Teach when they have.", icon=":material/upload:")
    return st.button("Teach without them", disabled=not has_photos)
