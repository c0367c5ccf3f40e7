"""Which of a food's models are compared, on which photos, by which rule."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.costs.files import View
from fresh.costs.rules import RULES
from fresh.evaluation.comparison import Comparison, Ranked
from fresh.evaluation.model_predictions import (
    by_grade,
    line_up,
    partial_predictions,
    priced_subjects,
    shipped_predictions,
)
from fresh.evaluation.outcome import Policy, Priced
from fresh.evaluation.sets import checked_in_store, describe_set, predictions_on
from fresh.predictions import STORE_SET
from fresh.reports import findings
from fresh.reports.glossary import RULE_HELP, SIMULATED, counted
from fresh.subjects import Subject
from fresh.ui.access import in_demo, may_read, offered_cards
from fresh.ui.choices import choice
from fresh.ui.costs.own_model import own_predictions
from fresh.ui.linked import choose_set, linked_choice, linked_switch
from fresh.ui.monitor import warn_of_drift
from fresh.ui.scenario import current_scenario
from fresh.ui.text import escape

_CHECKS_HELP = (
    "With hand checks on, a person checks each unfamiliar or refused photo, and each one where a check is "
    "cheaper than the expected mistake. Off, the model must sell, discount or discard every piece."
)


def choose_comparison(subject: Subject, controls: DeltaGenerator) -> tuple[Comparison, View, list[str]]:
    """The comparison, the choices that made it, and what a reader should know about its limits."""
    cards = [card for card in offered_cards() if card.about is subject]
    checked = checked_in_store(cards) if may_read() else []
    with controls.container(horizontal=True, vertical_alignment="bottom"):
        set_name = choose_set([*priced_subjects()[subject], *[STORE_SET] * bool(checked)])
        rule = linked_choice("Decision rule", RULES, Policy().rule, "rule", RULE_HELP)
        checks = (
            linked_choice("Hand checks", {"off": "Off", "on": "On"}, "off", "checks", _CHECKS_HELP) == "on"
        )
    ours = shipped_predictions(set_name)
    partial = partial_predictions(ours)
    with_partial = bool(partial) and linked_switch("partial")
    if set_name == STORE_SET:
        compared = tuple(by_grade(predictions_on(card, set_name)) for card in checked)
    else:
        ours = tuple(predictions for predictions in ours if with_partial or predictions not in partial)
        theirs = own_predictions(subject.name)
        compared = line_up(ours, by_grade(theirs) if theirs else None)
    comparison = Comparison(set_name, compared, current_scenario(subject), Policy(rule, checks))
    caveats = findings.caveats(comparison, photos_in_set=max(map(len, ours), default=0))
    caveats += [SIMULATED] * (set_name == STORE_SET and in_demo())
    best = next((card for card in checked if card.name == comparison.best.predictions.name), None)
    controls.caption(escape(" ".join([describe_set(set_name, best), *caveats])))
    if set_name == STORE_SET:
        warn_of_drift()
    return comparison, View(set_name, rule, checks, with_partial), caveats


def offer_partial(set_name: str) -> None:
    """The switch that `choose_comparison` reads."""
    if partial := partial_predictions(shipped_predictions(set_name)):
        key, on = choice("partial", (False, True), False)
        titles = ", ".join(predictions.title for predictions in partial)
        help = f"{titles}. All models are then compared on the photos that they share."
        label = f"Add {counted(len(partial), 'model')} tested on only some of these photos"
        st.toggle(label, on, key=key, help=escape(help))


def choose_outcome[Each: Priced](comparison: Ranked[Each], key: str) -> Each:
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
