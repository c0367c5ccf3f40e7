"""Which model's results are shown, on which photos, by which rule."""

from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import ModelPredictions, by_grade, rivals
from fresh.evaluation.outcome import Policy
from fresh.evaluation.pricing import priced
from fresh.evaluation.sets import describe_set, predictions_on, scored_sets
from fresh.grades import GRADES
from fresh.predictions import OWN_SET, STORE_SET
from fresh.reports.glossary import RULE_HELP, SIMULATED, rule_titles
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.access import in_demo, may_read, offered_cards
from fresh.ui.costs.class_table import class_costs
from fresh.ui.costs.own_model import Brought
from fresh.ui.linked import choose_set, linked_choice
from fresh.ui.linked_model import choose_linked_model
from fresh.ui.monitor import warn_of_drift
from fresh.ui.scenario import scenario_for
from fresh.ui.visit import visit

_UPLOADED = "The predictions that you uploaded on Costs."


@dataclass(frozen=True)
class Shown:
    answers: Answers
    set_name: str
    about_photos: str

    def of(self, predictions: ModelPredictions) -> Answers:
        """Another model's answers, by the same rule and costs."""
        return Answers(replace(self.answers.outcome, predictions=predictions))

    def rivals(self) -> tuple[ModelPredictions, ...]:
        return rivals(self.answers.predictions, self.set_name)


def choose_results(heading: DeltaGenerator, method: DeltaGenerator) -> Shown:
    """The model and the photos are chosen in `heading`, and the rule in `method`."""
    cards = {card.name: card for card in offered_cards()}
    sets = {name: found for name, card in cards.items() if (found := scored_sets(card, may_read()))}
    uploads = {f"upload:{place}": each for place, each in visit().of(Brought).uploads().items()}
    titles = {name: cards[name].title for name in sets} | {name: each.title for name, each in uploads.items()}
    name = choose_linked_model(titles, _first_model(sets), "results_model", heading)
    with heading:
        set_name = choose_set(sets.get(name, [OWN_SET]))
    predictions = uploads.get(name) or predictions_on(cards[name], set_name)
    if set(predictions.classes) == set(GRADES):
        predictions = by_grade(predictions)
    rules = (
        {"most-likely": ""} if predictions.labels_only else dict(reversed(rule_titles(predictions).items()))
    )
    with method:
        rule = linked_choice("Decision rule", rules, "most-likely", "rule", RULE_HELP, "results_rule")
    outcome = priced(predictions, scenario_for(predictions.subject), Policy(rule), class_costs(predictions))
    about = _UPLOADED if name in uploads else describe_set(set_name, cards[name])
    if set_name == STORE_SET:
        warn_of_drift()
        about += f" {SIMULATED}" * in_demo()
    return Shown(Answers(outcome), set_name, about)


def _first_model(sets: dict[str, list[str]]) -> str:
    """A link to the store's hand checks opens on a model that has some."""
    usual = DEFAULT_SUBJECTS[Task.GRADE].default_model
    if st.query_params.get("set") == STORE_SET:
        return next((name for name in (usual, *sets) if STORE_SET in sets[name]), usual)
    return usual
