"""Which models are compared, on which photos, by which rule."""

import streamlit as st

from fresh.costs.scenario import Scenario
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.model_predictions import line_up, partial_predictions, shipped_predictions
from fresh.evaluation.outcome import RULES, Outcome, Policy
from fresh.predictions import EVALUATION_SETS
from fresh.reports import findings
from fresh.reports.glossary import RULE_HELP
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.costs.own_model import own_predictions
from fresh.ui.linked import choose_set, linked_choice
from fresh.ui.text import escape

_CHECKS_HELP = (
    "With hand checks on, a person checks each unfamiliar or refused photo, and each one where a check is "
    "cheaper than the expected mistake. Off, the model must sell, discount or discard every piece."
)


def choose_comparison(scenario: Scenario) -> tuple[Comparison, list[str]]:
    """The comparison, and what a reader should know about its limits."""
    rules = {title: rule for rule, title in RULES.items()}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        set_name = choose_set(DEFAULT_SUBJECTS[Task.GRADE].evaluation_sets)
        rule = linked_choice("Decision rule", list(rules), RULES[Policy().rule], "rule", RULE_HELP)
        checks = linked_choice("Hand checks", ["Off", "On"], "Off", "checks", _CHECKS_HELP) == "On"
        ours = shipped_predictions(set_name)
        partial = partial_predictions(ours)
        if partial and not st.toggle(
            f"Add {len(partial)} scored on part of this set",
            key="partial",
            help=escape(
                f"{'; '.join(predictions.title for predictions in partial)}. "
                "All models are then compared on the photos that they share."
            ),
            bind="query-params",
        ):
            ours = tuple(predictions for predictions in ours if predictions not in partial)
    comparison = Comparison(set_name, line_up(ours, own_predictions()), scenario, Policy(rules[rule], checks))
    caveats = findings.caveats(comparison, photos_in_set=max(map(len, ours)))
    st.caption(escape(" ".join([EVALUATION_SETS[set_name], *caveats])))
    return comparison, caveats


def choose_outcome(comparison: Comparison, key: str) -> Outcome:
    """One model's outcome; by default the cheapest, whichever that becomes."""
    titles = {outcome.predictions.name: outcome.predictions.title for outcome in comparison.outcomes}
    name = st.selectbox("Model", titles, None, titles.__getitem__, key=key, placeholder="The cheapest")
    return next((each for each in comparison.outcomes if each.predictions.name == name), comparison.best)
