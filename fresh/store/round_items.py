"""One item of a round. It holds its own prices and date rules, so that no later change rewrites it."""

from datetime import date, datetime
from enum import StrEnum

import msgspec
from msgspec.structs import replace

from fresh.costs.dates import Dated, Markdowns, PackDate
from fresh.costs.live import Decision
from fresh.grades import SPOILED

# The actions, and for an item without one its status.
WORST_FIRST = ("discard", "inspect", "error", "refused", "unfamiliar", "discount", "sell", "ok")
NO_DECISION = Decision(None, None, "")


class Chore(StrEnum):
    PULL = "pull"
    CHECK = "check"
    MARK_DOWN = "mark-down"
    SPOT_CHECK = "spot-check"


_ERRANDS: dict[str | None, Chore] = {
    "discard": Chore.PULL,
    "inspect": Chore.CHECK,
    "discount": Chore.MARK_DOWN,
}


class Item(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: int = 0  # The log gives this and the next two.
    round: int = 0
    photo: int = 0  # Its number in the round.
    file: str
    checksum: str
    checked: datetime  # On the store's clock.
    today: date  # The day that its date was judged against.
    place: int = 1  # Among the items of its photo.
    places: int = 1
    pieces: int = 1  # In its pack. The worst of them stands for it.
    box: tuple[float, ...] = (0, 0, 1, 1)
    aspect: float = 1  # The photo's width over its height.

    # What the model saw.
    model: str = ""
    version: str = ""
    status: str
    standing: str = ""  # The status as stored predictions have it.
    food: str | None = None
    label: str | None = None  # The likeliest grade, or the product that a scale's model named.
    chance: float | None = None  # Of the label.
    chances: tuple[float, ...] | None = None  # Of the grades, where there is evidence for one.
    look: Decision = NO_DECISION
    monitored_as: str = ""  # The checksum under which Monitor keeps an answer about it.

    # What the pack and the product list said.
    product: str | None = None
    code: str | None = None
    currency: str
    full_price: float = 0
    discount_price: float = 0
    cost_price: float | None = None
    markdowns: Markdowns = ()
    dates: tuple[PackDate, ...] = ()
    closed: bool = False  # No food was in sight.

    # What was decided. A hand check or a corrected date changes all but `advised`.
    advised: str | None = None
    action: str | None = None
    price: float | None = None
    decided_by: str | None = None  # The look, the date or a person.
    message: str = ""
    pack_date: PackDate | None = None  # The strictest of `dates`.
    day: date | None = None  # What it means.
    asks_date: bool = False
    revenue: float = 0  # Price × chance of purchase, as advised.

    # What people did.
    check_chance: float = 0  # That it would be checked by hand. Zero where its grade is no evidence.
    spot_check: bool = False
    skipped: bool = False  # Its spot check.
    found: str | None = None  # A grade.
    found_at: datetime | None = None
    date_corrected: bool = False
    done: datetime | None = None

    @property
    def name(self) -> str:
        return self.product or (self.food or "").capitalize() or (self.code and f"Barcode {self.code}") or ""

    @property
    def outcome(self) -> str:
        return self.action or self.status

    @property
    def date_kind(self) -> str | None:
        return self.pack_date.kind if self.pack_date and not self.pack_date.unplaced else None

    @property
    def spoiled(self) -> float | None:
        return self.chances[SPOILED] if self.chances else None

    @property
    def urgency(self) -> float:
        """The lowest is the worst. It follows the advice, so an item that is worked on keeps its place."""
        return WORST_FIRST.index(self.advised or self.status) + (1 - (self.spoiled or 0)) / 2

    @property
    def asked(self) -> bool:
        """Whether the round chose it for a hand check. What people choose themselves is no fair sample."""
        return self.check_chance > 0 and (self.spot_check or self.look.action == "inspect")

    @property
    def asks_grade(self) -> bool:
        doubtful = self.look.action == "inspect" and self.action != "discard"
        return self.found is None and (doubtful or self.spot_check) and not self.skipped

    @property
    def errand(self) -> Chore | None:
        """What its action calls for, until that is ticked off."""
        return None if self.done else _ERRANDS.get(self.action)

    @property
    def chores(self) -> list[Chore]:
        """What is still to be done. A spot check never keeps a spoiled item off the list of pulls."""
        is_sampled = self.asks_grade and self.action != "inspect"
        return list(filter(None, [self.errand, Chore.SPOT_CHECK if is_sampled else None]))

    @property
    def chore(self) -> Chore | None:
        return next(iter(self.chores), None)

    @property
    def loss(self) -> float | None:
        """What is given up against the full price."""
        if self.action not in ("discard", "discount"):
            return None
        return round(self.full_price - (self.price or 0), 2)

    def dated(self, dated: Dated | None) -> Item:
        """With what its dates came to. One that may be another pack's is asked about, but not recorded."""
        if dated is None:
            return replace(self, pack_date=None, day=None, asks_date=False)
        day = None if dated.pack_date.unplaced else dated.day
        return replace(self, pack_date=dated.pack_date, day=day, asks_date=dated.asks)
