"""Adding the user's own ONNX classifier, and scoring it. What is entered outlasts a reload."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from fresh.data.folders import PhotoSet, labelled
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.predictions import OWN_SET
from fresh.runtime.classifier.settling import MOST_BYTES, NORMALISATION_TITLES
from fresh.store.models import check_name, damaged_models, taught_cards
from fresh.subjects import GRADED_SUBJECTS, SUBJECTS, Subject
from fresh.teaching.adding import add_model, plan_model, read_classes, read_told, score_model
from fresh.teaching.jobs import Job, Progress
from fresh.teaching.scoring import Scoring
from fresh.ui.changes import showing
from fresh.ui.state import choose_model
from fresh.ui.teach.photos import show_skipped
from fresh.ui.teach.result import show_progress
from fresh.ui.text import escape
from fresh.ui.upload.box import Look, upload_box
from fresh.ui.upload.inbox import Inboxes, Limits
from fresh.ui.uploads import upload_photos
from fresh.ui.visit import visit

NETWORK_BOX, PHOTO_BOX = "own-network", "own-network-photos"
MOST_MAPPED = 30  # Classes that get a list each to choose their grade from.
FROM_GRAPH = "As the file says"
Work = Callable[[Progress], Scoring]


@dataclass
class _Form:
    choices: dict[str, Any] = field(default_factory=dict)  # By the widget's key.
    job: Job[Scoring] | None = None
    name: str = ""  # Of the job's model.
    failure: str = ""  # It names the file, since an error stays on screen after another file is chosen.

    def choice(
        self, name: str, default: Any = "", options: Mapping[Any, str] | None = None
    ) -> dict[str, Any]:
        key = f"network_{name}"
        value = self.choices.get(key, default)
        return showing(key, value, lambda value: self.choices.update({key: value}), [*(options or ())])

    def select(self, label: str, name: str, options: Mapping[Any, str], default: Any = "") -> Any:
        if self.choices.get(f"network_{name}") not in options:  # A model may have been deleted.
            self.choices.pop(f"network_{name}", None)
        return st.selectbox(
            label, [*options], format_func=options.__getitem__, **self.choice(name, default, options)
        )


def show_own_network() -> None:
    form = visit().of(_Form)
    if (job := form.job) and not job.done.is_set():
        show_progress(job, form.name, "Checking", "Saving")
    elif job and job.result and job.result.card in taught_cards():
        _show_report(form, job.result)
    else:
        if job and job.error:
            st.error(escape(f"{form.failure} {job.error}"), icon=":material/error:")
        _show_form(form)


def _show_form(form: _Form) -> None:
    added = {card.name: card for card in taught_cards() if card.is_added}
    left, right = st.columns([1.3, 1], gap="medium")
    with left.container(border=True):
        st.subheader("1. The network", anchor=False)
        options = {"": "Add a new one"} | {name: f"Score {name}" for name in added}
        stored = added.get(form.select("What to do", "stored", options)) if added else None
        if stored:
            st.markdown(escape(stored.preprocessing))
            classes = stored.classes
        else:
            look = Look("ONNX classifier", f"One .onnx file, up to {MOST_BYTES >> 30} GB", ("onnx",))
            files = upload_box(NETWORK_BOX, Limits(MOST_BYTES, f"{MOST_BYTES >> 30} GB"), look).files
            label, example = "Classes, in the order of its outputs", "fresh, half-fresh, spoiled"
            classes = read_classes(
                st.text_area(label, placeholder=example, height=68, **form.choice("classes"))
            )
            grades, subject = _ask_grades(form, classes)
            with st.expander("How it takes a photo"):
                typed = _ask_settings(form)
    with right.container(border=True):
        st.subheader("2. Photos to score it on", anchor=False)
        st.markdown(
            "Bring photos that it did not learn from, with a folder for each class. Without them, "
            "it puts nothing on sale and is not on Results or Costs. You can also do this later."
        )
        photos = _ask_photos(classes)
    with right.container(border=True):
        try:
            if stored:
                if _pressed("Score it", bool(photos)) and photos:
                    work = partial(score_model, stored.name, photos)
                    _start(form, stored.name, f"{stored.name} was not scored.", work)
                return
            name = st.text_input("Name of the model", placeholder="our-resnet", **form.choice("name")).strip()
            taken = name in [*(card.name for card in taught_cards()), *damaged_models()]
            overwrite = taken and st.checkbox(f"Replace the model {escape(name)}")
            if not _pressed("Add it", bool(files)):
                return
            if ungraded := [label for label, grade in grades.items() if not grade]:
                raise FreshError(f"Choose the grade of {ungraded[0]} first.")
            check_name(name, overwrite)
            network = files[0].data
            plan = partial(plan_model, name, network, classes, read_told(typed), grades, subject)
            failure = f"{files[0].name} was not added."
            _start(
                form, name, failure, lambda progress: add_model(plan(), network, photos, overwrite, progress)
            )
        except FreshError as error:
            st.error(escape(str(error)), icon=":material/error:")


def _ask_grades(form: _Form, classes: list[str]) -> tuple[dict[str, str], Subject | None]:
    """Empty for a class whose grade is still to be chosen."""
    others = [name for name in dict.fromkeys(classes) if name_key(name) not in map(name_key, GRADES)]
    if len(others) > MOST_MAPPED:
        st.caption(f"{len(classes):,} classes. With so many, it names products and gives no grades.")
        return {}, None
    if not classes or (
        others and not st.toggle("The classes are grades of freshness", **form.choice("graded", False))
    ):
        return {}, None
    options, grades = {"": "Choose"} | {grade: grade for grade in GRADES}, {}
    with st.container(horizontal=True):
        for name in others:
            with st.container(width=170):
                grades[name] = form.select(f"Grade of {escape(name)}", f"grade_{name}", options)
    subjects = {each.name: each.title for each in GRADED_SUBJECTS}
    return grades, SUBJECTS[
        form.select("Safety limits and default prices of", "subject", subjects, next(iter(subjects)))
    ]


def _ask_settings(form: _Form) -> dict[str, Any]:
    def text(name: str, label: str, placeholder: str) -> dict[str, str]:
        return {name: st.text_input(label, placeholder=placeholder, **form.choice(name))}

    def select(name: str, label: str, options: dict[str, str]) -> dict[str, str]:
        return {name: form.select(label, name, options, next(iter(options)))}

    st.caption("Match how the network was trained. What the file does not say is taken to be the usual.")
    normalisations = {name: title[0].upper() + title[1:] for name, title in NORMALISATION_TITLES.items()}
    left, right = st.columns(2)
    with left:
        typed: dict[str, Any] = (
            select("normalisation", "Normalisation", {"": f"{FROM_GRAPH}, or ImageNet's"} | normalisations)
            | text("mean", "Or a mean", "0.485, 0.456, 0.406")
            | text("std", "And a standard deviation", "0.229, 0.224, 0.225")
            | select("bgr", "Order of colours", {"": f"{FROM_GRAPH}, or RGB", "rgb": "RGB", "bgr": "BGR"})
            | select(
                "outputs", "Outputs", {"": FROM_GRAPH, "logits": "Logits", "probabilities": "Probabilities"}
            )
        )
    with right:
        typed |= (
            text("size", "Size", f"{FROM_GRAPH}, or 224")
            | text("crop", "Central crop", "The whole photo, or 0.875")
            | select(
                "resample", "Resampling", {name: name.title() for name in ("bilinear", "bicubic", "nearest")}
            )
            | select("layout", "Layout", {"": FROM_GRAPH, "nchw": "NCHW", "nhwc": "NHWC"})
        )
    return typed | {"bgr": {"rgb": False, "bgr": True}.get(typed["bgr"])}


def _ask_photos(classes: list[str]) -> PhotoSet | None:
    upload = upload_photos(PHOTO_BOX, "Folders, or a ZIP of them")
    if not upload.batch.files:
        return None
    try:
        found = labelled(upload.files, classes)
    except FreshError as error:
        st.error(escape(str(error)), icon=":material/error:")
        return PhotoSet()
    st.caption(f"{len(found.photos):,} photos in {len({photo.label for photo in found.photos}):,} classes")
    show_skipped(found.skipped)
    return found


def _pressed(label: str, is_ready: bool) -> bool:
    pressed = st.button(label, type="primary", disabled=not is_ready)
    if pressed and any(visit().of(Inboxes)[box].arriving.stamp for box in (NETWORK_BOX, PHOTO_BOX)):
        raise FreshError(f"Some files have not arrived yet. Press {label} when they have.")
    return pressed


def _start(form: _Form, name: str, failure: str, work: Work) -> None:
    if not form.job or form.job.done.is_set():
        form.job, form.name, form.failure = Job(work), name, failure
    st.rerun()


def _show_report(form: _Form, scoring: Scoring) -> None:
    card, figures = scoring.card, scoring.card.figures.get(OWN_SET)
    with st.container(border=True):
        st.subheader(f":green[:material/check_circle:] {escape(card.name)} is ready", anchor=False)
        if figures:
            with st.container(horizontal=True):
                st.metric("Accuracy", f"{figures['accuracy']:.1%}")
                st.metric("Photos scored", f"{figures['photos']:,}")
        st.caption(escape(card.preprocessing))
        for warning in scoring.warnings:
            st.warning(escape(warning), icon=":material/warning:")
        show_skipped(scoring.skipped)
        with st.container(horizontal=True):
            if st.button("Try it", type="primary", icon=":material/photo_camera:"):
                choose_model(card)
                st.switch_page("pages/check.py" if card.graded else "pages/scale.py")
            if figures and st.button("See its results"):
                st.switch_page("pages/results.py", query_params={"model": card.name})
            st.button("Change something", on_click=setattr, args=(form, "job", None))
            st.button("Done", on_click=partial(_clear, form, visit().of(Inboxes)))


def _clear(form: _Form, inboxes: Inboxes) -> None:
    form.job, form.choices = None, {}
    for box in (NETWORK_BOX, PHOTO_BOX):
        inboxes[box].put(())
