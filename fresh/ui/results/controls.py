"""Which model's results are shown, on which photos."""

import streamlit as st

from fresh.evaluation.entrants import Entrant, sets_of, stored_entrant
from fresh.evaluation.stored import EVALUATION_SETS
from fresh.grades import GRADES
from fresh.models.catalogue import cards
from fresh.ui.costs.widgets import choose_set
from fresh.ui.state import choose_model, current_model
from fresh.ui.text import escape


def choose_results() -> tuple[Entrant, str]:
    """The model's predictions, and the name of their set."""
    offered = {card.name: card for card in cards() if sets_of(card)}
    names = list(offered)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        name = st.selectbox(
            "Model",
            names,
            names.index(current_model()) if current_model() in names else 0,
            lambda name: offered[name].title,
            key="results_model",
            width=340,
        )
        set_name = choose_set(sets_of(offered[name]) if offered else [])
    if tuple(offered[name].classes) == GRADES:
        choose_model(name)
    st.caption(escape(EVALUATION_SETS[set_name]))
    return stored_entrant(offered[name], set_name), set_name
