"""What a photo's labels and the store's product list say about each of its items."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from fresh.cards import shipped_card
from fresh.catalogue.loading import finder_of
from fresh.catalogue.naming import name_food
from fresh.costs.dates import NO_DATE, Dated, Markdowns, PackDate, with_date
from fresh.costs.live import Decision
from fresh.costs.scenario import Scenario
from fresh.errors import FreshError
from fresh.foods import FOODS, Kind
from fresh.labels.owners import shares, trays
from fresh.labels.reading import Label, read_label
from fresh.labels.stickers import without_stickers
from fresh.models.base import Piece
from fresh.photos.intake import Photo
from fresh.records import LabelRecord
from fresh.store.database import StoreError
from fresh.store.products import Product, find_product, products_named
from fresh.store.settings import Settings, load_settings
from fresh.subjects import MEAT

# A person's own reading: of the whole photo, or of single packs by their piece's box.
ToldDates = PackDate | Mapping[tuple[float, ...], PackDate] | None
MOST_RAW_FOOD = 0.05  # The chance of any raw food in a photo of a closed pack.


@dataclass(frozen=True)
class Pack:
    """One item's label. Loose food has an empty one."""

    code: str | None = None
    product: Product | None = None
    dates: tuple[PackDate, ...] = ()
    markdowns: Markdowns = ()
    closed: bool = False  # No food is in sight.
    today: date = date.min
    currency: str = ""  # Of the product's price.
    tray: int | None = None  # Pieces that are sold in one pack have the same number.
    full_price: float = 0.0  # This and the next are set by `judged`.
    dated: Dated | None = None

    def priced(self, scenario: Scenario) -> Scenario:
        if self.product is None or self.product.price is None:
            return scenario
        return replace(self.product.priced(scenario), currency=self.currency)

    def judged(self, look: Decision, scenario: Scenario) -> Pack:
        """`scenario` is already at this pack's price."""
        if not self.dates:
            return replace(self, full_price=scenario.full_price)
        dated = with_date(look, self.dates, self.today, self.markdowns, scenario, self.closed)
        return replace(self, full_price=scenario.full_price, dated=dated)

    def record(self) -> LabelRecord:
        own = self.dated if self.dated and not self.dated.pack_date.unplaced else None
        return {
            "date": own.day.isoformat() if own and own.day else None,
            "date_kind": own.pack_date.kind if own else None,
            "code": self.code,
            "product": self.product.name if self.product else None,
        }


