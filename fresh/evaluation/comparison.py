"""Models side by side under one scenario and one policy."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fresh.costs.classes import ClassCosts
from fresh.costs.scenario import STUDY_DAY, Scenario
from fresh.evaluation.intervals import interval, resampled_means
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import ClassOutcome, Outcome, Policy, Priced
from fresh.subjects import Subject


@dataclass(frozen=True, eq=False)
class Ranked[Each: Priced](ABC):
    set_name: str
    compared: tuple[ModelPredictions, ...]  # From `line_up`.
    scenario: Scenario
    policy: Policy

    @property
    @abstractmethod
    def outcomes(self) -> Sequence[Each]:
        """In the order of `compared`."""

    @property
    def subject(self) -> Subject:
        return self.compared[0].subject

    @cached_property
    def ranking(self) -> Sequence[Each]:
        """The cheapest first."""
        return sorted(self.outcomes, key=lambda outcome: round(outcome.mcc, 6))

    @property
    def best(self) -> Each:
        return self.ranking[0]

    @cached_property
    def gaps(self) -> dict[Priced, tuple[float, float]]:
        """For each other model, the interval of how much more than the best it costs per 451 photos."""
        return {rival: _gap(rival, self.best) for rival in self.ranking[1:]}

    @property
    def too_close(self) -> list[Priced]:
        """The models that the evidence does not separate from the best."""
        return [rival for rival, (low, _) in self.gaps.items() if not low > 0]


@dataclass(frozen=True, eq=False)
class Comparison(Ranked[Outcome]):
    """Of models of the three grades."""

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [Outcome(predictions, self.scenario, self.policy) for predictions in self.compared]

    def mccs_under(self, scenario: Scenario) -> np.ndarray:
        """(models,) MCC per 451 photos. Sweeps call this hundreds of times, so it keeps nothing."""
        return np.array([Outcome(predictions, scenario, self.policy).mcc for predictions in self.compared])


@dataclass(frozen=True, eq=False)
class ClassComparison(Ranked[ClassOutcome]):
    """Of models that share any other classes."""

    table: ClassCosts

    @cached_property
    def outcomes(self) -> list[ClassOutcome]:
        return [ClassOutcome(each, self.scenario, self.policy, self.table) for each in self.compared]


def _gap(rival: Priced, best: Priced) -> tuple[float, float]:
    if rival.sample is not None or best.sample is not None:
        return rival.mcc_interval[0] - best.mcc_interval[1], rival.mcc_interval[1] - best.mcc_interval[0]
    if rival.predictions.own_photos or best.predictions.own_photos:
        theirs = resampled_means(rival.photo_costs, rival.predictions.group_indices, seed=1)
        draws = theirs - resampled_means(best.photo_costs, best.predictions.group_indices)
    else:
        draws = resampled_means(rival.photo_costs - best.photo_costs, best.predictions.group_indices)
    return interval(STUDY_DAY * draws)
