"""The fields that come with a photo, and the check that they ask for."""

import datetime
from typing import Annotated

from fastapi import Path, UploadFile
from pydantic import BaseModel, BeforeValidator, Field

from fresh.api.metrics import CHECKS
from fresh.cards import DEFAULT_MODEL
from fresh.catalogue.cards import card, scenarios_for
from fresh.checking import check
from fresh.costs.dates import PackDate
from fresh.costs.files import MAX_FILE_BYTES, ScenarioFile, read_scenario_file
from fresh.errors import FreshError
from fresh.packs import listed_product
from fresh.photos.intake import Photo, read_photo
from fresh.records import DateKind
from fresh.verdicts import Check, Verdict

LARGEST_ID = 2**53
Id = Annotated[int, Path(ge=0, le=LARGEST_ID)]
# By itself, Pydantic would take a number for seconds since 1970.
Day = Annotated[datetime.date, BeforeValidator(lambda text: datetime.date.fromisoformat(str(text)))]


class Fields(BaseModel, extra="forbid"):
    """A misspelt field is an error, or its default would pass for the caller's choice."""


class PhotoForm(Fields):
    photo: UploadFile = Field(description="JPEG, HEIC, PNG, WebP, AVIF or TIFF.")

    def read(self) -> Photo:
        return read_photo(self.photo.file.read(), self.photo.filename or "photo")


class CheckForm(PhotoForm):
    model: str = Field(DEFAULT_MODEL, description="One of `GET /models`.")
    food: str | None = Field(None, description="What the photo shows, such as `beef`. Only for `auto`.")
    product: str | None = Field(None, description="A barcode, PLU or name from the product list.")
    date: Day | None = Field(None, description="The date on the pack, in place of what is read.")
    date_kind: DateKind | None = Field(None, description="Of `date`.")
    today: Day | None = Field(None, description="The day that dates are judged against.")
    scenario: UploadFile | None = Field(None, description="Prices and risks, as the Costs page saves them.")

    def checked(self) -> Check:
        if self.date_kind and not self.date:
            raise FreshError("`date_kind` says what `date` is, so send both.")
        result = check(
            self.read(),
            self.model,
            scenarios_for(card(self.model), scenario_in(self.scenario)),
            self.food,
            today=self.today,
            product=listed_product(self.product) if self.product else None,
            date=PackDate.told(self.date, self.date_kind) if self.date else None,
        )
        CHECKS.labels(result.worst.piece.status, result.worst.decision.action or "none").inc()
        return result


class PieceForm(CheckForm):
    piece: int | None = Field(None, ge=0, description="Its place in `pieces`, from 0. Default: the worst.")

    def verdict(self, result: Check) -> Verdict:
        if self.piece is None:
            return result.worst
        if self.piece >= len(result.verdicts):
            raise FreshError(f"The pieces of this photo are numbered 0 to {len(result.verdicts) - 1}.")
        return result.verdicts[self.piece]


def scenario_in(upload: UploadFile | None) -> ScenarioFile | None:
    if upload is None:
        return None
    return read_scenario_file(upload.filename or "scenario", upload.file.read(MAX_FILE_BYTES + 1))
