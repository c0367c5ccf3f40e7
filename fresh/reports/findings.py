"""The workbench's conclusions as plain-text sentences, for the pages, the report and the command."""

import math

import numpy as np

from fresh.costs.business import BASELINES
from fresh.costs.scenario import STUDY_DAY, STUDY_SUBJECT, Scenario
from fresh.costs.sensitivity import Sweep, Swing
from fresh.costs.settings import ASSUMPTIONS
from fresh.costs.table import ACTIONS, INSPECT, better_actions
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import Outcome
from fresh.grades import GRADES, SPOILED
from fresh.subjects import Subject

MAX_FLIPS_TOLD = 4


def headline(comparison: Comparison) -> str:
    best = comparison.best.predictions.title
    if untested := [GRADES[grade] for grade in np.flatnonzero(comparison.best.counts.sum(axis=1) == 0)]:
        return f"Too early to call: {best} was tried on no {' or '.join(untested)} {_food(comparison.best)}"
    if baseline := _winning_baseline(comparison):
        return f"No model pays: {baseline.lower()} instead"
    if comparison.too_close:
        return f"Too close to call: {best} or {comparison.too_close[0].predictions.title}"
    return f"Deploy {best}"


def recommendation(comparison: Comparison) -> str:
    best, money = comparison.best, comparison.scenario.money
    spending = "mistakes and hand checks" if comparison.policy.checks else "mistakes"
    text = f"With {best.predictions.title}, {spending} cost {money(best.mcc)} per {STUDY_DAY} photos"
    if baseline := _winning_baseline(comparison):
        loss = money(comparison.baseline_mccs[baseline])
        return f"{text}, the least of any model, but to {baseline.lower()} costs only {loss}."
    if not comparison.gaps:
        if (by_hand := comparison.baseline_mccs[BASELINES[INSPECT]]) < best.mcc:
            text += f", but to check all these photos by hand costs only {money(by_hand)}"
        return f"{text}. No other model has predictions on this set."
    rival = (comparison.too_close or comparison.ranking[1:])[0]
    low, high = comparison.gaps[rival]
    text += f", {money(rival.mcc - best.mcc)} less than with {rival.predictions.title}."
    if math.isnan(low):
        return f"{text} One look-alike group is too little to say whether that would hold."
    return f"{text} The true lead could be {money(low, 0)} to {money(high, 0)} (95% interval)."


def safety(outcome: Outcome) -> str:
    risk = outcome.spoiled_on_sale
    if not risk.photos:
        return f"There is no spoiled photo here, so nothing is known about missing spoiled {_food(outcome)}."
    seen = f"Of {risk.photos:,} spoiled photos, {risk.missed_photos or 'none'} went on sale"
    bound = (
        f"The evidence allows up to {100 * risk.group_bound:.{2 + (risk.group_bound > 0.99)}g}% of spoiled "
        f"{_food(outcome)} to go on sale, which would cost "
        f"{outcome.scenario.money(risk.daily_cost_at_bound, 0)} a day."
    )
    if risk.groups == risk.photos:
        return f"{bound} {seen}; the bound takes each to be of a different piece."
    return (
        f"{bound} {seen}, but they are only {risk.groups:,} look-alike group{'s' * (risk.groups > 1)}; "
        f"as many separate pieces would allow {risk.photo_bound:.1%}."
    )


def changed_actions(outcome: Outcome) -> list[str]:
    return [
        f"For {GRADES[grade]} {_food(outcome)}, the usual action ({ACTIONS[grade]}) is no longer the "
        f"best: it pays more to {ACTIONS[action]}."
        for grade, action in better_actions(outcome.scenario).items()
    ]


def assumed_defaults(subject: Subject) -> list[str]:
    if subject is STUDY_SUBJECT:
        return []
    return [f"The defaults for {subject.title.lower()} are assumptions, not measurements. Enter your own."]


