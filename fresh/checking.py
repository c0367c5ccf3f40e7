"""A photo in, a grade and an action out. Pages, commands and other programs all call this."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date as Day
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

import numpy as np

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.assortment import served
from fresh.catalogue.loading import load_model
from fresh.costs.dates import strictness
from fresh.costs.instruction import instruction
from fresh.costs.live import Decision, live_action
from fresh.costs.scenario import Scenario, Scenarios, default_scenario
from fresh.errors import FreshError
from fresh.explain.engine import sharpen
from fresh.explain.summary import share_on_food
from fresh.foods import FOODS, known_food
from fresh.grades import FRESH, GRADES, SPOILED
from fresh.items import Grader, Item, Watcher, items_of
from fresh.models.base import Model, Piece, Prediction
from fresh.packs import Pack, Scan, ToldDates, scan, shows_food
from fresh.photos.crops import Crop
from fresh.photos.intake import Photo, PhotoError, out_of_memory, read_file, read_photo
from fresh.photos.pixels import has_colour
from fresh.photos.shapes import share_box
from fresh.records import Answer, Record
from fresh.routing import Route, by_name, route
from fresh.store.database import StoreError
from fresh.store.models import taught_cards
from fresh.store.products import Product
from fresh.workers import two_at_a_time

MOST_TILES = 8
NO_COLOUR = "This photo has no colour, and colour is what Fresh goes by. Take it again, in colour."
SAME_PACK = "It is in one pack with a worse piece, which decides for both."
ItemFoods = Mapping[tuple[float, ...], str]  # By the item's box.
Source = tuple[str, Callable[[], bytes]]  # A name, and what reads the file.


@dataclass(frozen=True, eq=False)
class Verdict:
    """What to do with one item."""

    piece: Piece
    view: Photo  # What its model read: the photo, or a close look at a part of it.
    route: Route
    probabilities: dict[str, float]
    decision: Decision  # By its look and its date together.
    grade_chances: np.ndarray | None  # Of GRADES, from a model that grades.
    scenario: Scenario  # At its product's price.
    look: Decision  # By its look alone.
    pack: Pack

    @property
    def card(self) -> Card:
        """Of the model that answered."""
        return self.route.card

    @property
    def food(self) -> str | None:
        return self.route.food

    @property
    def is_monitored(self) -> bool:
        """Monitor follows the model that answered, so not an item that `auto` had no model for."""
        return self.card.name != DEFAULT_MODEL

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
    scenarios: Scenarios
    verdicts: list[Verdict]  # One an item, row by row.
    today: Day | None = None  # What dates were judged against.

    def only(self, verdict: Verdict) -> Check:
        """As if the photo had just this item."""
        return replace(self, verdicts=[verdict])

    # Items may be different foods. These four are the worst item's.
    @property
    def route(self) -> Route:
        return self.worst.route

    @property
    def card(self) -> Card:
        return self.route.card

    @property
    def scenario(self) -> Scenario:
        return _scenario_for(self.card, self.scenarios)

    @property
    def prediction(self) -> Prediction:
        return self.route.prediction

    @cached_property
    def worst(self) -> Verdict:
        """The piece that decides the photo."""
        if self.several:
            return max(self.verdicts, key=_severity)
        return max(self.verdicts, key=lambda verdict: strictness(verdict.decision))  # A date needs no grade.

    @property
    def is_monitored(self) -> bool:
        return self.worst.is_monitored

    @property
    def several(self) -> bool:
        return len(self.verdicts) > 1 and self.verdicts[0].piece.status != "refused"

    @property
    def instruction(self) -> str:
        """For a photo of several items, which are numbered from 1."""
        return instruction([each.decision.action for each in self.verdicts])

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
            record["instruction"] = self.instruction
            record["pieces"] = [
                {**one.record(self.model != one.card.name), "food": one.food, "box": one.piece.box}
                for one in self.verdicts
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
    item_foods: ItemFoods | None = None,
    watch: Watcher | None = None,
) -> Check:
    """`food`, `product` and `date` correct what Fresh takes them for, and `item_foods` one item's food.

    `use_taught` allows the store's own models and products. `today` defaults to the day on the store's clock.
    `watch` is shown the outlines of several items before they are graded.
    """
    return _checker(model, scenario, food, use_taught, today, product, date, item_foods, watch)(photo)


def decide(photo: Photo, card: Card, prediction: Prediction, scenario: Scenarios = default_scenario) -> Check:
    """By the look alone, of the pieces that the model itself found."""
    items = [Item(photo, Route(card, prediction), piece) for piece in prediction.pieces]
    return _decided(photo, card.name, items, scenario)


def check_with(photo: Photo, model: Model) -> Check:
    """`check` with one fit of a model, such as the one that never saw this photo's source."""
    labels = scan(photo, None, None, None, use_list=False)
    items = items_of(labels.photo, partial(_by_name, model=model), names_food=False)
    return _decided(photo, model.card.name, items, default_scenario)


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
    item_foods: ItemFoods | None = None,
    watch: Watcher | None = None,
) -> Callable[[Photo], Check]:
    taught: list[Card] = []
    picked, is_auto = None, model == DEFAULT_MODEL
    if is_auto:
        food = food and known_food(food)
        with suppress(StoreError):  # The shipped models need no store.
            taught = taught_cards() if use_taught else []
    elif food:
        raise FreshError(f"Only {DEFAULT_MODEL} takes the name of a food. Leave out the food or the model.")
    else:
        picked = served(load_model(model)) if use_taught else load_model(model)

    def one(photo: Photo) -> Check:
        labels = scan(photo, today, product, date, use_list=use_taught)
        grade = partial(_by_name, model=picked) if picked else _auto(labels, taught, food, item_foods or {})
        items = items_of(labels.photo, grade, is_auto, watch)
        return _decided(photo, model, items, scenario, labels, may_be_closed=not food)

    return one


