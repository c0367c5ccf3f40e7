"""Which food's models are compared, on which photos, by which rule."""

import streamlit as st

from fresh.costs.link import from_query
from fresh.costs.settings import FOOD
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.model_predictions import (
    line_up,
    partial_predictions,
    priced_subjects,
    shipped_predictions,
)
from fresh.evaluation.outcome import RULES, Outcome, Policy
from fresh.predictions import EVALUATION_SETS
from fresh.reports import findings
from fresh.reports.glossary import RULE_HELP
from fresh.subjects import Subject
from fresh.ui.choices import choice, is_chosen, set_choice
from fresh.ui.costs.own_model import own_predictions
from fresh.ui.linked import choose_set, linked_choice, linked_toggle, went_back
from fresh.ui.scenario import LINK_KEYS, Kept, current_scenario
from fresh.ui.text import escape
from fresh.ui.visit import visit

_CHECKS_HELP = (
    "With hand checks on, a person checks each unfamiliar or refused photo, and each one where a check is "
    "cheaper than the expected mistake. Off, the model must sell, discount or discard every piece."
)


def choose_comparison() -> tuple[Comparison, list[str]]:
    """The comparison, and what a reader should know about its limits."""
    rules, sets = {title: rule for rule, title in RULES.items()}, priced_subjects()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        subject = _choose_food(list(sets))
        set_name = choose_set(sets[subject])
        rule = linked_choice("Decision rule", list(rules), RULES[Policy().rule], "rule", RULE_HELP)
        checks = linked_choice("Hand checks", ["Off", "On"], "Off", "checks", _CHECKS_HELP) == "On"
        ours = shipped_predictions(set_name)
        partial = partial_predictions(ours)
        if partial and not linked_toggle(
            f"Add {len(partial)} scored on part of this set",
            "partial",
            escape(
                f"{'; '.join(predictions.title for predictions in partial)}. "
                "All models are then compared on the photos that they share."
            ),
        ):
            ours = tuple(predictions for predictions in ours if predictions not in partial)
    scenario, compared = current_scenario(subject), line_up(ours, own_predictions(subject))
    comparison = Comparison(set_name, compared, scenario, Policy(rules[rule], checks))
    caveats = findings.caveats(comparison, photos_in_set=max(map(len, ours)))
    st.caption(escape(" ".join([EVALUATION_SETS[set_name], *caveats])))
    return comparison, caveats


def choose_outcome(comparison: Comparison, key: str) -> Outcome:
    """One model's outcome; by default the cheapest, whichever that becomes."""
    if len(comparison.outcomes) == 1:
        return comparison.best
    titles = {outcome.predictions.name: outcome.predictions.title for outcome in comparison.outcomes}
    name = st.selectbox(
        "Model",
        titles,
        None,
        titles.__getitem__,
        key=f"{key}_{comparison.subject.name}",
        placeholder="The cheapest",
    )
    return next((each for each in comparison.outcomes if each.predictions.name == name), comparison.best)


def _choose_food(subjects: list[Subject]) -> Subject:
    """`current_scenario` writes it to the URL, with its settings."""
    kept, foods = visit().of(Kept), {subject.name: subject for subject in subjects}
    query = st.query_params.to_dict()
    if went_back() or (not is_chosen(FOOD) and query.keys() & LINK_KEYS):
        set_choice(FOOD, from_query(query)[0].name)
    key, name = choice(FOOD, foods, (kept.food if kept.food in subjects else subjects[0]).name)
    if len(foods) > 1:
        st.segmented_control(
            "Food", foods, default=name, required=True, format_func=lambda name: foods[name].title, key=key
        )
    kept.food = foods[name]
    return foods[name]
