"""Simulated shelves. Each item is a model's real answer on a test photo, and a hand check finds its label."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta

import numpy as np
from msgspec.structs import replace

from fresh.business.case import Case, Product
from fresh.business.evidence import evidence_of
from fresh.cards import shipped_card
from fresh.costs.dates import DEFAULT_MARKDOWNS, USE_BY, PackDate
from fresh.costs.live import live_action
from fresh.demo.chain import scenario_of
from fresh.grades import GRADES
from fresh.rounds.items import sampled
from fresh.rounds.tasks import decided_again
from fresh.store import products
from fresh.store.checks import SavedCheck
from fresh.store.round_items import Item

MARK = "simulated"  # In every name, so that it is on each screen, label and export.
SPOT_CHECK_SHARE = 0.15  # A pilot checks more than a store does afterwards.
COLUMNS, ROWS = 4, 3  # Of the items in a photo.
DAYS_LEFT = {-1: 1, 0: 2, 1: 5, 2: 22, 3: 35, 4: 35}  # Per cent of dated packs.


class Shelves:
    def __init__(self, case: Case) -> None:
        self._shelves = [_Shelf(case, product) for product in case.products if product.model]

    def photos(self, moment: datetime, worked_off: bool) -> Iterator[list[Item]]:
        """A photo of each shelf. The same day always gives the same."""
        lots = random.Random(moment.toordinal())
        for shelf in self._shelves:
            checksum = f"{lots.getrandbits(256):064x}"
            found = (shelf.item(moment, checksum, place, lots) for place in range(COLUMNS * ROWS))
            yield [_worked_off(*each) if worked_off else each[0] for each in found]


class _Shelf:
    def __init__(self, case: Case, product: Product) -> None:
        self.product, self.scenario = product, scenario_of(case, product)
        self.card = shipped_card(product.model)
        evidence = evidence_of(self.card)
        assert evidence
        self.answers = evidence.predictions
        self.rows = [np.flatnonzero(self.answers.actual == grade) for grade in range(len(GRADES))]

    def item(self, moment: datetime, checksum: str, place: int, lots: random.Random) -> tuple[Item, str]:
        """With its true grade."""
        scenario, numbers = self.scenario, self.product.numbers
        (grade,) = lots.choices(range(len(GRADES)), scenario.shelf)
        row = lots.choice(self.rows[grade])
        chances, standing = self.answers.probabilities[row], str(self.answers.statuses[row])
        standing = standing.replace("refused", "unfamiliar")  # Either way, a person looks at it.
        (days_left,) = lots.choices([*DAYS_LEFT], [*DAYS_LEFT.values()])
        use_by = PackDate.told(moment.date() + timedelta(days=days_left), USE_BY)
        down, across = divmod(place, COLUMNS)
        item = decided_again(
            Item(
                file=f"{MARK}, no photo",
                checksum=checksum,
                checked=moment,
                today=moment.date(),
                place=place + 1,
                places=COLUMNS * ROWS,
                box=tuple(
                    end for edge in (0.06, 0.94) for end in ((across + edge) / COLUMNS, (down + edge) / ROWS)
                ),
                aspect=COLUMNS / ROWS,
                model=self.card.name,
                version=self.card.version,
                status="unfamiliar" if standing == "unfamiliar" else "ok",
                standing=standing,
                label=GRADES[chances.argmax()],
                chance=float(chances.max()),
                chances=tuple(chances.tolist()),
                look=live_action(chances, standing, scenario, self.card.about),
                product=_marked(self.product),
                currency=scenario.currency,
                full_price=scenario.full_price,
                discount_price=scenario.discount_price,
                cost_price=numbers["cost_price"],
                markdowns=DEFAULT_MARKDOWNS,
                dates=(use_by,) if numbers["dated"] else (),
            )
        )
        bought = scenario.buy_fresh_full if item.action == "sell" else scenario.buy_half_fresh_discount
        item = replace(item, advised=item.action, revenue=(item.price or 0) * bought)
        return sampled(item, SPOT_CHECK_SHARE, lots), GRADES[grade]


def listed_products(case: Case) -> list[products.Product]:
    return [
        products.Product(_marked(each), price=each.numbers["price"], cost_price=each.numbers["cost_price"])
        for each in case.products
    ]


def watched(item: Item) -> SavedCheck:
    """What monitoring keeps of it."""
    answer = item.found if item.spot_check else None
    seen = item.model, item.version, f"{item.checksum}-{item.place}", item.status, item.label
    return SavedCheck(*seen, answer=answer, day=item.today.isoformat())


def _worked_off(item: Item, grade: str) -> Item:
    if item.asks_grade:
        item = decided_again(replace(item, found=grade, found_at=item.checked))
    return replace(item, done=item.checked if item.errand else None)


def _marked(product: Product) -> str:
    return f"{product.name} ({MARK})"
