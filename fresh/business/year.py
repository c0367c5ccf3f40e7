"""A case's year: the live action against what shops do today, hand checks and doing nothing."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import compress
from operator import attrgetter

import numpy as np

from fresh.business import account
from fresh.business.account import Account, Numbers
from fresh.business.case import Case, Product, Range
from fresh.business.evidence import Evidence, evidence_of
from fresh.business.fields import CHANCE_KEYS, PRODUCT_FIELDS
from fresh.business.uncertainty import model_errors, sales_errors
from fresh.cards import Card
from fresh.catalogue.cards import cards as all_cards
from fresh.costs.table import ACTIONS, DISCARD, with_hand_check
from fresh.evaluation.intervals import RESAMPLES, interval
from fresh.grades import GRADES

TODAY, FRESH, BY_HAND, NOTHING = "As today", "With Fresh", "All checked by hand", "Doing nothing"
RUNNING = "running"  # The waterfall's last step, after those of `Account.money`.


class Year:
    """Its figures cover `products`. The others stay as they are today under every way, and so cancel out."""

    def __init__(self, case: Case, cards: Sequence[Card] | None = None) -> None:
        self.case = case
        named = {product.model for product in case.products}
        self.cards = {
            card.name: card for card in (all_cards() if cards is None else cards) if card.name in named
        }
        self.evidence = {name: found for name, card in self.cards.items() if (found := evidence_of(card))}
        self.measured = [product for product in case.products if product.model in self.evidence]
        self.unmeasured = [product for product in case.products if product.model not in self.evidence]
        table = np.array([product.row for product in self.measured]).reshape(-1, len(PRODUCT_FIELDS))
        self.measured_numbers = self._numbers(table)
        self.gains = self.gains_if({})
        self.used = (self.gains > 0) | (not case.only_where_it_pays)
        self.products = list(compress(self.measured, self.used))
        self.numbers, self.rates = self._numbers(table[self.used]), self.measured_rates[self.used]

    @cached_property
    def measured_rates(self) -> np.ndarray:
        """(measured products, 3, 4) how often each grade gets each live action, at each one's own prices."""
        rates = np.zeros((len(self.measured), len(GRADES), len(ACTIONS)))
        for evidence, rows, counts in self._counts:
            rates[rows] = counts.sum(axis=1) / evidence.sizes.sum(axis=0)[:, None]
        return rates

    @cached_property
    def today(self) -> Account:
        return account.as_today(self.numbers)

    @cached_property
    def fresh(self) -> Account:
        return account.with_fresh(self.numbers, self.rates)

    @cached_property
    def ways(self) -> dict[str, Account]:
        others = {BY_HAND: account.by_hand(self.numbers), NOTHING: account.doing_nothing(self.numbers)}
        return {TODAY: self.today, FRESH: self.fresh} | others

    @cached_property
    def against_today(self) -> dict[str, float]:
        """What each way gains a year."""
        gains = {name: float((way.total - self.today.total).sum()) for name, way in self.ways.items()}
        return gains | {FRESH: self.saving}

    @cached_property
    def waterfall(self) -> dict[str, float]:
        steps = {
            name: float((each - self.today.money[name]).sum()) for name, each in self.fresh.money.items()
        }
        return steps | {RUNNING: -account.running_cost(self.numbers)}

    @property
    def saving(self) -> float:
        """A year, against today, after running costs and before the set-up."""
        return sum(self.waterfall.values())

    @cached_property
    def saving_interval(self) -> Range:
        return self._interval(self.saving, attrgetter("total"), less_today=True)

    @property
    def saving_on_all(self) -> float:
        """If Fresh were used on every measured product."""
        return float(self.gains.sum()) + self.waterfall[RUNNING]

    @property
    def losing(self) -> list[Product]:
        """The measured products on which Fresh gains nothing, the worst first."""
        return [self.measured[row] for row in np.argsort(self.gains) if self.gains[row] <= 0]

    @property
    def thin_models(self) -> dict[str, int]:
        """Those in use whose evidence is too thin for the interval, each with the grade that it lacks."""
        in_use = dict.fromkeys(product.model for product in self.products)
        return {name: grade for name in in_use if (grade := self.evidence[name].thin_grade) is not None}

    @property
    def food_saved_kg(self) -> float:
        return float((self.today.wasted_kg - self.fresh.wasted_kg).sum())

    @property
    def spoiled_sold(self) -> float:
        return float(self.fresh.spoiled_sold.sum())

    @cached_property
    def spoiled_sold_interval(self) -> Range:
        low, high = self._interval(self.spoiled_sold, attrgetter("spoiled_sold"), less_today=False)
        return max(low, 0), high

    @property
    def checked_share(self) -> float:
        """Of the items photographed."""
        photos = self.fresh.photos.sum()
        return float(self.fresh.checks.sum() / photos) if photos else math.nan

    @property
    def wasted_share_today(self) -> float:
        """Of the items that reach a round, at cost price."""
        stock = (self.today.items * self.numbers["cost_price"]).sum()
        return float(self.today.wasted_cost.sum() / stock) if stock else math.nan

    @property
    def setup_cost(self) -> float:
        return account.setup_cost(self.numbers)

    @property
    def payback_months(self) -> float:
        return self.months_to_pay_back(self.saving)

    def months_to_pay_back(self, saving: float) -> float:
        return 12 * self.setup_cost / saving if saving > 0 else math.inf

    def gains_if(self, changes: Numbers) -> np.ndarray:
        """Each measured product's, before running costs: other numbers, but the same action on each photo."""
        numbers = {**self.measured_numbers, **changes}
        return (account.with_fresh(numbers, self.measured_rates).total - account.as_today(numbers).total).sum(
            1
        )

    def _numbers(self, table: np.ndarray) -> Numbers:
        return self.case.numbers | dict(zip(PRODUCT_FIELDS, table.T.copy()[..., None], strict=True))

    @cached_property
    def _counts(self) -> list[tuple[Evidence, np.ndarray, np.ndarray]]:
        """For each model: its rows among the measured products, and their (products, groups, 3, 4) counts."""
        chain = self.case.numbers
        tables = np.array([product.cost_table for product in self.measured]).reshape(-1, 3, 3)
        costs = with_hand_check(tables, chain["wage"] * chain["check_minutes"] / 60, chain["check_miss_rate"])
        models = np.array([product.model for product in self.measured])
        found = ((evidence, np.flatnonzero(models == name)) for name, evidence in self.evidence.items())
        return [(evidence, rows, evidence.counts(costs[rows])) for evidence, rows in found]

    def _interval(self, figure: float, part: Callable[[Account], np.ndarray], less_today: bool) -> Range:
        def measured(changes: Numbers) -> np.ndarray:
            numbers = {**self.numbers, **changes}
            today = part(account.as_today(numbers)) if less_today else 0
            return (part(account.with_fresh(numbers, self.rates)) - today).sum(axis=1)

        one_action = (np.eye(len(ACTIONS))[[action] * len(GRADES)] for action in range(len(ACTIONS)))
        parts = np.stack([part(account.with_fresh(self.numbers, rates)) for rates in one_action], axis=-1)
        worth = np.zeros_like(self.measured_rates)
        worth[self.used] = parts - parts[..., [DISCARD]]
        draws = np.full(RESAMPLES, figure)
        for evidence, rows, counts in self._counts:
            draws += model_errors(evidence, counts, worth[rows])
        if any(product.intervals for product in self.products):
            now = measured({})
            slopes = [measured({key: self.numbers[key] + 1}) - now for key in CHANCE_KEYS]
            draws += sales_errors(self.products, np.column_stack(slopes))
        low, high = interval(draws)
        return min(low, figure), max(high, figure)
