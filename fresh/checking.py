"""A photo in, a grade and an action out. Pages, commands and other programs all call this."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date as Day
from functools import partial
from pathlib import Path
from typing import Literal

import numpy as np

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.assortment import served
from fresh.catalogue.loading import load_model
from fresh.costs.dates import strictness
from fresh.costs.live import Decision, live_action
from fresh.costs.scenario import Scenario, Scenarios, default_scenario
from fresh.errors import FreshError
from fresh.explain.engine import sharpen
from fresh.explain.summary import share_on_food
from fresh.foods import known_food
from fresh.grades import FRESH, GRADES, SPOILED
from fresh.models.base import Model, Piece, Prediction
from fresh.packs import Pack, Scan, ToldDates, scan, shows_food
from fresh.photos.intake import Photo, PhotoError, out_of_memory, read_file, read_photo
from fresh.photos.pixels import has_colour
from fresh.records import Answer, Record
from fresh.routing import Route, by_name, route
from fresh.store.database import StoreError
from fresh.store.models import taught_cards
from fresh.store.products import Product
from fresh.workers import two_at_a_time

MOST_TILES = 8
NO_COLOUR = "This photo has no colour, and colour is what Fresh goes by. Take it again, in colour."
Source = tuple[str, Callable[[], bytes]]  # A name, and what reads the file.


@dataclass(frozen=True, eq=False)
class Verdict:
    """What to do with one piece."""

    piece: Piece
    probabilities: dict[str, float]
    decision: Decision  # By its look and its date together.
    grade_chances: np.ndarray | None  # Of GRADES, from a model that grades.
    scenario: Scenario  # At its product's price.
    look: Decision  # By its look alone.
    pack: Pack

    @property
    def decided_by(self) -> Literal["look", "date"] | None:
        dated = self.pack.dated
        if dated and dated.decided and self.decision is dated.decision:
            return "date"
        return "look" if self.decision.action else None

    @property
    def message(self) -> str:
        """Why it got its action."""
        if self.decided_by == "date":
            return self.decision.reason
        held = self.piece.hold if self.decision.action == "inspect" else ""
        dated = self.pack.dated
        note = dated.note if dated and (dated.asks or not dated.pack_date.unplaced) else ""
        return f"{self.piece.doubt or held or self.decision.reason} {note}".strip()

    @property
    def leaning(self) -> str:
        return _likeliest(self.probabilities)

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

    def record(self, in_grades: bool = False) -> Answer:
        """`in_grades` gives the three grades in place of a taught model's own classes."""
        chances = self.probabilities
        if in_grades and self.grade_chances is not None:
            chances = dict(zip(GRADES, self.grade_chances.tolist(), strict=True))
        return {
            "status": self.piece.status,
            "label": self.label and _likeliest(chances),
            "probabilities": chances if self.label else None,
            "action": self.decision.action,
            "price": self.decision.price,
            "message": self.message,
            "decided_by": self.decided_by,
            **self.pack.record(),
        }


@dataclass(frozen=True, eq=False)
class Check:
    photo: Photo
    model: str  # The name that was asked for.
    route: Route
    scenario: Scenario
    verdicts: list[Verdict]  # One a piece, from left to right.
    today: Day | None = None  # What dates were judged against.

    @property
    def card(self) -> Card:
        """Of the model that answered."""
        return self.route.card

    @property
    def prediction(self) -> Prediction:
        return self.route.prediction

    @property
    def worst(self) -> Verdict:
        """The piece that decides the photo."""
        if self.several:
            return max(self.verdicts, key=_severity)
        return max(self.verdicts, key=lambda verdict: strictness(verdict.decision))  # A date needs no grade.

    @property
    def is_monitored(self) -> bool:
        """Monitor follows the model that answered, so not a photo that `auto` had no model for."""
        return self.card.name != DEFAULT_MODEL

    @property
    def several(self) -> bool:
        return len(self.verdicts) > 1 and self.verdicts[0].piece.status != "refused"

    def record(self) -> Record:
        routed = self.model != self.card.name
        record: Record = {
            "file": self.photo.name,
            "model": self.model,
            **self.worst.record(in_grades=routed),
            "food": self.route.food,
        }
        if routed and record["label"]:
            record["graded_by"] = self.card.name
        if self.several:
            record["pieces"] = [
                {**one.record(in_grades=routed), "box": one.piece.box} for one in self.verdicts
            ]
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
            food=None,
            status="error",
            label=None,
            probabilities=None,
            action=None,
            price=None,
            message=self.message,
            decided_by=None,
            **Pack().record(),
        )


def check(
    photo: Photo,
    model: str = DEFAULT_MODEL,
    scenario: Scenarios = default_scenario,
    food: str | None = None,
    use_taught: bool = True,
    *,
    today: Day | None = None,
    product: Product | None = None,
    date: ToldDates = None,
) -> Check:
    """`food`, `product` and `date` correct what Fresh takes them for.

    `use_taught` allows the store's own models and products. `today` defaults to the day on the store's clock.
    """
    return _checker(model, scenario, food, use_taught, today, product, date)(photo)


