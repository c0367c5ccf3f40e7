"""A photo in, a grade and an action out. Pages, commands and other programs all call this."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage

from fresh.costs.live import STRICTNESS, Decision, live_action
from fresh.costs.scenario import Scenario
from fresh.explain.engine import sharpen
from fresh.explain.summary import share_on_food
from fresh.grades import FRESH, SPOILED
from fresh.models.base import Model, Piece, Reading
from fresh.models.catalogue import DEFAULT_MODEL, Card
from fresh.models.loading import load_model
from fresh.photos.intake import Photo, PhotoError, read_file, read_photo
from fresh.workers import two_at_a_time

DEFAULT_SCENARIO = Scenario()
MOST_TILES = 8
Source = tuple[str, Callable[[], bytes]]  # A name, and what reads the file.


@dataclass(frozen=True, eq=False)
class Verdict:
    """What to do with one piece."""

    piece: Piece
    probabilities: dict[str, float]
    decision: Decision
    grade_chances: np.ndarray | None  # Of GRADES, from a model that grades.

    @property
    def leaning(self) -> str:
        """The likeliest class. A tie takes the worse."""
        return max(reversed(self.probabilities), key=self.probabilities.__getitem__)

    @property
    def shortlist(self) -> list[str]:
        """The classes to offer, likeliest first: fewer when the model is sure, and most when it is lost."""
        ranked = sorted(self.probabilities, key=lambda name: -self.probabilities[name])[:MOST_TILES]
        if self.piece.status != "ok":
            return ranked if self.piece.status == "unfamiliar" else []
        return ranked[:1] + [
            name for name in ranked[1:] if self.probabilities[name] >= self.piece.least_shown
        ]

    def record(self) -> dict[str, Any]:
        refused = self.piece.status == "refused"
        return {
            "status": self.piece.status,
            "label": None if refused else self.leaning,
            "probabilities": None if refused else self.probabilities,
            "action": self.decision.action,
            "price": self.decision.price,
            "message": self.piece.doubt or self.decision.reason,
        }


@dataclass(frozen=True, eq=False)
class Check:
    photo: Photo
    card: Card
    scenario: Scenario
    reading: Reading
    verdicts: list[Verdict]  # One a piece, from left to right.

    @property
    def worst(self) -> Verdict:
        """The piece that decides the photo."""
        return max(self.verdicts, key=_severity) if self.several else self.verdicts[0]

    @property
    def several(self) -> bool:
        return len(self.verdicts) > 1 and self.verdicts[0].piece.status != "refused"

    def record(self) -> dict[str, Any]:
        record = {"file": self.photo.name, "model": self.card.name, **self.worst.record()}
        if self.several:
            record["pieces"] = [{**one.record(), "box": _box(one.piece.outline)} for one in self.verdicts]
        if self.worst.piece.rot is not None and record["label"]:
            record["rot_share"] = self.worst.piece.rot_share
        return record if self.card.graded else record | {"shortlist": self.worst.shortlist}

    def background_share(self) -> float:
        """Of the evidence for the likeliest class, by a first draft of the explanation."""
        evidence = next(sharpen(self.worst.piece.game)).of(self.card.classes, self.worst.leaning)
        return 1 - share_on_food(self.reading.food, evidence)


@dataclass(frozen=True)
class Unreadable:
    file: str
    model: str
    message: str

    def record(self) -> dict[str, Any]:
        nothing = dict.fromkeys(["label", "probabilities", "action", "price"])
        return {"file": self.file, "model": self.model, "status": "error", **nothing, "message": self.message}


def check(photo: Photo, model: str = DEFAULT_MODEL, scenario: Scenario = DEFAULT_SCENARIO) -> Check:
    loaded = load_model(model)
    return decide(photo, loaded.card, _read(photo, loaded), scenario)


def decide(photo: Photo, card: Card, reading: Reading, scenario: Scenario = DEFAULT_SCENARIO) -> Check:
    return Check(
        photo, card, scenario, reading, [_verdict(piece, card, scenario) for piece in reading.pieces]
    )


def check_each(
    sources: Iterable[Source], model: str = DEFAULT_MODEL, scenario: Scenario = DEFAULT_SCENARIO
) -> Iterator[Check | Unreadable]:
    """In order, with only a few photos in memory at a time. A bad file never stops the rest."""
    loaded = load_model(model)

    def one(source: Source) -> Check | Unreadable:
        name, read = source
        try:
            photo = read_photo(read(), name)
        except PhotoError as error:
            return Unreadable(name, model, str(error))
        return decide(photo, loaded.card, loaded.read(photo), scenario)

    return two_at_a_time(one, sources)


def check_files(
    files: Iterable[str | Path], model: str = DEFAULT_MODEL, scenario: Scenario = DEFAULT_SCENARIO
) -> Iterator[dict[str, Any]]:
    """A record a file. An unreadable file gets the status `error`."""
    return (result.record() for result in check_each(file_sources(files), model, scenario))


def file_sources(files: Iterable[str | Path]) -> Iterator[Source]:
    return ((str(file), partial(read_file, file)) for file in files)


@lru_cache(maxsize=32)
def _read(photo: Photo, model: Model) -> Reading:
    return model.read(photo)


def _verdict(piece: Piece, card: Card, scenario: Scenario) -> Verdict:
    probabilities = dict(zip(card.classes, piece.probabilities.tolist(), strict=True))
    if not card.graded:
        return Verdict(piece, probabilities, Decision(None, None, ""), None)
    chances = piece.probabilities @ card.grade_matrix
    decision = live_action(chances, piece.status, scenario)
    if piece.hold and decision.action != "discard":
        decision = Decision("inspect", None, piece.hold)
    return Verdict(piece, probabilities, decision, chances)


def _severity(verdict: Verdict) -> tuple[int, bool, float]:
    action, chances = verdict.decision.action, verdict.grade_chances
    assert action and chances is not None
    return STRICTNESS.index(action), bool(chances.argmax() == SPOILED), chances[SPOILED] - chances[FRESH]


def _box(outline: np.ndarray) -> list[float]:
    """Left, top, right and bottom, as shares of the upright photo."""
    rows, columns = ndimage.find_objects(outline.view(np.uint8))[0]
    height, width = outline.shape
    edges = (columns.start / width, rows.start / height, columns.stop / width, rows.stop / height)
    return [round(edge, 3) for edge in edges]
