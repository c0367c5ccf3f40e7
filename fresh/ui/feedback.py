"""After a result: the right page for a photo that came to the wrong one, and saving the user's answer."""

import streamlit as st

from fresh.catalogue.cards import card
from fresh.catalogue.loading import finder_of
from fresh.checking import Check
from fresh.shelf import saved_check
from fresh.store.checks import save_checks
from fresh.store.photos import keep_photo
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.access import trusted
from fresh.ui.state import hold_photo
from fresh.ui.text import escape

KEEP_HELP = "Only its pixels are kept, without EXIF data. The Teach page lists and deletes kept photos."
_WAYS_OUT = {Task.GRADE: ("check_meat", "check it"), Task.SHORTLIST: ("scale", "open the scale")}
SAVE_HELP = "Saves the result and your answer, without the photo."


def offer_way_out(result: Check) -> None:
    photo, status = result.photo, result.worst.piece.status
    if status == "unfamiliar" or result.worst.piece.hold:
        st.page_link("pages/teach.py", label="Teach it your own photos", icon=":material/school:")
    if status != "refused":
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
        st.toggle("Keep the photo for teaching", key="keep_photos", help=KEEP_HELP, persist_state="session")
        st.toggle("Save the check for Monitor", key="save_checks", help=SAVE_HELP, persist_state="session")


def take_answer(result: Check, answer: str) -> None:
    """The user says that the photo shows this class."""
    st.session_state["answered"] = (result.photo.checksum, answer)
    if trusted() and st.session_state.get("save_checks"):
        save_checks([saved_check(result, explained=True, answer=answer)])
    if trusted() and st.session_state.get("keep_photos"):
        keep_photo(result.photo, result.card.name, answer)
        st.toast(f"Kept as {escape(answer)}.", icon=":material/school:")


def answer_of(result: Check) -> str | None:
    checksum, answer = st.session_state.get("answered", ("", None))
    return answer if checksum == result.photo.checksum else None


def ask_for_grade(result: Check) -> None:
    if not trusted():
        return
    with st.popover("Confirm or correct", icon=":material/rule:"):
        saving_choices()
        wanted = st.session_state.get("keep_photos") or st.session_state.get("save_checks")
        st.markdown("**What is it really?**" if wanted else "Turn one on, then say what it really is.")
        with st.container(horizontal=True):
            for name in result.card.classes:
                icon = ":material/check:" if name == answer_of(result) else None
                st.button(
                    escape(name), on_click=take_answer, args=(result, name), icon=icon, disabled=not wanted
                )