def decide(photo: Photo, card: Card, prediction: Prediction, scenario: Scenarios = default_scenario) -> Check:
    """By the look alone."""
    return _decided(photo, card.name, Route(card, prediction), scenario)


def check_each(
    sources: Iterable[Source],
    model: str = DEFAULT_MODEL,
    scenario: Scenarios = default_scenario,
    food: str | None = None,
    use_taught: bool = True,
    *,
    today: Day | None = None,
    product: Product | None = None,
) -> Iterator[Check | Unreadable]:
    """In order, with only a few photos in memory at a time. A bad file never stops the rest."""
    checked = _checker(model, scenario, food, use_taught, today, product)

    def one(source: Source) -> Check | Unreadable:
        name, read = source
        try:
            photo = read_photo(read(), name)
        except PhotoError as error:
            return Unreadable(name, model, str(error))
        except MemoryError:
            return Unreadable(name, model, str(out_of_memory(name)))
        return checked(photo)

    return two_at_a_time(one, sources)


def check_files(
    files: Iterable[str | Path],
    model: str = DEFAULT_MODEL,
    scenario: Scenarios = default_scenario,
    *,
    today: Day | None = None,
) -> Iterator[Record]:
    """A record a file. An unreadable file gets the status `error`."""
    return (result.record() for result in check_each(file_sources(files), model, scenario, today=today))


def file_sources(files: Iterable[str | Path]) -> Iterator[Source]:
    return ((str(file), partial(read_file, file)) for file in files)


def _checker(
    model: str,
    scenario: Scenarios,
    food: str | None,
    use_taught: bool,
    today: Day | None,
    product: Product | None,
    date: ToldDates = None,
) -> Callable[[Photo], Check]:
    if model == DEFAULT_MODEL:
        taught: list[Card] = []
        with suppress(StoreError):  # The shipped models need no store.
            taught = taught_cards() if use_taught else []
        answer = partial(_by_auto, taught=taught, food=food and known_food(food))
    elif food:
        raise FreshError(f"Only {DEFAULT_MODEL} takes the name of a food. Leave out the food or the model.")
    else:
        answer = partial(_by_name, model=served(load_model(model)) if use_taught else load_model(model))

    def one(photo: Photo) -> Check:
        labels = scan(photo, today, product, date, use_list=use_taught)
        return _decided(photo, model, answer(labels), scenario, labels, may_be_closed=not food)

    return one


def _by_name(labels: Scan, model: Model) -> Route:
    return by_name(labels.photo, model)


def _by_auto(labels: Scan, taught: list[Card], food: str | None) -> Route:
    """A product of the store's list names its food, and may name the model that grades it."""
    photo, product = labels.photo, labels.product
    if food or not product or not (product.food or product.model) or not shows_food(photo):
        return route(photo, taught, food)
    own = next((card for card in taught if card.name == product.model and card.graded), None)
    if own is None:
        return route(photo, taught, product.food)
    if not own.foods:
        return replace(by_name(photo, load_model(own.name)), food=product.food)
    return route(photo, [own], product.food or own.foods[0])


def _decided(
    photo: Photo,
    model: str,
    answer: Route,
    scenario: Scenarios,
    labels: Scan | None = None,
    may_be_closed: bool = False,
) -> Check:
    card, pieces = answer.card, answer.prediction.pieces
    if not has_colour(photo.pixels):
        pieces = list(map(_without_colour, pieces))
        answer = replace(answer, prediction=replace(answer.prediction, pieces=pieces), needs_reference=False)
    if not isinstance(scenario, Scenario):
        scenario = scenario(card.about)
    foods = [answer.food] * len(pieces)
    packs = labels.packs(pieces, foods, may_be_closed and card.graded) if labels else [Pack()] * len(pieces)
    verdicts = [_verdict(piece, card, scenario, pack) for piece, pack in zip(pieces, packs, strict=True)]
    return Check(photo, model, answer, scenario, verdicts, labels.today if labels else None)


def _without_colour(piece: Piece) -> Piece:
    return replace(piece, doubt=NO_COLOUR) if piece.status == "refused" else piece.without_evidence(NO_COLOUR)


def _likeliest(chances: dict[str, float]) -> str:
    """A tie takes the worse."""
    return max(reversed(chances), key=chances.__getitem__)


def _verdict(piece: Piece, card: Card, scenario: Scenario, pack: Pack) -> Verdict:
    probabilities = dict(zip(card.classes, piece.probabilities.tolist(), strict=True))
    scenario, chances, look = pack.priced(scenario), None, Decision(None, None, "")
    if card.graded:
        chances = piece.probabilities @ card.grade_matrix
        look = live_action(chances, piece.standing, scenario, card.about)
    pack = pack.judged(look, scenario)
    decision = pack.dated.decision if pack.dated else look
    return Verdict(piece, probabilities, decision, chances, scenario, look, pack)


def _severity(verdict: Verdict) -> tuple[int, bool, float]:
    chances = verdict.grade_chances
    assert chances is not None
    return (
        strictness(verdict.decision)[0],
        bool(chances.argmax() == SPOILED),
        chances[SPOILED] - chances[FRESH],
    )
