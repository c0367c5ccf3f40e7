"""Which models are compared, on which photos, by which rule."""

import streamlit as st

from fresh.costs.scenario import Scenario
from fresh.evaluation import findings
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.entrants import line_up, partial_entrants, stored_entrants
from fresh.evaluation.outcome import RULES, Policy
from fresh.evaluation.stored import MEAT_SETS
from fresh.ui.costs.own_model import own_predictions
from fresh.ui.costs.widgets import RULE_HELP, choose_set, linked_choice
from fresh.ui.text import escape

_CHECKS_HELP = (
    "With hand checks on, a person checks each unfamiliar or refused photo, and each one where a check is "
    "cheaper than the expected mistake. Off, the model must sell, discount or discard every piece."
)


def choose_comparison(scenario: Scenario) -> tuple[Comparison, list[str]]:
    """The comparison, and what a reader should know about its limits."""
    rules = {title: rule for rule, title in RULES.items()}
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        set_name = choose_set(list(MEAT_SETS))
        rule = linked_choice("Decision rule", list(rules), RULES[Policy().rule], "rule", RULE_HELP)
        checks = linked_choice("Hand checks", ["Off", "On"], "Off", "checks", _CHECKS_HELP) == "On"
        ours = stored_entrants(set_name)
        partial = partial_entrants(ours)
        if partial and not st.toggle(
            f"Add {len(partial)} scored on part of this set",
            key="partial",
            help=escape(
                f"{'; '.join(entrant.title for entrant in partial)}. "
                "All models are then compared on the photos that they share."
            ),
            bind="query-params",
        ):
            ours = tuple(entrant for entrant in ours if entrant not in partial)
    comparison = Comparison(set_name, line_up(ours, own_predictions()), scenario, Policy(rules[rule], checks))
    caveats = findings.caveats(comparison, photos_in_set=max(map(len, ours)))
    st.caption(escape(" ".join([MEAT_SETS[set_name], *caveats])))
    return comparison, caveats
