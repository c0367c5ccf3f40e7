"""What to do with each item of a checked photo, and the record of it."""

from dataclasses import dataclass, replace
from datetime import date as Day
from functools import cached_property
from typing import Literal

import numpy as np

from fresh.cards import DEFAULT_MODEL, Card
from fresh.costs.dates import strictness
from fresh.costs.instruction import instruction
from fresh.costs.live import Decision, live_action
from fresh.costs.scenario import Scenario, Scenarios
from fresh.explain.engine import sharpen
from fresh.explain.summary import share_on_food
from fresh.grades import FRESH, GRADES, SPOILED
from fresh.items import Item
from fresh.models.base import Piece, Prediction
from fresh.packs import Pack
from fresh.photos.intake import Photo
from fresh.records import Answer, Record
from fresh.routing import Route

MOST_TILES = 8
SAME_PACK = "It is in one pack with a worse piece, which decides for both."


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
    def bad_patch(self) -> np.ndarray | None:
        """An item that shows no grade shows no patch either."""
        return self.piece.bad_patch if self.label else None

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
    unjudged: np.ndarray | None = None  # Food beside the items that is too small or hidden to judge.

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
        return instruction([each.decision.action for each in self.verdicts], self.unjudged is not None)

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
            if self.unjudged is not None:
                record["unjudged_share"] = round(float(self.unjudged.mean()), 3)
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


def verdicts_of(items: list[Item], packs: list[Pack], scenarios: Scenarios) -> list[Verdict]:
    return as_packed([_verdict(item, scenarios, pack) for item, pack in zip(items, packs, strict=True)])


def as_packed(verdicts: list[Verdict]) -> list[Verdict]:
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
