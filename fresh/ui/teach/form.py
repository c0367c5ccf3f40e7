"""Gathering photos, teaching, and the report."""

from collections import Counter
from functools import partial

import streamlit as st

from fresh.cards import Card
from fresh.catalogue.loading import family_of
from fresh.data.folders import LabelledPhoto, PhotoSet, labelled
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.store.models import taught_cards
from fresh.store.photos import kept_set
from fresh.teaching.teach import Report, known_classes, teach
from fresh.ui.access import offered_cards
from fresh.ui.state import choose_model, current_model
from fresh.ui.text import escape
from fresh.ui.uploads import upload_photos
from fresh.ui.verdict import ready

NEW = ""


def show_form() -> None:
    if report := st.session_state.get("report"):
        _show_report(report)
        return
    bases = {card.name: card for card in offered_cards() if family_of(card).teachable}
    options, current = [*bases, NEW], current_model().name
    photos, plan = st.columns([1.3, 1], gap="medium")
    with plan.container(border=True):
        st.subheader("2. The model", anchor=False)
        choice = st.selectbox(
            "Start from",
            options,
            options.index(current) if current in bases else 0,
            lambda name: bases[name].title if name else "Nothing: a new model, for any food",
            key="base",
        )
        base, rest = bases.get(choice), st.container()
    with photos.container(border=True):
        st.subheader("1. The photos", anchor=False)
        found = _gather(base)
    with rest:
        grades = _map_grades(found, base)
        name = st.text_input("Name of the new model", placeholder="our-counter").strip()
        overwrite = name in [card.name for card in taught_cards()] and st.checkbox(
            "Replace the model of that name"
        )
        if st.button("Teach", type="primary", icon=":material/school:", disabled=not found.photos):
            if base:
                ready(base)
            bar = st.progress(0.0, "Reading the photos")
            show = partial(bar.progress, text="Reading the photos, then validating")
            st.session_state["report"] = teach(found, name, choice or None, grades, overwrite, show)
            st.session_state["added"] = []
            st.rerun()


def _gather(base: Card | None) -> PhotoSet:
    added: list[LabelledPhoto] = st.session_state.setdefault("added", [])
    known = known_classes(base.name if base else None)
    one_class, folders = st.tabs(["A class at a time", "A folder a class"])
    with one_class:
        _add_class(added, [*known, *(photo.label for photo in added)])
    with folders:
        found = labelled(upload_photos("teach").files, known)
        st.caption("Each subfolder names a class, or a `_classes.csv` does. Test folders are only scored.")
    found.photos += added
    if base and (kept := kept_set(base)) and st.toggle(f"Add the {len(kept):,} kept photos", value=True):
        found.photos += kept
    counts = Counter(photo.label for photo in found.photos)
    st.markdown(" ".join(f":gray-badge[{escape(label)} · {count:,}]" for label, count in counts.items()))
    if found.skipped:
        st.warning(
            escape(f"{len(found.skipped):,} will be skipped. {found.skipped[0]}"), icon=":material/warning:"
        )
    if added:
        st.button("Clear the added photos", on_click=added.clear, icon=":material/undo:")
    return found


def _add_class(added: list[LabelledPhoto], known: list[str]) -> None:
    spelling = {name_key(name): name for name in known}
    typed = st.selectbox(
        "Class", spelling.values(), None, placeholder="Choose, or type a new one", accept_new_options=True
    )
    label = spelling.get(name_key(typed or ""), (typed or "").strip())

    def add(key: str) -> None:
        value = st.session_state[key]
        files = value if isinstance(value, list) else [value] * bool(value)
        added.extend(LabelledPhoto(file.name, label, file.getvalue) for file in files)

    # A new key empties the box after each use.
    upload, camera = f"add_{len(added)}", f"shoot_{len(added)}"
    with st.form(f"form_{len(added)}", border=False):
        st.file_uploader("Photos of this class", accept_multiple_files=True, key=upload, disabled=not label)
        st.form_submit_button("Add them", on_click=add, args=(upload,), disabled=not label)
    if st.toggle("Use the camera", disabled=not label) and label:
        st.camera_input("Camera", key=camera, on_change=add, args=(camera,), resolution="1080p")


def _map_grades(found: PhotoSet, base: Card | None) -> dict[str, str]:
    settled = set(map(name_key, known_classes(base.name if base else None)))
    labels = sorted({photo.label for photo in found.photos if name_key(photo.label) not in settled})
    if not labels or not (base.graded if base else st.toggle("The classes are grades of freshness")):
        return {}
    chosen = {label: st.selectbox(f"Grade of {escape(label)}", GRADES, None) for label in labels}
    return {label: grade for label, grade in chosen.items() if grade}


def _show_report(report: Report) -> None:
    with st.container(border=True):
        st.subheader(f":green[:material/check_circle:] {escape(report.card.name)} is ready", anchor=False)
        with st.container(horizontal=True):
            st.metric("Right before", "–" if report.before is None else f"{report.before:.1%}")
            st.metric("Right after", f"{report.after:.1%}")
            st.metric("Photos learned", f"{sum(report.counts.values()):,}")
        st.caption(f"Measured on {report.basis}.")
        for warning in report.warnings:
            st.warning(escape(warning), icon=":material/warning:")
        if report.skipped:
            st.expander(f"Skipped files ({len(report.skipped):,})").text("\n".join(report.skipped))
        with st.container(horizontal=True):
            if st.button("Try it", type="primary", icon=":material/photo_camera:"):
                choose_model(report.card)
                st.switch_page("pages/check_meat.py" if report.card.graded else "pages/scale.py")
            st.button("Teach another", on_click=st.session_state.pop, args=("report",))
