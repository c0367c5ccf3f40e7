"""Models side by side under one scenario and one policy."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fresh.costs.business import BASELINES, same_action
from fresh.costs.scenario import STUDY_DAY, Scenario
from fresh.costs.table import action_costs
from fresh.evaluation.intervals import interval, resampled_means
from fresh.evaluation.metrics import confusion
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import Outcome, Policy, choose, mcc_per_study_day
from fresh.subjects import Subject


@dataclass(frozen=True, eq=False)
class Comparison:
    set_name: str
    compared: tuple[ModelPredictions, ...]  # From `line_up`.
    scenario: Scenario
    policy: Policy

    @property
    def subject(self) -> Subject:
        return self.compared[0].subject

    @cached_property
    def outcomes(self) -> list[Outcome]:
        return [Outcome(predictions, self.scenario, self.policy) for predictions in self.compared]

    @cached_property
    def ranking(self) -> list[Outcome]:
        """The cheapest first."""
        return sorted(self.outcomes, key=lambda outcome: round(outcome.mcc, 6))

    @property
    def best(self) -> Outcome:
        return self.ranking[0]

    @cached_property
    def gaps(self) -> dict[Outcome, tuple[float, float]]:
        """For each other model, the interval of how much more than the best it costs per 451 photos."""
        return {rival: _gap(rival, self.best) for rival in self.ranking[1:]}

    @property
    def too_close(self) -> list[Outcome]:
        """The models that the evidence does not separate from the best."""
        return [rival for rival, (low, _) in self.gaps.items() if not low > 0]

    @cached_property
    def baselines(self) -> dict[str, np.ndarray]:
        """The (3, 4) counts of giving every photo of the set the same action."""
        return {name: same_action(self.outcomes[0].counts, action) for action, name in enumerate(BASELINES)}

    @cached_property
    def baseline_mccs(self) -> dict[str, float]:
        return {name: mcc_per_study_day(counts, self.best.costs) for name, counts in self.baselines.items()}

    def mccs_under(self, scenario: Scenario) -> np.ndarray:
        """(models,) MCC per 451 photos. Sweeps call this hundreds of times, so it keeps nothing."""
        costs = action_costs(scenario)
        counts = (
            confusion(predictions.actual, choose(predictions, scenario, self.policy, costs), *costs.shape)
            for predictions in self.compared
        )
        return np.array([mcc_per_study_day(each, costs) for each in counts])


def _gap(rival: Outcome, best: Outcome) -> tuple[float, float]:
    if rival.predictions.own_photos or best.predictions.own_photos:
        theirs = resampled_means(rival.photo_costs, rival.predictions.group_indices, seed=1)
        draws = theirs - resampled_means(best.photo_costs, best.predictions.group_indices)
    else:
        draws = resampled_means(rival.photo_costs - best.photo_costs, best.predictions.group_indices)
    return interval(STUDY_DAY * draws)
