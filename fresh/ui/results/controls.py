"""Which model's results are shown, on which photos."""

import streamlit as st

from fresh.catalogue.cards import card
from fresh.evaluation.model_predictions import ModelPredictions, model_predictions
from fresh.predictions import EVALUATION_SETS, sets_of
from fresh.subjects import DEFAULT_SUBJECTS, Task
from fresh.ui.access import offered_cards
from fresh.ui.linked import choose_set
from fresh.ui.model_picker import model_in_use, pick_model
from fresh.ui.text import escape


def choose_results() -> tuple[ModelPredictions, str]:
    """The model's predictions, and the name of their set."""
    offered, model = [each for each in offered_cards() if sets_of(each)], model_in_use()
    if not sets_of(model):
        model = card(DEFAULT_SUBJECTS[Task.GRADE].default_model)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        pick_model(offered, model)
        set_name = choose_set(sets_of(model))
    st.caption(escape(EVALUATION_SETS[set_name]))
    return model_predictions(model, set_name), set_name
