"""What one model's decisions cost under a scenario."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from fresh.costs.business import Day, expected_day
from fresh.costs.live import live_choices
from fresh.costs.rules import TIE, expected_costs, lowest_cost
from fresh.costs.scenario import STUDY_DAY, Scenario
from fresh.costs.sensitivity import Swing, cost_drivers, tornado
from fresh.costs.table import DISCARD, DISCOUNT, INSPECT, SELL, action_costs
from fresh.evaluation.intervals import highest_rate, interval, resampled_means
from fresh.evaluation.metrics import confusion
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.grades import SPOILED

RULES = {"lowest-cost": "Lowest cost", "most-likely": "Likeliest grade"}


@dataclass(frozen=True)
class Policy:
    rule: str = "lowest-cost"  # One of RULES, or "live".
    checks: bool = False

    def __str__(self) -> str:
        if self == LIVE:
            return "The live action"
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
class Outcome:
    predictions: ModelPredictions
    scenario: Scenario
    policy: Policy

    @cached_property
    def costs(self) -> np.ndarray:
        """(3, 4) by actual grade and action."""
        return action_costs(self.scenario)

    @cached_property
    def chosen(self) -> np.ndarray:
        return choose(self.predictions, self.scenario, self.policy, self.costs)

    @cached_property
    def counts(self) -> np.ndarray:
        """(3, 4) by actual grade and action."""
        return confusion(self.predictions.actual, self.chosen, *self.costs.shape)

    @cached_property
    def photo_costs(self) -> np.ndarray:
        return self.costs[self.predictions.actual, self.chosen]

    @property
    def spent(self) -> np.ndarray:
        """(3, 4) count × cost."""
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
        return interval(STUDY_DAY * resampled_means(self.photo_costs, self.predictions.group_indices))

    @property
    def checked_share(self) -> float:
        return float(self.counts[:, INSPECT].sum() / len(self.predictions))

    @property
    def spoiled_sold(self) -> int:
        return int(self.counts[SPOILED, :DISCARD].sum())

    @cached_property
    def day(self) -> Day:
        return expected_day(self.counts, self.scenario)

    @cached_property
    def spoiled_on_sale(self) -> SpoiledOnSale:
        spoiled = self.predictions.actual == SPOILED
        groups, missed_groups = (
            int(np.count_nonzero(np.bincount(self.predictions.group_indices[photos])))
            for photos in (spoiled, spoiled & (self.chosen < DISCARD))
        )
        photos = int(spoiled.sum())
        photo_bound = highest_rate(self.spoiled_sold, photos)
        # One large group that fails can push the photos' rate past the groups'.
        group_bound = max(highest_rate(missed_groups, groups), photo_bound)
        spoiled_a_day = self.scenario.items_per_day * self.scenario.shelf_spoiled
        daily_cost = float(group_bound * spoiled_a_day * self.costs[SPOILED, :DISCARD].max())
        return SpoiledOnSale(
            photos, self.spoiled_sold, groups, missed_groups, photo_bound, group_bound, daily_cost
        )

    def swings(self) -> list[Swing]:
        """How far each assumption moves this MCC."""
        drivers = cost_drivers(self.policy.checks)
        return tornado(lambda scenario: replace(self, scenario=scenario).mcc, self.scenario, drivers)
