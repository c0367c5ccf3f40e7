"""Checking a photo, explaining the answer, and taking a person's own."""

from typing import Annotated, TypedDict

from fastapi import APIRouter, File, Request
from pydantic import Field
from starlette.responses import Response

from fresh.access import Right, visible_cards
from fresh.answers import corrected, store_answer
from fresh.api.forms import CheckForm, PieceForm
from fresh.api.guard import needs, role_in
from fresh.api.replies import described, reply
from fresh.api.retries import Once
from fresh.api.turns import TURNS
from fresh.errors import FreshError
from fresh.explain.engine import explain
from fresh.explain.overlays import Canvas
from fresh.explain.summary import Summary, summarise
from fresh.photos.pixels import to_jpeg
from fresh.records import Record
from fresh.shelf import saved_check
from fresh.store.checks import save_checks
from fresh.subjects import Task
from fresh.verdicts import Check

router = APIRouter(tags=["Checks"])


class SavableForm(CheckForm):
    save: bool = Field(False, description="Save the result, without the photo, for monitoring.")


class ExplanationForm(PieceForm):
    label: str | None = Field(None, description="The class to explain. Default: the likeliest.")


class ConfirmationForm(PieceForm):
    label: str = Field(description="What it really is: a grade, or a product of the scale.")
    save: bool = Field(
        True, description="Save the result and this answer, without the photo, for monitoring."
    )
    keep: bool = Field(False, description="Keep the photo's pixels for teaching.")


class Why(TypedDict):
    """`lime` and `shap` have a value in log-odds for each number in `segments`. Pictures are JPEG."""

    record: Record
    label: str
    summary: Summary
    base: float
    value: float
    lime: list[float]
    shap: list[float]
    segments: list[list[int]]
    lime_picture: bytes
    shap_picture: bytes


class Confirmation(TypedDict):
    """The record's action is the stricter of the model's and the person's."""

    record: Record
    label: str
    saved: bool
    kept: bool
    teaches: bool


class ModelEntry(TypedDict):
    name: str
    title: str
    summary: str
    task: Task
    classes: list[str]


@router.post("/checks", dependencies=needs(Right.CONFIRM), responses=described(Record))
def check_photo(form: Annotated[SavableForm, File()], once: Once) -> Response:
    """The record that `fresh predict` prints. Nothing is stored unless you ask."""

    @TURNS.take()
    def work() -> Record:
        result = form.checked()
        if form.save and result.is_monitored:
            save_checks([saved_check(result, explained=False)])
        return result.record()

    return once(work)


@router.post("/explanations", dependencies=needs(Right.USE_TAUGHT), responses=described(Why))
@TURNS.take()
def explain_photo(form: Annotated[ExplanationForm, File()]) -> Response:
    """Which parts of the photo speak for and against a class, by LIME and SHAP."""
    result = form.checked()
    verdict, pixels = form.verdict(result), result.photo.pixels
    if not verdict.label:
        raise FreshError(f"This photo got no answer, so there is nothing to explain. {verdict.piece.doubt}")
    label = _class_of(result.only(verdict), form.label or verdict.label)
    evidence = explain(verdict.piece.game).of(verdict.card.classes, label)
    canvas = Canvas(pixels, evidence.segments)
    return reply(
        Why(
            record=result.record(),
            label=label,
            summary=summarise(pixels, verdict.route.prediction.food_mask, evidence),
            base=evidence.base,
            value=evidence.value,
            lime=evidence.lime.tolist(),
            shap=evidence.shap.tolist(),
            segments=evidence.segments.tolist(),
            lime_picture=to_jpeg(canvas.lime(evidence.lime)),
            shap_picture=to_jpeg(canvas.shap(evidence.shap)),
        )
    )


@router.post("/confirmations", dependencies=needs(Right.CONFIRM), responses=described(Confirmation))
def confirm_photo(form: Annotated[ConfirmationForm, File()], once: Once) -> Response:
    """Confirms or corrects an answer. Send the photo again, since Fresh did not keep it."""

    @TURNS.take()
    def work() -> Confirmation:
        result = form.checked()
        verdict = form.verdict(result)
        label = _class_of(result.only(verdict), form.label)
        stored = store_answer(result, verdict, label, form.save, form.keep)
        return Confirmation(
            record=corrected(result, {tuple(verdict.piece.box): label}).record(),
            label=label,
            saved=stored.saved,
            kept=stored.kept,
            teaches=stored.teaches,
        )

    return once(work)


@router.get("/models", dependencies=needs(Right.CHECK), responses=described(list[ModelEntry]))
def list_models(request: Request) -> Response:
    """Those that `model` can name."""
    return reply(
        [
            ModelEntry(
                name=each.name,
                title=each.title,
                summary=each.summary,
                task=each.about.task,
                classes=each.classes,
            )
            for each in visible_cards(role_in(request))
        ]
    )


def _class_of(result: Check, label: str) -> str:
    own = {grade: name for name, grade in result.card.grades.items() if result.card.name != result.model}
    if (found := own.get(label, label)) not in result.card.classes:
        raise FreshError(f"There is no class {label[:60]!r}. Choose from: {', '.join(result.card.classes)}.")
    return found
