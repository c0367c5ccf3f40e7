"""Which product is on the scale?"""

from typing import Annotated, TypedDict

from fastapi import APIRouter, File, Query
from pydantic import Field
from starlette.responses import Response

from fresh.access import Right
from fresh.api.forms import PhotoForm
from fresh.api.guard import needs
from fresh.api.replies import described, reply
from fresh.api.tiles import Tile, tiles_of
from fresh.api.turns import TURNS
from fresh.cards import Card
from fresh.catalogue.assortment import served_card
from fresh.catalogue.cards import card
from fresh.errors import FreshError
from fresh.records import Status
from fresh.subjects import PRODUCE
from fresh.teaching.taps import shortlisted

router = APIRouter(tags=["Scale"])
_MODEL = "A model for the scale."


class ShortlistForm(PhotoForm):
    model: str = Field(PRODUCE.default_model, description=_MODEL)


class Shortlist(TypedDict):
    """The likeliest tile is first. There are none for an empty tray, or for what is no produce."""

    model: str
    status: Status
    message: str
    tiles: list[Tile]


@router.post("/shortlists", dependencies=needs(Right.USE_TAUGHT), responses=described(Shortlist))
@TURNS.take()
def shortlist_produce(form: Annotated[ShortlistForm, File()]) -> Response:
    """The tiles to offer, with what confirmations have taught. Send the tapped one to `/confirmations`."""
    result = shortlisted(form.read(), _scale(form.model).name)
    piece, tiles = result.worst.piece, tiles_of(result.card, result.worst.shortlist)
    return reply(Shortlist(model=result.model, status=piece.status, message=piece.doubt, tiles=tiles))


@router.get("/tiles", dependencies=needs(Right.USE_TAUGHT), responses=described(list[Tile]))
def list_tiles(model: Annotated[str, Query(description=_MODEL)] = PRODUCE.default_model) -> Response:
    """Every product of the scale, by title, for a search."""
    served = served_card(_scale(model))
    return reply(sorted(tiles_of(served, served.classes), key=lambda tile: tile["title"]))


def _scale(model: str) -> Card:
    if (found := card(model)).graded:
        raise FreshError(f"{model} grades food. The scale needs a model such as {PRODUCE.default_model}.")
    return found
