"""The tour's three photos, and checking them ahead of the step that shows them."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from fresh.cards import DEFAULT_MODEL
from fresh.checking import check
from fresh.data.examples import CRATE, OUT_OF_DATE, example
from fresh.explain.engine import explain
from fresh.photos.intake import Photo, read_photo
from fresh.subjects import MEAT

PIECE = "Half-fresh"
TITLES = (CRATE, PIECE, OUT_OF_DATE)

_worker = ThreadPoolExecutor(1)
_warming: dict[str, Future[None]] = {}


@dataclass(frozen=True)
class Scene:
    photo: Photo
    model: str
    credit: str


def scene(title: str) -> Scene:
    found = example(title)
    model, credit = DEFAULT_MODEL, found.credit
    if found.is_drawn and title != CRATE:  # No drawing passes for pork, so `auto` would give it no grade.
        model, credit = MEAT.default_model, f"{credit} Fresh was told that it shows meat."
    return Scene(read_photo(found.data, found.name), model, credit)


def warm(*titles: str) -> None:
    """Fills the models' caches in the background. A failure is left for the step itself to meet and show."""
    for title in titles:
        if title not in _warming or _warming[title].done():
            _warming[title] = _worker.submit(_work_out, title)


def wait_for(title: str) -> None:
    """So that a step does not do the same work a second time."""
    wait([_warming[title]] if title in _warming else [])


def _work_out(title: str) -> None:
    found = scene(title)
    worst = check(found.photo, found.model, use_taught=False).worst
    if worst.label and title != OUT_OF_DATE:
        explain(worst.piece.game).of(worst.card.classes, worst.leaning)
