"""Which model's results are shown, on which photos, by which rule."""

from dataclasses import dataclass, replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.cards import Card
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import ModelPredictions, by_grade, rivals
from fresh.evaluation.outcome import Policy
from fresh.evaluation.pricing import priced
from fresh.evaluation.sets import describe_set, predictions_on, scored_sets
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.predictions import OWN_SET, STORE_SET
from fresh.reports.glossary import RULE_HELP, rule_titles
from fresh.subjects import DEFAULT_SUBJECTS
from fresh.ui.access import offered_cards, trusted
from fresh.ui.choices import set_choice
from fresh.ui.costs.class_table import class_costs
from fresh.ui.costs.own_model import Brought
from fresh.ui.linked import choose_set, linked, linked_choice
from fresh.ui.model_picker import model_in_use
from fresh.ui.monitor import warn_of_drift
from fresh.ui.scenario import scenario_for
from fresh.ui.state import current_model
from fresh.ui.text import escape
from fresh.ui.visit import visit

FOLLOWED = "results_followed"  # The model of the other pages, when this one last looked.
_MISSING = "results_missing"  # The model that a link asked for, and the one shown in its place.


@dataclass(frozen=True)
class Shown:
    answers: Answers
    set_name: str

    def of(self, predictions: ModelPredictions) -> Answers:
        """Another model's answers, by the same rule and costs."""
        return Answers(replace(self.answers.outcome, predictions=predictions))

    def rivals(self) -> tuple[ModelPredictions, ...]:
        return rivals(self.answers.predictions, self.set_name)


def choose_results() -> Shown:
    cards = {card.name: card for card in offered_cards()}
    sets = {name: found for name, card in cards.items() if (found := scored_sets(card, trusted()))}
    uploads = {f"upload:{place}": each for place, each in visit().of(Brought).uploads().items()}
    titles = {name: cards[name].title for name in sets} | {name: each.title for name, each in uploads.items()}
    elsewhere = current_model() if "model" in st.query_params else model_in_use()
    warning = st.empty()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        name, notice = _choose_model(titles, sets, elsewhere, warning)
        set_name = choose_set(sets.get(name, [OWN_SET]))
        predictions = uploads.get(name) or predictions_on(cards[name], set_name)
        if set(predictions.classes) == set(GRADES):
            predictions = by_grade(predictions)
        rules = (
            {"most-likely": ""}
            if predictions.labels_only
            else dict(reversed(rule_titles(predictions).items()))
        )
        rule = linked_choice("Decision rule", rules, "most-likely", "rule", RULE_HELP, "results_rule")
    outcome = priced(predictions, scenario_for(predictions.subject), Policy(rule), class_costs(predictions))
    about = (
        "The predictions that you uploaded on Costs."
        if name in uploads
        else describe_set(set_name, cards[name])
    )
    st.caption(escape(f"{notice} {about}"))
    if set_name == STORE_SET:
        warn_of_drift()
    return Shown(Answers(outcome), set_name)


def _choose_model(
    titles: dict[str, str], sets: dict[str, list[str]], elsewhere: Card, warning: DeltaGenerator
) -> tuple[str, str]:
    """Starts on the link's model or that of the other pages, and says so where that has no results."""
    asked = st.query_params.get("model")
    default = (
        elsewhere.name if elsewhere.name in sets else DEFAULT_SUBJECTS[elsewhere.about.task].default_model
    )
    if st.query_params.get("set") == STORE_SET and STORE_SET not in sets[default]:
        default = next((name for name in sets if STORE_SET in sets[name]), default)
    if st.session_state.get(FOLLOWED, elsewhere.name) != elsewhere.name:
        set_choice("model", asked if asked in titles else default)
    st.session_state[FOLLOWED] = elsewhere.name
    key, name = linked("model", titles, default, quiet=True, always=True)
    st.selectbox("Model", titles, list(titles).index(name), titles.__getitem__, key=key, width=240)
    if asked and asked not in titles and name_key(asked) not in map(name_key, (name, titles[name])):
        st.session_state[_MISSING] = asked, name
    missing, instead = st.session_state.get(_MISSING, ("", None))
    if name == instead:
        warning.warning(
            escape(
                f"“{missing[:40]}” has no test photos, was deleted or needs a sign-in. "
                f"These results are of “{titles[name]}”."
            ),
            icon=":material/link_off:",
        )
        return name, ""
    st.session_state.pop(_MISSING, None)
    if elsewhere.name in sets or name != default:
        return name, ""
    return (
        name,
        f"“{elsewhere.title}” has no test photos of its own, so these results are of “{titles[name]}”.",
    )