@dataclass(frozen=True, eq=False)
class Scan:
    """A photo's labels, before it is known where its items are."""

    photo: Photo  # Without its stickers: the one to grade.
    label: Label
    products: Mapping[str, Product | None]  # By code.
    settings: Settings
    today: date
    picked: Product | None
    told: ToldDates

    @property
    def product(self) -> Product | None:
        """One whose food and model hold for the whole photo."""
        ways = {each and (each.food, each.model): each for each in self.products.values()}
        return self.picked or (ways.popitem()[1] if len(ways) == 1 else None)

    def packs(self, pieces: Sequence[Piece], foods: Sequence[str | None], may_be_closed: bool) -> list[Pack]:
        """One a piece. It `may_be_closed` unless somebody has seen food in it."""
        boxes = [piece.box for piece in pieces]
        dates, codes = self._dates(boxes, foods), self._codes(boxes, foods)
        is_graded = any(piece.status != "refused" and not piece.abstains for piece in pieces)
        closed = any(dates) and may_be_closed and not is_graded and not shows_food(self.photo)

        def pack(code: str | None, dates: tuple[PackDate, ...], tray: int) -> Pack:
            product = self.picked or self.products.get(code or "")
            steps = product.markdowns if product else None
            return Pack(
                code or (product and product.code) or None,
                product,
                dates,
                self.settings.markdowns if steps is None else steps,
                closed,
                self.today,
                self.settings.currency,
                tray,
            )

        return list(map(pack, codes, dates, self._trays(boxes, foods, codes, dates), strict=True))

    def _trays(
        self,
        boxes: list[list[float]],
        foods: Sequence[str | None],
        codes: list[str | None],
        dates: list[tuple[PackDate, ...]],
    ) -> list[int]:
        """A crate of loose produce has a label too, but seldom both a date and a barcode."""
        placed = shares([each.corners for each in self.label.dates or self.label.codes], boxes)
        keys = []
        for food, code, own in zip(foods, codes, dates, strict=True):
            needs = all if FOODS.get(food or "") is Kind.PRODUCE else any
            days = {(each.readings, each.kind, each.unplaced) for each in own}
            keys.append((food, code, days) if needs([code, days]) else None)
        alike = np.array([[one is not None and one == other for other in keys] for one in keys])
        return trays(boxes, [at for at, each in enumerate(placed) if each.own], alike)

    def _dates(self, boxes: list[list[float]], foods: Sequence[str | None]) -> list[tuple[PackDate, ...]]:
        read = self.label.dates
        placed = shares([each.corners for each in read], boxes)
        owned = [{(read[at].readings, read[at].kind) for at in each.own} for each in placed if each.own]
        labelled = {food for food, each in zip(foods, placed, strict=True) if each.own}
        dates = []
        for told, food, share in zip(self._told(boxes), foods, placed, strict=True):
            own, maybe = [read[at] for at in share.own], [read[at] for at in share.maybe]
            if told:
                own, maybe = [each for each in told if each != NO_DATE], []
            elif not own:  # Chops in one tray share its label. Anything else may or may not.
                is_one_tray = food in labelled and all(each == owned[0] for each in owned)
                own, maybe = (list(read), []) if is_one_tray else ([], list(read))
            dates.append((*own, *(replace(each, unplaced=True) for each in maybe)))
        return dates

    def _told(self, boxes: list[list[float]]) -> list[list[PackDate]]:
        """Another model finds other boxes, so a date for a box that is gone holds for all that overlap."""
        if not isinstance(self.told, Mapping):
            return [[self.told] if self.told else [] for _ in boxes]
        gone = {box: each for box, each in self.told.items() if list(box) not in boxes and each != NO_DATE}
        return [
            [self.told[box]] if box in self.told else [gone[old] for old in gone if _overlap(box, old)]
            for box in map(tuple, boxes)
        ]

    def _codes(self, boxes: list[list[float]], foods: Sequence[str | None]) -> list[str | None]:
        read = self.label.codes
        placed = shares([each.corners for each in read], boxes)
        labelled = {food for food, each in zip(foods, placed, strict=True) if each.own}
        is_one_tray = len(self.products) == 1 and len({each.readings for each in self.label.dates}) <= 1

        def code(own: list[int], food: str | None) -> str | None:
            digits = [read[at].digits for at in own]
            if not own and food in labelled and is_one_tray:
                digits = list(self.products)
            return max(digits, key=lambda each: self.products[each] is not None, default=None)

        return [code(share.own, food) for share, food in zip(placed, foods, strict=True)]


def scan(photo: Photo, today: date | None, picked: Product | None, told: ToldDates, use_list: bool) -> Scan:
    settings = Settings()
    with suppress(StoreError):  # A date is judged even when the store cannot be opened.
        settings = load_settings()
    today = today or settings.today()
    label = read_label(photo, today, settings.date_order)
    products: dict[str, Product | None] = dict.fromkeys(code.digits for code in label.codes)
    with suppress(StoreError):
        products |= {code: find_product(code) for code in products if use_list}
    anchors = (*(each.corners for each in label.dates), *(each.corners for each in label.codes))
    bare = without_stickers(photo, anchors, label.marks)
    return Scan(bare, label, products, settings, today, picked, told)


def listed_product(text: str) -> Product:
    """The one product that a person means by a barcode, a PLU or a whole name."""
    found = [product] if (product := find_product(text)) else products_named(text) if text.strip() else []
    if len(found) != 1:
        cause = "Several products have the name" if found else "The product list has no"
        raise FreshError(f"{cause} {text[:60]!r}. Give a barcode or PLU that is listed.")
    return found[0]


def _overlap(one: Sequence[float], other: Sequence[float]) -> bool:
    return all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1))


def shows_food(photo: Photo) -> bool:
    """In doubt it does, so that a date never sells food that nobody has looked at."""
    naming = name_food(photo)
    if naming.kind is not Kind.OTHER or sum(naming.chances[food] for food in FOODS) > MOST_RAW_FOOD:
        return True
    return finder_of(shipped_card(MEAT.default_model)).find(photo).found