def business_case(outcome: Outcome) -> str:
    day, money = outcome.day, outcome.scenario.money
    if math.isnan(day.cost):
        return "These predictions lack a grade that is on the shelf, so they give no daily figures."
    text = (
        f"At {outcome.scenario.items_per_day:,.0f} items a day, {outcome.predictions.title} costs "
        f"{money(day.cost)} a day and hand-checking everything {money(day.cost + day.saving)}."
    )
    if math.isnan(day.break_even_check_cost):
        return f"{text} It sends every item to a hand check."
    if day.saving > 0:
        text += f" It pays as long as running it costs less than {money(day.saving)} a day."
    if day.break_even_check_cost < 0.005:
        return f"{text} Even free hand checks would not beat it."
    return f"{text} It breaks even when a hand check costs {money(day.break_even_check_cost)}."


def biggest_swing(swings: list[Swing], scenario: Scenario) -> str:
    swing = swings[0]
    low, high = (scenario.show(swing.key, value) for value in swing.values)
    return (
        f"What matters most: {ASSUMPTIONS[swing.key].label.lower()}. At {low}, MCC is "
        f"{scenario.money(swing.costs[0])}; at {high}, it is {scenario.money(swing.costs[1])}."
    )


def flips(sweep: Sweep, comparison: Comparison) -> str:
    def show(value: float) -> str:
        return comparison.scenario.show(sweep.key, value)

    titles = [predictions.title for predictions in comparison.compared]
    text = f"{titles[sweep.first_winner]} is cheapest from {show(sweep.values[0])}"
    if len(titles) == 1:
        low, high = (comparison.scenario.money(cost) for cost in sweep.costs[[0, -1], 0])
        return f"MCC runs from {low} at {show(sweep.values[0])} to {high} at {show(sweep.values[-1])}."
    if not sweep.flips:
        return f"The recommendation never flips: {text} to {show(sweep.values[-1])}."
    told = [f"{titles[flip.winner]} from {show(flip.value)}" for flip in sweep.flips[:MAX_FLIPS_TOLD]]
    more = " It flips again further on." if len(sweep.flips) > MAX_FLIPS_TOLD else ""
    return f"{text}, then {', then '.join(told)}.{more}"


def caveats(comparison: Comparison, photos_in_set: int) -> list[str]:
    """Where the comparison is narrower, or less like for like, than it looks."""
    notes = []
    if (shared := len(comparison.compared[0])) < photos_in_set:
        notes.append(f"Compared on the {shared:,} of {photos_in_set:,} photos that all these models share.")
    for predictions in comparison.compared:
        if predictions.own_photos:
            notes.append(
                f"{predictions.title} is scored on its own {len(predictions):,} photos, which may be "
                "easier or harder than ours. Daily profit at least puts both on the same shelf."
            )
        if predictions.labels_only and comparison.policy.rule == "lowest-cost":
            notes.append(f"{predictions.title} gives no probabilities, so its predicted grade decides.")
    return notes


def mistakes(predictions: ModelPredictions) -> str:
    wrong = predictions.scores.counts * (1 - np.eye(len(predictions.classes), dtype=int))
    if not wrong.any():
        return "It makes no mistake on these photos, which does not mean that it never will."
    actual, predicted = np.unravel_index(wrong.argmax(), wrong.shape)
    text = (
        f"Its commonest mistake is to take {predictions.classes[actual]} for {predictions.classes[predicted]}"
    )
    text += f" ({wrong.max():,} photo{'s' * int(wrong.max() > 1)})."
    if predictions.classes == GRADES:
        spoiled = predictions.scores.counts[SPOILED].sum()
        text += f" It takes {wrong[SPOILED].sum():,} of {spoiled:,} spoiled photos for something better."
    return text


def _food(outcome: Outcome) -> str:
    return outcome.predictions.subject.title.lower()


def _winning_baseline(comparison: Comparison) -> str | None:
    """A way to do without a model that is cheaper than the best one."""
    # Hand-checking everything is no fair rival to models that may check nothing.
    rivals = BASELINES if comparison.policy.checks else BASELINES[:INSPECT]
    mcc, name = min((comparison.baseline_mccs[name], name) for name in rivals)
    return name if round(mcc, 6) < round(comparison.best.mcc, 6) else None
