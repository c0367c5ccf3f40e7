"""What a model's mistakes cost."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, Request, UploadFile
from pydantic import Field
from starlette.responses import Response

from fresh.access import Right
from fresh.api.forms import Fields, scenario_in
from fresh.api.guard import needs, role_in
from fresh.api.replies import described, reply
from fresh.api.turns import TURNS
from fresh.catalogue.cards import card
from fresh.errors import FreshError
from fresh.evaluation.own_predictions import read_own_predictions
from fresh.reports.summary import price
from fresh.subjects import DEFAULT_SUBJECTS, Task

router = APIRouter(tags=["Costs"])
MODEL = DEFAULT_SUBJECTS[Task.GRADE].default_model


class CostForm(Fields):
    predictions: UploadFile | None = Field(None, description="Your own, as CSV or XLSX.")
    model: str | None = Field(None, description=f"Or a model's stored predictions. Default: `{MODEL}`.")
    set: str | None = Field(None, description="Which of the model's. Default: its first.")
    rule: Literal["lowest-cost", "most-likely"] | None = None
    hand_checks: bool | None = Field(None, description="Whether an item may be left to a person.")
    own_classes: bool = Field(False, description="Price a model's own classes in place of their grades.")
    scenario: UploadFile | None = Field(None, description="Prices and risks, as the Costs page saves them.")
    costs: UploadFile | None = Field(None, description="A cost table, for classes other than the grades.")


@router.post("/costs", dependencies=needs(Right.USE_TAUGHT), responses=described(dict[str, Any]))
@TURNS.take()
def price_predictions(request: Request, form: Annotated[CostForm, File()]) -> Response:
    """What `fresh cost --format json` prints. The store's own figures need a staff key."""
    if form.predictions and (form.model or form.set):
        raise FreshError("Send your own predictions or name a model's, but not both.")
    summary = price(
        read_own_predictions(*_file(form.predictions)) if form.predictions else card(form.model or MODEL),
        scenario_in(form.scenario),
        form.set,
        form.rule,
        form.hand_checks,
        _file(form.costs) if form.costs else None,
        use_store=role_in(request).may(Right.MANAGE),
        own_classes=form.own_classes,
    )
    return reply(summary.as_json())


def _file(upload: UploadFile) -> tuple[str, bytes]:
    return upload.filename or "The file", upload.file.read()
