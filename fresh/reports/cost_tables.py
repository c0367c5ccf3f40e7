"""The tables of the Costs page, its report and `fresh cost`."""

import math
from dataclasses import replace

import numpy as np

from fresh.costs.rules import RULES
from fresh.costs.scenario import STUDY_SUBJECT, Scenario
from fresh.costs.settings import SETTINGS
from fresh.costs.table import ACTIONS, cost_table, derived_table, expected_gain, expected_loss
from fresh.evaluation.comparison import Comparison, Ranked
from fresh.evaluation.outcome import LIVE, Outcome, Policy, Priced
from fresh.evaluation.study import published
from fresh.grades import GRADES
from fresh.reports.findings import assumed_defaults
from fresh.reports.glossary import MCC, PER_DAY, counted
from fresh.subjects import Subject
from fresh.tables.table import Format, Table, percent, text, whole

ACTION_TITLES = [*(action.capitalize() for action in ACTIONS[:-1]), "Hand check"]


def by_grade(title: str, cells: np.ndarray, show: Format, note: str = "") -> Table:
    """Of (3, 3) or (3, 4) cells, by actual grade and action."""
    columns: dict[str, Format] = {"Actual grade": text} | dict.fromkeys(ACTION_TITLES[: cells.shape[1]], show)
    return Table(
        title, columns, [[grade.capitalize(), *row] for grade, row in zip(GRADES, cells, strict=True)], note
    )


def costs_per_item(scenario: Scenario) -> Table:
    note = (
        "What one item costs, by its actual grade and the action taken: expected loss (what the right action "
        "would have earned, plus incidents) less expected gain (price × chance of purchase)."
    )
    if overridden := [SETTINGS[key].label.lower() for key in scenario.overridden()]:
        note += f" Typed in: {'; '.join(overridden)}."
    return by_grade("Cost table", cost_table(scenario), scenario.money, note)


def working(scenario: Scenario) -> Table:
    write = np.vectorize("{:,.2f} − {:,.2f} = {:,.2f}".format)
    cells = write(expected_loss(scenario), expected_gain(scenario), derived_table(scenario))
    note = "What the right action would have earned, plus incidents, less what this action earns."
    return by_grade("How the cost table follows from the prices and risks", cells, text, note)


def assumptions(scenario: Scenario, subject: Subject) -> Table:
    rows = [
        [_label(key), scenario.show(key, value)]
        for key, value in scenario.settings().items()
        if value is not None
    ]
    return Table(
        "Assumptions", {"Assumption": text, "Value": text}, rows, " ".join(assumed_defaults(subject))
    )


def ranking(comparison: Comparison) -> Table:
    money = comparison.scenario.money
    columns: dict[str, Format] = {
        "Model": text,
        MCC: money,
        "Daily profit": money,
        "Accuracy": percent,
        "Spoiled on sale": whole,
    }
    rows = [
        [
            each.predictions.title,
            each.mcc,
            each.day.profit,
            each.predictions.scores.accuracy,
            each.spoiled_items_sold,
        ]
        for each in comparison.ranking
    ]
    return Table("Ranking", columns, rows, f"Costs are {PER_DAY}. Profit is before the cost of the food.")


def uncertainty(comparison: Ranked[Priced]) -> Table:
    money = comparison.scenario.money
    columns: dict[str, Format] = {"Model": text, MCC: money, "Low": money, "High": money, "Photos": whole}
    rows = [
        [each.predictions.title, each.mcc, *each.mcc_interval, len(each.predictions)]
        + ([each.spoiled_on_sale.group_bound] if isinstance(each, Outcome) else [])
        for each in comparison.ranking
    ]
    if isinstance(comparison, Comparison):
        columns["Spoiled on sale, at most"] = percent
    note = f"Costs are {PER_DAY}, with their likely range (95%). Look-alike photos count as one."
    return Table("Uncertainty", columns, rows, note)


