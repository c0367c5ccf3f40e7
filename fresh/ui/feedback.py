"""After a result: the right page for a photo that came to the wrong one, and saving the user's answer."""

import streamlit as st

from fresh.answers import answer_to, store_answer
from fresh.catalogue.cards import card
from fresh.catalogue.loading import finder_of
from fresh.errors import FreshError
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.access import trusted
from fresh.ui.changes import remembered, setting
from fresh.ui.items.view import number_of
from fresh.ui.state import Answers, hold_photo
from fresh.ui.store.places import offer_teaching
from fresh.ui.text import escape, title_of
from fresh.verdicts import Check, Verdict

KEEP_HELP = "Only the picture is kept, without camera data. You can delete it under Store → Teaching."
_WAYS_OUT = {Task.GRADE: ("check", "check it"), Task.SHORTLIST: ("scale", "open the scale")}
SAVE_HELP = "Saves the result and your answer, without the photo."


def offer_way_out(result: Check) -> None:
    photo, piece = result.photo, result.worst.piece
    doubted = piece.status == "unfamiliar" or piece.hold
    if (
        doubted
        and (result.worst.label or result.route.food)
        and not (piece.vouched or result.route.needs_reference)
    ):
        offer_teaching(result.card.name)
    if piece.status != "refused":
        return
    task = Task.SHORTLIST if result.card.graded else Task.GRADE
    subject, (page, invitation) = DEFAULT_SUBJECTS[task], _WAYS_OUT[task]
    if not finder_of(card(subject.default_model)).find(photo).found:
        return
    label = f"This looks like {subject.title.lower()}: {invitation}"
    if st.button(label, type="primary", icon=":material/arrow_forward:"):
        hold_photo(task, photo)
        st.switch_page(f"pages/{page}.py")


def saving_choices() -> None:
    """Both are off until the user turns them on."""
    if trusted():
        st.toggle("Keep the photo for teaching", help=KEEP_HELP, **remembered("keep_photos"))
        st.toggle("Save the check for monitoring", help=SAVE_HELP, **remembered("save_checks"))


def take_answer(result: Check, verdict: Verdict, answers: Answers, label: str, sure: bool = False) -> None:
    """The user says that this piece is of this class. It uses no `st`, and doing it twice does no harm."""
    box = tuple(verdict.piece.box)
    answers.labels[box], answers.to_keep = label, None
    answers.note = ""
    if not trusted():
        return
    if setting("keep_photos") and not (verdict.label or sure):
        answers.to_keep = box
    keep = setting("keep_photos") and answers.to_keep is None
    try:
        stored = store_answer(result, verdict, label, setting("save_checks"), keep)
    except FreshError as error:
        answers.note = f"Your answer was not saved. {error}"
    else:
        notes = {
            "Saved for monitoring.": stored.saved,
            f"Kept as {title_of(label)}.": stored.kept,
            "The scale learns from it.": stored.teaches,
        }
        answers.note = " ".join(note for note, happened in notes.items() if happened)


def show_saving(result: Check, answers: Answers) -> None:
    """What became of the last answer, and the question before a photo with no result is kept."""
    if answers.note:
        st.caption(f":material/save: {escape(answers.note)}")
    for verdict in result.verdicts:
        label = answer_to(verdict, answers.labels)
        if label and answers.to_keep == tuple(verdict.piece.box):
            question = (
                f"Fresh could not judge this photo, so it may teach the wrong thing. Keep it as {label}?"
            )
            st.warning(escape(question), icon=":material/help:")
            with st.container(horizontal=True):
                st.button(
                    "Keep it anyway", on_click=take_answer, args=(result, verdict, answers, label, True)
                )
                st.button("Do not keep it", on_click=setattr, args=(answers, "to_keep", None))
            return


def ask_for_grade(result: Check, verdict: Verdict, answers: Answers) -> None:
    if not trusted():
        return
    # A new key closes it after an answer, which it would cover.
    key = f"confirm-{result.photo.checksum}-{hash(tuple(answers.labels.items()))}"
    with st.popover("Confirm or correct", icon=":material/rule:", key=key):
        saving_choices()
        number = number_of(result, verdict)
        st.markdown(f"**What is {f'item {number}' if number else 'it'} really?**")
        with st.container(horizontal=True, key="answers"):
            for name in verdict.card.classes:
                st.button(
                    escape(name),
                    key=f"answer-{result.photo.checksum}-{verdict.piece.box}-{name}",
                    icon=":material/check:" if name == answer_to(verdict, answers.labels) else None,
                    on_click=take_answer,
                    args=(result, verdict, answers, name),
                )
