"""The cost table and the rule that predictions of any classes start with."""

from contextlib import suppress

from fresh.costs.classes import ClassCosts
from fresh.costs.scenario import Scenario
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import ClassOutcome, Outcome, Policy, Priced
from fresh.grades import GRADES
from fresh.products.scale import prices_of
from fresh.store.database import StoreError


def default_costs(predictions: ModelPredictions, use_store: bool) -> ClassCosts:
    """By grade where the classes stand for grades, and else by the product list's prices."""
    if use_store and not predictions.grades and predictions.classes != GRADES:
        with suppress(StoreError):  # The table says which prices it has.
            return ClassCosts(predictions.classes, prices=prices_of(predictions.classes))
    return ClassCosts(predictions.classes, predictions.grades)


def default_rule(predictions: ModelPredictions) -> str:
    """A scale offers the likeliest product, whatever it costs."""
    return "lowest-cost" if predictions.subject.grades and not predictions.labels_only else "most-likely"


def priced(predictions: ModelPredictions, scenario: Scenario, policy: Policy, table: ClassCosts) -> Priced:
    """The three grades go by the scenario alone."""
    if predictions.classes == GRADES:
        return Outcome(predictions, scenario, policy)
    return ClassOutcome(predictions, scenario, policy, table)
