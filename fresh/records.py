"""The record of a checked photo, as the command prints it and the library returns it."""

from typing import Literal, NotRequired, TypedDict

Status = Literal["ok", "unfamiliar", "refused"]
DateKind = Literal["use-by", "best-before"]


class LabelRecord(TypedDict):
    date: str | None
    date_kind: DateKind | None
    code: str | None
    product: str | None


class Answer(LabelRecord):
    status: Status | Literal["error"]
    label: str | None
    probabilities: dict[str, float] | None
    action: str | None
    price: float | None
    message: str
    decided_by: Literal["look", "date"] | None


class PieceRecord(Answer):
    food: str | None
    box: list[float]


class Record(Answer):
    file: str
    model: str
    food: str | None
    graded_by: NotRequired[str]
    instruction: NotRequired[str]
    pieces: NotRequired[list[PieceRecord]]
    unjudged_share: NotRequired[float]
    rot_share: NotRequired[float]
    shortlist: NotRequired[list[str]]
