"""What the figures of a comparison allow us to say about its cheapest model, and what more it would take."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from enum import StrEnum, auto

import numpy as np

from fresh.evaluation.comparison import Ranked
from fresh.evaluation.intervals import highest_rate
from fresh.evaluation.outcome import Outcome, Priced
from fresh.grades import GRADES, SPOILED

# No mistake in 30 photos still allows one in ten, and resampling fewer than 10 groups says little.
MIN_PHOTOS_A_GRADE = 30
MIN_GROUPS = 10
MAX_MORE = 1_000_000


class Call(StrEnum):
    """In the order in which they are ruled out."""

    FEW_PHOTOS = auto()
    UNCHECKED = auto()  # Items that no check stands for could turn the answer.
    LOSES = auto()  # To a baseline, on these photos.
    LOSES_ON_SHELF = auto()  # To a baseline, on the scenario's mix of grades.
    FEW_GROUPS = auto()
    UNPROVEN = auto()  # Its lead over a baseline could be chance.
    TOO_CLOSE = auto()  # Its lead over another model could be chance.
    CHEAPEST = auto()  # The most that is said of classes that are not the three grades.
    PILOT = auto()  # The spoiled food that it may be missing could cost more than it saves.
    DEPLOY = auto()


@dataclass(frozen=True)
class Advice:
    call: Call
    baseline: str  # The one that decided the call, or else the cheapest.
    more: int | None = None  # The photos that would settle it. None where no practical number would.


def advise(comparison: Ranked[Priced]) -> Advice:
    best = comparison.best
    baselines = sorted(best.baseline_mccs, key=best.baseline_mccs.__getitem__)
    cheapest = baselines[0]
    if lacking := sum(photos_lacking(best).values()):
        return Advice(Call.FEW_PHOTOS, cheapest, lacking)
    if best.predictions.unseen_share and (ends := best.lead_over(cheapest))[0] <= 0 <= ends[1]:
        return Advice(Call.UNCHECKED, cheapest)
    if not _saves(best.mcc, best.baseline_mccs[cheapest]):
        return Advice(Call.LOSES, cheapest)
    if isinstance(best, Outcome) and not _saves(best.day.cost, best.baseline_days[on_shelf(best)].cost):
        return Advice(Call.LOSES_ON_SHELF, on_shelf(best))
    if (groups := group_count(best)) < MIN_GROUPS:
        return Advice(Call.FEW_GROUPS, cheapest, MIN_GROUPS - groups)
    for name in baselines:
        if not (low := best.lead_over(name)[0]) > 0:
            return Advice(Call.UNPROVEN, name, _to_prove(best, best.baseline_mccs[name] - best.mcc, low))
    if comparison.too_close:
        rival = comparison.too_close[0]
        smaller = min(best, rival, key=lambda each: len(each.predictions))
        more = _to_prove(smaller, rival.mcc - best.mcc, comparison.gaps[rival][0])
        return Advice(Call.TOO_CLOSE, cheapest, more)
    if not isinstance(best, Outcome):
        return Advice(Call.CHEAPEST, cheapest)
    if best.spoiled_on_sale.group_bound < (bearable := bearable_miss_rate(best)):
        return Advice(Call.DEPLOY, cheapest)
    return Advice(Call.PILOT, cheapest, _to_bound(best, bearable))


def photos_lacking(outcome: Priced) -> dict[str, int]:
    """By grade. Other classes may be many and rare, so they are counted together, under no name."""
    predictions = outcome.predictions
    if isinstance(outcome, Outcome):
        short = MIN_PHOTOS_A_GRADE - np.bincount(predictions.actual, minlength=len(GRADES))
        lacking = dict(zip(GRADES, short.tolist(), strict=True))
    else:
        lacking = {"": MIN_PHOTOS_A_GRADE * min(len(predictions.classes), len(GRADES)) - len(predictions)}
    return {name: count for name, count in lacking.items() if count > 0}


def group_count(outcome: Priced) -> int:
    return int(outcome.predictions.group_indices.max()) + 1


def on_shelf(outcome: Outcome) -> str:
    """The baseline that costs least a day."""
    return min(outcome.baseline_days, key=lambda name: outcome.baseline_days[name].cost)


def bearable_miss_rate(outcome: Outcome) -> float:
    """The share of spoiled food on sale at which the day's saving over the best baseline is gone."""
    spoiled_a_day = outcome.scenario.items_per_day * outcome.scenario.shelf_spoiled
    seen = spoiled_a_day * outcome.spent[SPOILED, :SPOILED].sum() / outcome.counts[SPOILED].sum()
    room = outcome.baseline_days[on_shelf(outcome)].cost - (outcome.day.cost - seen)
    return room / outcome.daily_cost_of_missing_all if outcome.daily_cost_of_missing_all > 0 else math.inf


def _saves(cost: float, otherwise: float) -> bool:
    """By as much as the pages can show."""
    return round(cost, 2) < round(otherwise, 2)


def _to_prove(outcome: Priced, lead: float, low: float) -> int | None:
    """A resampled interval narrows with the root of the evidence; a bound on unseen mistakes, faster."""
    if not lead > 1e-9 or math.isnan(low):
        return None
    power = 2 if outcome.sample is None else 1
    return _rounded_up(len(outcome.predictions) * (((lead - low) / lead) ** power - 1))


def _to_bound(outcome: Outcome, rate: float) -> int | None:
    """Separate spoiled pieces, all caught, that bring the bound under `rate`. In a store, checks."""
    risk = outcome.spoiled_on_sale
    if rate <= 0:
        return None
    if outcome.sample is not None:
        return _rounded_up(len(outcome.predictions) * (risk.group_bound / rate - 1))

    def enough(more: int) -> bool:
        tried = (risk.missed_groups, risk.groups + more), (risk.missed_photos, risk.photos + more)
        return all(highest_rate(*each) < rate for each in tried)

    return _rounded_up(bisect_left(range(MAX_MORE + 1), True, key=enough))


def _rounded_up(count: float) -> int | None:
    """To two digits, which is all that such an estimate has."""
    if count > MAX_MORE:
        return None
    step = 10 ** max(len(str(math.ceil(count))) - 2, 0)
    return max(math.ceil(count / step) * step, 1)
