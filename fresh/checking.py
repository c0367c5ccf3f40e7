"""A photo in, a grade and an action out. Pages, commands and other programs all call this."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from scipy import ndimage

from fresh.costs.live import STRICTNESS, Decision, live_action
from fresh.costs.scenario import Scenario
from fresh.grades import FRESH, SPOILED
from fresh.models.base import Model, Piece, Reading
from fresh.models.catalogue import DEFAULT_MODEL, Card
from fresh.models.loading import load_model
from fresh.photos.intake import Photo, PhotoError, open_photo

DEFAULT_SCENARIO = Scenario()


@dataclass(frozen=True, eq=False)
class Verdict:
    """What to do with one piece."""

    piece: Piece
    probabilities: dict[str, float]
    decision: Decision

    @property
    def leaning(self) -> str:
        """The likeliest class. A tie takes the worse."""
        return max(reversed(self.probabilities), key=self.probabilities.__getitem__)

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
        return max(self.verdicts, key=_severity)

    def record(self) -> dict[str, Any]:
        record = {"file": self.photo.name, "model": self.card.name, **self.worst.record()}
        if len(self.verdicts) > 1:
            record["pieces"] = [{**one.record(), "box": _box(one.piece.outline)} for one in self.verdicts]
        return record


def check(photo: Photo, model: str = DEFAULT_MODEL, scenario: Scenario = DEFAULT_SCENARIO) -> Check:
    loaded = load_model(model)
    return decide(photo, loaded.card, _read(photo, loaded), scenario)


def decide(photo: Photo, card: Card, reading: Reading, scenario: Scenario = DEFAULT_SCENARIO) -> Check:
    verdicts = [
        Verdict(
            piece,
            dict(zip(card.classes, piece.probabilities.tolist(), strict=True)),
            live_action(piece.probabilities, piece.status, scenario),
        )
        for piece in reading.pieces
    ]
    return Check(photo, card, scenario, reading, verdicts)


def check_files(
    files: Iterable[Path], model: str = DEFAULT_MODEL, scenario: Scenario = DEFAULT_SCENARIO
) -> Iterator[dict[str, Any]]:
    """A record a file, in order. An unreadable file gets the status `error`, and the rest go on."""
    load_model(model)  # An unknown name is an error even when there are no files.

    def record(file: Path) -> dict[str, Any]:
        try:
            return check(open_photo(file), model, scenario).record()
        except PhotoError as error:
            nothing = dict.fromkeys(["label", "probabilities", "action", "price"])
            return {"file": str(file), "model": model, "status": "error", **nothing, "message": str(error)}

    with ThreadPoolExecutor(2) as pool:  # One decodes and cuts while the other runs the network.
        yield from pool.map(record, files)


@lru_cache(maxsize=32)
def _read(photo: Photo, model: Model) -> Reading:
    return model.read(photo)


def _severity(verdict: Verdict) -> tuple[int, bool, float]:
    action, chances = verdict.decision.action, verdict.piece.probabilities
    strictness = STRICTNESS.index(action) if action else -1
    return strictness, verdict.leaning == "spoiled", chances[SPOILED] - chances[FRESH]


def _box(outline: np.ndarray) -> list[float]:
    """Left, top, right and bottom, as shares of the upright photo."""
    rows, columns = ndimage.find_objects(outline.view(np.uint8))[0]
    height, width = outline.shape
    edges = (columns.start / width, rows.start / height, columns.stop / width, rows.stop / height)
    return [round(edge, 3) for edge in edges]