def _by_name(photo: Photo, seen: str | None, model: Model) -> Route:
    return by_name(photo, model, trust=bool(seen))


def _auto(labels: Scan, taught: list[Card], told: str | None, item_foods: ItemFoods) -> Grader:
    """A product of the store's list names its food, and may name the model that grades it."""
    product, own = labels.product, None
    if not told and product and (product.food or product.model) and shows_food(labels.photo):
        own = next((card for card in taught if card.name == product.model and card.graded), None)
        told = product.food or (own.foods[0] if own and own.foods else None)

    def grade(photo: Photo, seen: str | None) -> Route:
        if isinstance(photo, Crop) and (said := item_foods.get(share_box(photo.outline))):
            return route(photo, taught, known_food(said))
        if seen and told and FOODS[seen] is not FOODS[told]:  # A lemon beside the pork is no pork.
            return route(photo, taught, seen)
        if own and not own.foods:
            return replace(_by_name(photo, seen, load_model(own.name)), food=told)
        return route(photo, [own] if own else taught, told or seen)

    return grade


def _decided(
    photo: Photo,
    model: str,
    items: list[Item],
    scenarios: Scenarios,
    labels: Scan | None = None,
    may_be_closed: bool = False,
) -> Check:
    if not has_colour(photo.pixels):
        items = list(map(_without_colour, items))
    pieces, foods = [item.piece for item in items], [item.route.food for item in items]
    may_be_closed = may_be_closed and items[0].route.card.graded
    packs = labels.packs(pieces, foods, may_be_closed) if labels else [Pack()] * len(items)
    verdicts = [_verdict(item, scenarios, pack) for item, pack in zip(items, packs, strict=True)]
    return Check(photo, model, scenarios, _as_packed(verdicts), labels.today if labels else None)


def _as_packed(verdicts: list[Verdict]) -> list[Verdict]:
    """Pieces under one label are sold or pulled together, so the worst decides for its pack."""

    def packed(verdict: Verdict) -> Verdict:
        if (tray := verdict.pack.tray) is None:
            return verdict
        worst = max((each.decision for each in verdicts if each.pack.tray == tray), key=strictness)
        if not verdict.decision.action or strictness(worst) <= strictness(verdict.decision):
            return verdict
        return replace(verdict, decision=replace(worst, reason=SAME_PACK))

    return list(map(packed, verdicts))


def _scenario_for(card: Card, scenarios: Scenarios) -> Scenario:
    return scenarios if isinstance(scenarios, Scenario) else scenarios(card.about)


def _without_colour(item: Item) -> Item:
    piece = item.piece
    piece = (
        replace(piece, doubt=NO_COLOUR) if piece.status == "refused" else piece.without_evidence(NO_COLOUR)
    )
    return Item(item.view, replace(item.route, needs_reference=False), piece)


def _likeliest(chances: dict[str, float]) -> str:
    """A tie takes the worse."""
    return max(reversed(chances), key=chances.__getitem__)


def _verdict(item: Item, scenarios: Scenarios, pack: Pack) -> Verdict:
    piece, card = item.piece, item.route.card
    probabilities = dict(zip(card.classes, piece.probabilities.tolist(), strict=True))
    scenario, chances, look = pack.priced(_scenario_for(card, scenarios)), None, Decision(None, None, "")
    if card.graded:
        chances = piece.probabilities @ card.grade_matrix
        look = live_action(chances, piece.standing, scenario, card.about)
    pack = pack.judged(look, scenario)
    decision = pack.dated.decision if pack.dated else look
    return Verdict(piece, item.view, item.route, probabilities, decision, chances, scenario, look, pack)


def _severity(verdict: Verdict) -> tuple[int, bool, float]:
    chances = verdict.grade_chances
    assert chances is not None
    return (
        strictness(verdict.decision)[0],
        bool(chances.argmax() == SPOILED),
        chances[SPOILED] - chances[FRESH],
    )
