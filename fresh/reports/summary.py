"""One model's costs in full. `fresh cost` and the API both call `price`."""

import math
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from fresh.cards import Card
from fresh.costs.files import ScenarioFile, View
from fresh.costs.rules import RULES
from fresh.costs.scenario import default_scenario
from fresh.costs.settings import CELL_KEYS
from fresh.costs.table import ACTIONS
from fresh.errors import FreshError
from fresh.evaluation.advice import advise
from fresh.evaluation.comparison import ClassComparison, Comparison, Ranked
from fresh.evaluation.cost_sheet import read_cost_sheet
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import ModelPredictions, by_grade
from fresh.evaluation.outcome import LIVE, ClassOutcome, Outcome, Policy, Priced
from fresh.evaluation.pricing import default_costs, default_rule
from fresh.evaluation.sets import predictions_on, scored_sets
from fresh.grades import GRADES
from fresh.predictions import STORE_SET, set_title
from fresh.reports import advice, class_tables, cost_tables, findings
from fresh.reports.charts import MAX_LABELLED_CLASSES
from fresh.reports.glossary import MCC, PER_DAY, counted, rule_titles
from fresh.tables.table import whole


def price(
    source: Card | ModelPredictions,
    scenario: ScenarioFile | None = None,
    set_name: str | None = None,
    rule: str | None = None,
    hand_checks: bool | None = None,
    costs: tuple[str, bytes] | None = None,
    use_store: bool = False,
    own_classes: bool = False,
) -> Summary:
    """What is not given follows the scenario file. `costs` is the name and content of a cost table.

    Classes that stand for grades are priced as grades, unless `costs` or `own_classes` is given.
    """
    view = scenario.view if scenario else View()
    if isinstance(source, Card):
        set_name = _set_of(source, set_name, view, use_store)
        predictions = predictions_on(source, set_name)
        if set(predictions.classes) == set(GRADES) or not (own_classes or costs):
            predictions = by_grade(predictions)
    else:
        set_name, predictions = (
            None,
            replace(source, subject=(scenario and scenario.subject) or source.subject),
        )
    if rule not in (None, *RULES):
        raise FreshError(f"The rule must be {' or '.join(RULES)}.")
    if predictions.labels_only and rule == "lowest-cost":
        raise FreshError("The lowest-cost rule needs one probability column a class. Use --rule most-likely.")
    if hand_checks and predictions.classes != GRADES:
        raise FreshError("Hand checks are priced for the three grades only.")
    subject = predictions.subject
    if not subject.grades and scenario:  # Of a scenario, only the currency bears on a scale.
        subject, view = scenario.subject or subject, View()
    assumed = (scenario.scenario if scenario else default_scenario)(subject)
    rule = "most-likely" if predictions.labels_only else rule or view.rule or default_rule(predictions)
    cells = read_cost_sheet(*costs, predictions.classes, assumed.currency) if costs else {}
    if predictions.classes != GRADES:
        table = default_costs(predictions, use_store).with_cells(cells, assumed)
        return Summary(ClassComparison(set_name or "", (predictions,), assumed, Policy(rule), table))
    keys = dict(zip(product(GRADES, GRADES), CELL_KEYS, strict=True))
    assumed = assumed.changed({keys[pair]: cost for pair, cost in cells.items()})
    policy = Policy(rule, bool(view.hand_checks if hand_checks is None else hand_checks))
    return Summary(Comparison(set_name or "", (predictions,), assumed, policy))


def _set_of(card: Card, asked: str | None, view: View, use_store: bool) -> str:
    if asked == STORE_SET and not use_store:
        raise FreshError("The store's own hand checks are for its staff only.")
    if not (names := scored_sets(card, use_store)):
        remedy = "Score it with `fresh evaluate`" if card.is_added else "Name a model that has been scored"
        raise FreshError(f"{card.name} has no stored predictions to price. {remedy}.")
    return asked or (view.set if view.set and view.set in names else names[0])


