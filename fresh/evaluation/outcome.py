"""What one model's decisions cost under a scenario."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fresh.costs.business import BASELINES, Day, expected_day, same_action
from fresh.costs.classes import ClassCosts
from fresh.costs.live import live_choices
from fresh.costs.rules import RULES, TIE, cheapest_class, expected_costs, lowest_cost
from fresh.costs.scenario import STUDY_DAY, Scenario
from fresh.costs.sensitivity import Swing, cost_drivers, tornado
from fresh.costs.table import DISCARD, DISCOUNT, INSPECT, SELL, action_costs
from fresh.evaluation.intervals import highest_rate, interval, resampled_means
from fresh.evaluation.metrics import confusion
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.weighted import Sample
from fresh.grades import SPOILED


@dataclass(frozen=True)
class Policy:
    rule: str = "lowest-cost"  # One of RULES, or "live".
    checks: bool = False

    def __str__(self) -> str:
        if self == LIVE:
            return "What a store is told"
        return RULES[self.rule] + (", with hand checks" if self.checks else "")


LIVE = Policy("live", checks=True)


@dataclass(frozen=True)
class SpoiledOnSale:
    """How often spoiled food was sold or discounted, and how often the evidence allows."""

    photos: int
    missed_photos: int
    groups: int
    missed_groups: int
    photo_bound: float
    group_bound: float
    daily_cost_at_bound: float


def mcc_per_study_day(counts: np.ndarray, costs: np.ndarray) -> float:
    """MCC scaled to the study's 451 photos, so that sets of any size compare."""
    return float((counts * costs).sum() * (STUDY_DAY / counts.sum()))


def choose(
    predictions: ModelPredictions, scenario: Scenario, policy: Policy, costs: np.ndarray
) -> np.ndarray:
    """(n,) indices into ACTIONS. `costs` is the scenario's `action_costs`."""
    if policy == LIVE:
        return live_choices(predictions.probabilities, predictions.statuses, scenario, predictions.subject)
    if predictions.labels_only:
        chosen = predictions.likeliest
    elif policy.rule == "lowest-cost":
        # In order of strictness, so that a tie goes to the safer action.
        order = np.array([SELL, DISCOUNT, INSPECT, DISCARD] if policy.checks else [SELL, DISCOUNT, DISCARD])
        chosen = order[lowest_cost(predictions.probabilities, costs[:, order])]
    elif policy.checks:
        expected = expected_costs(predictions.probabilities, costs)
        mistake = np.take_along_axis(expected, predictions.likeliest[None], axis=0)[0]
        chosen = np.where(expected[INSPECT] < mistake - TIE, INSPECT, predictions.likeliest)
    else:
        chosen = predictions.likeliest
    return np.where(predictions.doubtful, INSPECT, chosen) if policy.checks else chosen


@dataclass(frozen=True, eq=False)
class Priced(ABC):
    """A model's answers, and a cost for each answer to each actual class."""

    predictions: ModelPredictions
    scenario: Scenario
    policy: Policy

    @property
    @abstractmethod
    def costs(self) -> np.ndarray:
        """(classes, answers)"""

    @property
    @abstractmethod
    def chosen(self) -> np.ndarray:
        """(n,) columns of `costs`."""

    @property
    @abstractmethod
    def baselines(self) -> dict[str, int]:
        """The ways to do without a model: each gives every photo one column of `costs`."""

    @cached_property
    def counts(self) -> np.ndarray:
        """In the shape of `costs`."""
        rows, columns = self.costs.shape
        return confusion(self.predictions.actual, self.chosen, rows, columns, self.predictions.sample_weights)

    @cached_property
    def photo_costs(self) -> np.ndarray:
        return self.costs[self.predictions.actual, self.chosen]

    @property
    def spent(self) -> np.ndarray:
        """Count × cost."""
        return self.counts * self.costs

    @property
    def total(self) -> float:
        return float(self.spent.sum())

    @property
    def mcc(self) -> float:
        """Per 451 photos."""
        return mcc_per_study_day(self.counts, self.costs)

    @cached_property
    def mcc_interval(self) -> tuple[float, float]:
        return self.interval_of(STUDY_DAY * self.costs)

    @cached_property
    def baseline_mccs(self) -> dict[str, float]:
        """On the same photos."""
        return {
            name: mcc_per_study_day(self.counts, self.costs[:, [answer]])
            for name, answer in self.baselines.items()
        }

    def lead_over(self, baseline: str) -> tuple[float, float]:
        """The interval of how much more that baseline costs per 451 photos."""
        return self.interval_of(STUDY_DAY * (self.costs[:, [self.baselines[baseline]]] - self.costs))

    def interval_of(self, cells: np.ndarray) -> tuple[float, float]:
        """For the mean over photos of a figure that is set by actual class and answer, as `costs` is."""
        values = cells[self.predictions.actual, self.chosen]
        if self.sample is None:
            return interval(resampled_means(values, self.predictions.group_indices))
        if self.sample.unseen_share:  # Those items may have got any answer.
            return self.sample.interval(values, cells.min(), cells.max())
        return self.sample.interval(values, cells.min(axis=0)[self.chosen], cells.max(axis=0)[self.chosen])

    @cached_property
    def sample(self) -> Sample | None:
        """None unless the rows were drawn with unequal chances."""
        rows = self.predictions
        if rows.sample_weights is None:
            return None
        return Sample(rows.sample_weights, rows.group_indices, rows.unseen_share)


