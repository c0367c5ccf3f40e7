"""A photo in, a grade and an action out. Pages, commands and other programs all call this."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.loading import load_model
from fresh.costs.live import STRICTNESS, Decision, live_action
from fresh.costs.scenario import Scenario, Scenarios, default_scenario
from fresh.explain.engine import sharpen
from fresh.explain.summary import share_on_food
from fresh.grades import FRESH, SPOILED
from fresh.models.base import Model, Piece, Prediction
from fresh.photos.intake import Photo, PhotoError, out_of_memory, read_file, read_photo
from fresh.photos.pixels import has_colour
from fresh.records import Answer, Record
from fresh.workers import two_at_a_time

MOST_TILES = 8
NO_COLOUR = "This photo has no colour, and colour is what Fresh goes by. Take it again, in colour."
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
    def label(self) -> str | None:
        """The leaning, unless the photo was refused or there is no evidence for one."""
        return None if self.piece.status == "refused" or self.piece.abstains else self.leaning

    @property
    def shortlist(self) -> list[str]:
        """The classes to offer, likeliest first: fewer when the model is sure, and most when it is lost."""
        ranked = sorted(self.probabilities, key=lambda name: -self.probabilities[name])[:MOST_TILES]
        if self.piece.status != "ok":
            return ranked if self.label else []
        return ranked[:1] + [
            name for name in ranked[1:] if self.probabilities[name] >= self.piece.least_shown
        ]

    def record(self) -> Answer:
        return {
            "status": self.piece.status,
            "label": self.label,
            "probabilities": self.probabilities if self.label else None,
            "action": self.decision.action,
            "price": self.decision.price,
            "message": self.piece.doubt
            or (self.piece.hold if self.decision.action == "inspect" else "")
            or self.decision.reason,
        }


@dataclass(frozen=True, eq=False)
class Check:
    photo: Photo
    card: Card
    scenario: Scenario
    prediction: Prediction
    verdicts: list[Verdict]  # One a piece, from left to right.

    @property
    def worst(self) -> Verdict:
        """The piece that decides the photo."""
        return max(self.verdicts, key=_severity) if self.several else self.verdicts[0]

    @property
    def several(self) -> bool:
        return len(self.verdicts) > 1 and self.verdicts[0].piece.status != "refused"

    def record(self) -> Record:
        record: Record = {"file": self.photo.name, "model": self.card.name, **self.worst.record()}
        if self.several:
            record["pieces"] = [{**one.record(), "box": one.piece.box} for one in self.verdicts]
        if (rot_share := self.worst.piece.rot_share) is not None and record["label"]:
            record["rot_share"] = rot_share
        if not self.card.graded:
            record["shortlist"] = self.worst.shortlist
        return record

    def background_share(self) -> float:
        """Of the evidence for the likeliest class, by a first draft of the explanation."""
        evidence = next(sharpen(self.worst.piece.game)).of(self.card.classes, self.worst.leaning)
        return 1 - share_on_food(self.prediction.food_mask, evidence)


@dataclass(frozen=True)
class Unreadable:
    file: str
    model: str
    message: str

    def record(self) -> Record:
        return Record(
            file=self.file,
            model=self.model,
            status="error",
            label=None,
            probabilities=None,
            action=None,
            price=None,
            message=self.message,
        )


def check(photo: Photo, model: str = DEFAULT_MODEL, scenario: Scenarios = default_scenario) -> Check:
    loaded = load_model(model)
    return decide(photo, loaded.card, _predict(photo, loaded), scenario)


def decide(photo: Photo, card: Card, prediction: Prediction, scenario: Scenarios = default_scenario) -> Check:
    if not has_colour(photo.pixels):
        prediction = replace(prediction, pieces=[_without_colour(piece) for piece in prediction.pieces])
    if not isinstance(scenario, Scenario):
        scenario = scenario(card.about)
    return Check(
        photo, card, scenario, prediction, [_verdict(piece, card, scenario) for piece in prediction.pieces]
    )


def check_each(
    sources: Iterable[Source], model: str = DEFAULT_MODEL, scenario: Scenarios = default_scenario
) -> Iterator[Check | Unreadable]:
    """In order, with only a few photos in memory at a time. A bad file never stops the rest."""
    loaded = load_model(model)

    def one(source: Source) -> Check | Unreadable:
        name, read = source
        try:
            photo = read_photo(read(), name)
            return decide(photo, loaded.card, loaded.predict(photo), scenario)
        except PhotoError as error:
            return Unreadable(name, model, str(error))
        except MemoryError:
            return Unreadable(name, model, str(out_of_memory(name)))

    return two_at_a_time(one, sources)


def check_files(
    files: Iterable[str | Path], model: str = DEFAULT_MODEL, scenario: Scenarios = default_scenario
) -> Iterator[Record]:
    """A record a file. An unreadable file gets the status `error`."""
    return (result.record() for result in check_each(file_sources(files), model, scenario))


def file_sources(files: Iterable[str | Path]) -> Iterator[Source]:
    return ((str(file), partial(read_file, file)) for file in files)


@lru_cache(maxsize=32)
def _predict(photo: Photo, model: Model) -> Prediction:
    return model.predict(photo)


def _without_colour(piece: Piece) -> Piece:
    return replace(piece, doubt=NO_COLOUR) if piece.status == "refused" else piece.without_evidence(NO_COLOUR)


def _verdict(piece: Piece, card: Card, scenario: Scenario) -> Verdict:
    probabilities = dict(zip(card.classes, piece.probabilities.tolist(), strict=True))
    if not card.graded:
        return Verdict(piece, probabilities, Decision(None, None, ""), None)
    chances = piece.probabilities @ card.grade_matrix
    return Verdict(piece, probabilities, live_action(chances, piece.standing, scenario, card.about), chances)


def _severity(verdict: Verdict) -> tuple[int, bool, float]:
    action, chances = verdict.decision.action, verdict.grade_chances
    assert action and chances is not None
    return STRICTNESS.index(action), bool(chances.argmax() == SPOILED), chances[SPOILED] - chances[FRESH]
