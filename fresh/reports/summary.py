"""One model's costs in full, as `fresh cost` prints them."""

import math
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from fresh.costs.table import ACTIONS, INSPECT
from fresh.evaluation.outcome import LIVE, Outcome, Policy
from fresh.reports import cost_tables, findings
from fresh.tables.table import whole


def as_json(outcome: Outcome, set_name: str | None) -> dict[str, Any]:
    """`outcome` is without hand checks. A figure that does not exist is None."""
    predictions = outcome.predictions
    summary = {
        "model": predictions.name,
        "food": predictions.subject.name,
        "set": set_name,
        "rule": outcome.policy.rule,
        "photos": len(predictions),
        "classes": predictions.classes,
        "cost_table": outcome.costs[:, :INSPECT],
        "accuracy": predictions.scores.accuracy,
        "precision": predictions.scores.precision,
        "recall": predictions.scores.recall,
        **_figures(outcome),
        "with_hand_checks": _with_checks(replace(outcome, policy=Policy(outcome.policy.rule, checks=True))),
        "live": None if predictions.labels_only else _with_checks(replace(outcome, policy=LIVE)),
        "warnings": findings.changed_actions(outcome),
        "scenario": {key: value for key, value in outcome.scenario.settings().items() if value is not None},
    }
    return _plain(summary)


def as_text(outcome: Outcome, set_name: str | None) -> str:
    predictions, money = outcome.predictions, outcome.scenario.money
    where = f" of the {set_name} set" if set_name else ""
    counts = cost_tables.by_grade("Photos", cost_tables.taken(outcome, outcome.counts), whole)
    tables = [cost_tables.costs_per_item(outcome.scenario), counts, cost_tables.rules(outcome)]
    opening = (
        f"{predictions.title} on {len(predictions):,} photos{where}. Rule: {str(outcome.policy).lower()}.\n"
        f"MCC (misclassification cost) {money(outcome.total)}, accuracy {predictions.scores.accuracy:.1%}."
    )
    notes = [
        *findings.changed_actions(outcome),
        findings.safety(outcome),
        findings.business_case(outcome),
        *findings.assumed_defaults(predictions.subject),
    ]
    return "\n\n".join([opening, *(table.to_text() for table in tables), *notes])


def _figures(outcome: Outcome) -> dict[str, Any]:
    return {
        "confusion": cost_tables.taken(outcome, outcome.counts),
        "mcc": round(outcome.total, 8),
        "mcc_per_451": round(outcome.mcc, 8),
        "mcc_per_451_interval": outcome.mcc_interval,
        "spoiled_on_sale": asdict(outcome.spoiled_on_sale),
        "day": asdict(outcome.day),
    }


def _with_checks(outcome: Outcome) -> dict[str, Any]:
    return {"actions": ACTIONS, "checked_share": outcome.checked_share} | _figures(outcome)


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [_plain(each) for each in value]
    if isinstance(value, np.ndarray):
        return value.tolist()
    return None if isinstance(value, float) and math.isnan(value) else value