@dataclass(frozen=True, eq=False)
class ClassOutcome(Priced):
    """Of any classes. The answers are the classes themselves, and there are no hand checks."""

    table: ClassCosts

    @cached_property
    def costs(self) -> np.ndarray:
        return self.table.costs(self.scenario)

    @cached_property
    def chosen(self) -> np.ndarray:
        if self.predictions.labels_only or self.policy.rule == "most-likely":
            return self.predictions.likeliest
        return cheapest_class(self.predictions.probabilities, self.costs)

    @cached_property
    def baselines(self) -> dict[str, int]:
        answer = int((self.counts.sum(axis=1) @ self.costs).argmin())
        return {f"Call everything {self.predictions.classes[answer]}": answer}


@dataclass(frozen=True, eq=False)
class Outcome(Priced):
    """Of the three grades. The answers are the four ACTIONS."""

    @cached_property
    def costs(self) -> np.ndarray:
        return action_costs(self.scenario)

    @cached_property
    def chosen(self) -> np.ndarray:
        return choose(self.predictions, self.scenario, self.policy, self.costs)

    @property
    def baselines(self) -> dict[str, int]:
        return {name: action for action, name in enumerate(BASELINES)}

    @cached_property
    def baseline_days(self) -> dict[str, Day]:
        return {
            name: expected_day(same_action(self.counts, action), self.scenario)
            for name, action in self.baselines.items()
        }

    @property
    def checked_share(self) -> float:
        return float(self.counts[:, INSPECT].sum() / self.counts.sum())

    @property
    def spoiled_sold(self) -> int:
        """Photos, whatever they stand for."""
        return int(np.count_nonzero((self.predictions.actual == SPOILED) & (self.chosen < DISCARD)))

    @property
    def spoiled_items(self) -> int:
        """As the confusion matrix counts them: in a sampled set, a photo stands for several items."""
        return round(self.counts[SPOILED].sum())

    @property
    def spoiled_items_sold(self) -> int:
        return round(self.counts[SPOILED, :DISCARD].sum())

    @cached_property
    def day(self) -> Day:
        return expected_day(self.counts, self.scenario)

    @cached_property
    def spoiled_on_sale(self) -> SpoiledOnSale:
        spoiled, on_sale = self.predictions.actual == SPOILED, self.chosen < DISCARD
        groups, missed_groups = (
            int(np.count_nonzero(np.bincount(self.predictions.group_indices[photos])))
            for photos in (spoiled, spoiled & on_sale)
        )
        photos = int(spoiled.sum())
        photo_bound = highest_rate(self.spoiled_sold, photos)
        # One large group that fails can push the photos' rate past the groups'.
        group_bound = max(highest_rate(missed_groups, groups), photo_bound)
        if self.sample is not None and photos:
            # A miss is imagined among the items on sale, unless some of those may have gone unchecked.
            could_miss = on_sale if on_sale.any() and not self.sample.unseen_share else 1
            photo_bound = group_bound = self.sample.interval(on_sale, 0, could_miss, among=spoiled)[1]
        daily_cost = group_bound * self.daily_cost_of_missing_all
        return SpoiledOnSale(
            photos, self.spoiled_sold, groups, missed_groups, photo_bound, group_bound, daily_cost
        )

    @property
    def daily_cost_of_missing_all(self) -> float:
        """If every spoiled item on the shelf went on sale, in the dearer of the two ways."""
        spoiled_a_day = self.scenario.items_per_day * self.scenario.shelf_spoiled
        return float(spoiled_a_day * self.costs[SPOILED, :DISCARD].max())

    def swings(self) -> list[Swing]:
        """How far each assumption moves this MCC."""
        drivers = cost_drivers(self.policy.checks)
        return tornado(lambda scenario: replace(self, scenario=scenario).mcc, self.scenario, drivers)