@dataclass(frozen=True)
class Summary:
    comparison: Ranked[Priced]  # Of the one model.

    @cached_property
    def verdict(self) -> dict[str, Any]:
        given = advise(self.comparison)
        return {
            "call": given.call.value,
            "headline": advice.headline(self.comparison, given),
            "reason": advice.recommendation(self.comparison, given),
            "safety": advice.safety(self.comparison.best, given),
            "more_photos": given.more,
        }

    def as_json(self) -> dict[str, Any]:
        """A figure that does not exist is None."""
        outcome = self.comparison.best
        predictions = outcome.predictions
        summary = {
            "model": predictions.name,
            "food": predictions.subject.name,
            "set": self.comparison.set_name or None,
            "rule": outcome.policy.rule,
            "hand_checks": outcome.policy.checks,
            "photos": len(predictions),
            "classes": predictions.classes,
            "cost_table": outcome.costs[:, : len(predictions.classes)],
            "accuracy": predictions.scores.accuracy,
            "precision": predictions.scores.precision,
            "recall": predictions.scores.recall,
            **_figures(outcome),
            "verdict": self.verdict,
        }
        if isinstance(outcome, ClassOutcome):
            summary |= {"currency": outcome.scenario.currency, "prices": dict(outcome.table.prices)}
        if isinstance(outcome, Outcome):
            settings = outcome.scenario.settings()
            summary |= {
                "with_hand_checks": _with_checks(outcome, Policy(outcome.policy.rule, checks=True)),
                "live": None if predictions.labels_only else _with_checks(outcome, LIVE),
                "warnings": findings.changed_actions(outcome),
                "scenario": {key: value for key, value in settings.items() if value is not None},
            }
        return _plain(summary)

    def as_text(self) -> str:
        outcome, set_name = self.comparison.best, self.comparison.set_name
        predictions, money = outcome.predictions, outcome.scenario.money
        where = f" of the {set_name} set ({set_title(set_name).lower()})" if set_name else ""
        rule = rule_titles(predictions)[outcome.policy.rule] + ", with hand checks" * outcome.policy.checks
        opening = (
            f"{predictions.title} on {counted(len(predictions), 'photo')}{where}. Rule: {rule.lower()}.\n"
            f"{MCC} {money(outcome.total)}, or {money(outcome.mcc)} {PER_DAY}. "
            f"Accuracy {predictions.scores.accuracy:.1%}."
        )
        verdict = f"{self.verdict['headline']}. {self.verdict['reason']}"
        return "\n\n".join(filter(None, [opening, *_details(outcome), verdict, self.verdict["safety"]]))


def _details(outcome: Priced) -> list[str]:
    if isinstance(outcome, Outcome):
        counts = cost_tables.by_grade("Photos", cost_tables.taken(outcome, outcome.counts), whole)
        tables = [cost_tables.costs_per_item(outcome.scenario), counts, cost_tables.rules(outcome)]
        notes = [
            *findings.changed_actions(outcome),
            findings.business_case(outcome),
            *findings.assumed_defaults(outcome.predictions.subject),
        ]
        return [*(table.to_text() for table in tables), *notes]
    assert isinstance(outcome, ClassOutcome)
    tables = [class_tables.costliest(Answers(outcome))]
    if len(outcome.predictions.classes) <= MAX_LABELLED_CLASSES:
        tables = [class_tables.costs(outcome), class_tables.confusion_counts(Answers(outcome))]
    return [*(table.to_text() for table in tables), findings.cost_basis(outcome)]


def _figures(outcome: Priced) -> dict[str, Any]:
    figures = {
        "confusion": outcome.counts,
        "mcc": round(outcome.total, 8),
        "mcc_per_451": round(outcome.mcc, 8),
        "mcc_per_451_interval": outcome.mcc_interval,
    }
    if not isinstance(outcome, Outcome):
        return figures
    return figures | {
        "confusion": cost_tables.taken(outcome, outcome.counts),
        "spoiled_on_sale": asdict(outcome.spoiled_on_sale),
        "day": asdict(outcome.day),
    }


def _with_checks(outcome: Outcome, policy: Policy) -> dict[str, Any]:
    checked = replace(outcome, policy=policy)
    return {"actions": ACTIONS, "checked_share": checked.checked_share} | _figures(checked)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    if isinstance(value, np.ndarray):
        return value.tolist()
    return None if isinstance(value, float) and math.isnan(value) else value