def baselines(comparison: Comparison) -> Table:
    scenario, best = comparison.scenario, comparison.best
    rows = [[name, best.baseline_mccs[name], day.profit] for name, day in best.baseline_days.items()]
    return Table("Without a model", {"Way": text, MCC: scenario.money, "Daily profit": scenario.money}, rows)


def rules(outcome: Outcome) -> Table:
    money = outcome.scenario.money
    policies = [*(Policy(rule, checks) for checks in (False, True) for rule in reversed(RULES)), LIVE]
    if outcome.predictions.labels_only:
        policies = [Policy("most-likely")]
    rows = [
        [str(each.policy), each.mcc, each.day.profit, each.checked_share, each.spoiled_items_sold]
        for each in (replace(outcome, policy=policy) for policy in policies)
    ]
    columns: dict[str, Format] = {
        "Rule": text,
        MCC: money,
        "Daily profit": money,
        "Hand-checked": percent,
        "Spoiled on sale": whole,
    }
    note = "A store is told the lowest cost, with hand checks, within safety limits that no setting lifts."
    return Table(f"Decision rules for {outcome.predictions.title}", columns, rows, note)


def money_spent(outcome: Outcome) -> Table:
    title = f"Where the money goes for {outcome.predictions.title}"
    noun = "photo" if outcome.sample is None else "item"
    note = f"Count × cost in each cell, over {counted(round(outcome.counts.sum()), noun)}."
    return by_grade(title, taken(outcome, outcome.spent), outcome.scenario.money, note)


def taken(outcome: Outcome, cells: np.ndarray) -> np.ndarray:
    """(3, 4) cells, without the hand check's column where the policy has none."""
    return cells if outcome.policy.checks else cells[:, :-1]


def swings(outcome: Outcome) -> Table:
    number, money = "{:g}".format, outcome.scenario.money
    columns: dict[str, Format] = {
        "Low": number,
        "High": number,
        "Cost at low": money,
        "Cost at high": money,
    }
    rows = [[_label(swing.key), *swing.values, *swing.costs] for swing in outcome.swings()]
    return Table(f"Sensitivity of {outcome.predictions.title}", {"Assumption": text} | columns, rows)


def references(comparison: Comparison) -> list[Table]:
    """Published figures on the same food."""
    return [_study(comparison.scenario)] if comparison.subject is STUDY_SUBJECT else []


def _study(scenario: Scenario) -> Table:
    columns: dict[str, Format] = {
        "Model": text,
        "Accuracy": "{:.2%}".format,
        "Cost as published": "${:,.0f}".format,
        "Cost by your table": scenario.money,
    }
    rows = [
        [model.title, model.accuracy, model.mcc, model.repriced(scenario), model.remark]
        for model in published()
    ]
    note = (
        'From "Meat Freshness Prediction" (arXiv 2305.00986): its own test, likeliest grade, no hand checks. '
        "Only the two models with a published confusion matrix can be priced anew."
    )
    return Table("Published by the study", columns | {"Remark": text}, rows, note)


def scenario_differences(current: Scenario, other: Scenario, name: str) -> Table:
    theirs = other.settings()
    rows = [
        [_label(key), current.show(key, value), other.show(key, theirs[key])]
        for key, value in current.differences(other).items()
    ]
    return Table("How the scenarios differ", {"Assumption": text, "Current": text, name: text}, rows)


def scenario_profits(current: Comparison, other: Comparison, name: str) -> Table:
    ours, theirs = current.scenario, other.scenario
    rows = []
    for now, then in zip(current.outcomes, other.outcomes, strict=True):
        gain = now.day.profit - then.day.profit if ours.currency == theirs.currency else math.nan
        rows.append([now.predictions.title, now.day.profit, then.day.profit, gain])
    columns: dict[str, Format] = {
        "Model": text,
        "Current": ours.money,
        name: theirs.money,
        "Difference": ours.money,
    }
    note = "Mistakes can cost less while takings fall further, so compare scenarios on profit."
    return Table("Daily profit in each scenario", columns, rows, note)


def _label(key: str) -> str:
    return SETTINGS[key].label if key in SETTINGS else key.capitalize()
