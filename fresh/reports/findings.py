"""Findings as plain-text sentences, for the pages, the report and the command."""

import math
from dataclasses import replace

import numpy as np

from fresh.costs.rules import TIE
from fresh.costs.scenario import STUDY_SUBJECT, Scenario
from fresh.costs.sensitivity import Sweep, Swing
from fresh.costs.settings import ASSUMPTIONS, CELL_KEYS, SETTINGS
from fresh.costs.table import ACTIONS, DISCARD, better_actions, derived_table
from fresh.evaluation.comparison import Comparison, Ranked
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.outcome import LIVE, ClassOutcome, Outcome, Policy, Priced
from fresh.grades import GRADES, SPOILED
from fresh.reports.glossary import counted, food_of
from fresh.subjects import Subject

MAX_FLIPS_TOLD = 4


def changed_actions(outcome: Outcome) -> list[str]:
    return [
        f"For {GRADES[grade]} {food_of(outcome)}, the usual action ({ACTIONS[grade]}) is no longer the "
        f"best: it pays more to {ACTIONS[action]}."
        for grade, action in better_actions(outcome.scenario).items()
    ]


def assumed_defaults(subject: Subject) -> list[str]:
    if subject is STUDY_SUBJECT:
        return []
    return [f"The defaults for {subject.title.lower()} are assumptions, not measurements. Enter your own."]


def typed_costs(scenario: Scenario) -> str:
    """What the typed cells of the cost table have replaced."""
    derived = dict(zip(CELL_KEYS, derived_table(scenario).flat, strict=True))
    replaced = [f"{SETTINGS[key].label} was {scenario.money(derived[key])}." for key in scenario.overridden()]
    return " ".join(replaced) or "Type over any cost, or change the prices and risks below."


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
    if day.break_even_check_cost <= TIE:
        tried = counted(len(outcome.predictions), "photo")
        return f"{text} Even free hand checks would not beat it, if it goes on as it did on {tried}."
    below = day.break_even_check_cost
    decimals = max(2, 1 - math.floor(math.log10(below)))  # Two digits that are not zero.
    return f"{text} Hand-checking everything wins when a check costs less than {money(below, decimals)}."


def biggest_swing(swings: list[Swing], scenario: Scenario) -> str:
    swing = swings[0]
    low, high = (scenario.show(swing.key, value) for value in swing.values)
    return (
        f"What matters most: {ASSUMPTIONS[swing.key].label.lower()}. At {low}, mistakes cost "
        f"{scenario.money(swing.costs[0])}; at {high}, {scenario.money(swing.costs[1])}."
    )


def flips(sweep: Sweep, comparison: Comparison) -> str:
    def show(value: float) -> str:
        return comparison.scenario.show(sweep.key, value)

    titles = [predictions.title for predictions in comparison.compared]
    text = f"{titles[sweep.first_winner]} is cheapest from {show(sweep.values[0])}"
    if len(titles) == 1:
        low, high = (comparison.scenario.money(cost) for cost in sweep.costs[[0, -1], 0])
        return f"Mistakes cost {low} at {show(sweep.values[0])} and {high} at {show(sweep.values[-1])}."
    if not sweep.flips:
        return f"The order at the top never flips: {text} to {show(sweep.values[-1])}."
    told = [f"{titles[flip.winner]} from {show(flip.value)}" for flip in sweep.flips[:MAX_FLIPS_TOLD]]
    more = " It flips again further on." if len(sweep.flips) > MAX_FLIPS_TOLD else ""
    return f"{text}, then {', then '.join(told)}.{more}"


def caveats(comparison: Ranked[Priced], photos_in_set: int) -> list[str]:
    """Where the comparison is narrower, or less like for like, than it looks."""
    notes = []
    if (shared := len(comparison.compared[0])) < photos_in_set:
        notes.append(f"Compared on the {shared:,} of {photos_in_set:,} photos that all these models share.")
    for predictions in comparison.compared:
        if predictions.own_photos and len(comparison.compared) > 1:
            notes.append(
                f"{predictions.title} is scored on its own {counted(len(predictions), 'photo')}, "
                "which may be easier or harder than the others'."
            )
        if predictions.labels_only and comparison.policy.rule == "lowest-cost":
            notes.append(f"{predictions.title} gives no probabilities, so its prediction decides.")
    return notes


def cost_basis(outcome: ClassOutcome) -> str:
    """Where the cells of a table of any classes come from."""
    table, classes = outcome.table, outcome.table.classes
    flat = f"{outcome.scenario.money(table.mistake_cost)}, which is an assumption"
    if table.grades:
        text = f"Each class costs what its grade does in the cost table for {food_of(outcome)}."
    elif len(table.prices) < 2:
        text = f"With no prices to compare, a mistake costs {flat}."
    else:
        text = "A mistake costs the difference in price."
        if unpriced := len(classes) - len(table.prices):
            text += f" Where a price is missing ({unpriced:,} of {len(classes):,}), it costs {flat}."
    if table.overrides:
        text += f" Your own figures replace {counted(len(table.overrides), 'cell')}."
    return text


def right_answers(answers: Answers) -> str:
    if answers.predictions.sample_weights is not None:
        return f"Right on about {answers.scores.accuracy:.0%} of items"
    return f"Right on {answers.counts.trace():,} of {counted(len(answers.predictions), 'photo')}"


def mistakes(answers: Answers) -> str:
    classes = answers.predictions.classes
    about, noun = ("", "photo") if answers.outcome.sample is None else ("about ", "item")
    wrong = answers.counts * (1 - np.eye(len(classes), dtype=int))
    if not wrong.any():
        return "It makes no mistake on these photos, which does not mean that it never will."
    actual, predicted = np.unravel_index(wrong.argmax(), wrong.shape)
    text = (
        f"Its commonest mistake is to take {classes[actual]} for {classes[predicted]} "
        f"({about}{counted(round(wrong.max()), noun)})."
    )
    if classes == GRADES and (spoiled := round(answers.counts[SPOILED].sum())):
        missed = round(wrong[SPOILED].sum())
        of_spoiled = about + counted(spoiled, f"spoiled {noun}")
        text += f" Of {of_spoiled}, it misses {missed or 'none'}."
    return text


def by_lowest_cost(outcome: Outcome) -> str:
    """Why Results and Costs open on different figures for one model."""
    cheapest = replace(outcome, policy=Policy("lowest-cost"))
    cost = outcome.scenario.money(cheapest.mcc)
    return f"The Costs page starts from the lowest-cost rule, which weighs each doubt and comes to {cost}."


def in_a_store(outcome: Outcome) -> str:
    """What becomes of the same photos under the live action."""
    live = replace(outcome, policy=LIVE)
    text = f"No hand checks are counted here. In a store, Fresh leaves {live.checked_share:.0%} to a person"
    if not (spoiled := live.counts[SPOILED].sum()):
        return f"{text}."
    sold = live.counts[SPOILED, :DISCARD].sum() / spoiled
    return f"{text}, and puts {f'{100 * sold:.3g}%' if sold else 'none'} of the spoiled ones on sale."
