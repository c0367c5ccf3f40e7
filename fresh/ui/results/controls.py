"""Which model's results are shown, on which photos."""

import streamlit as st

from fresh.evaluation.entrants import Entrant, stored_entrant
from fresh.evaluation.stored import EVALUATION_SETS, sets_of
from fresh.ui.access import offered_cards
from fresh.ui.costs.widgets import choose_set
from fresh.ui.model_picker import pick_model
from fresh.ui.state import current_model
from fresh.ui.text import escape


def choose_results() -> tuple[Entrant, str]:
    """The model's predictions, and the name of their set."""
    model = current_model()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        pick_model(offered_cards(), model)
        set_name = choose_set(sets_of(model))
    st.caption(escape(EVALUATION_SETS[set_name]))
    return stored_entrant(model, set_name), set_name
