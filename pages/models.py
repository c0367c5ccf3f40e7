"""How was each model made, and how did its run go?"""

import streamlit as st

from fresh.cards import DEFAULT_MODEL, shipped_cards
from fresh.reports.runs import run_table
from fresh.ui.access import offered_cards
from fresh.ui.card import show_card, show_curves, show_graders
from fresh.ui.model_picker import model_in_use, pick_model
from fresh.ui.tables import show_table

st.title("Models", anchor=False)
model = model_in_use()
pick_model(offered_cards(), model)
words, curves = st.columns([1.2, 1], gap="medium")
with words.container(border=True):
    show_card(model)
with curves:
    show_curves(model)
    if model.name == DEFAULT_MODEL:
        show_graders()
if runs := [card for card in shipped_cards() if card.subject == model.subject]:
    show_table(run_table(runs))
