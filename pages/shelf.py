"""What should be done with everything on this shelf?"""

import streamlit as st

from fresh.ui.access import offered_cards, trusted
from fresh.ui.feedback import SAVE_HELP
from fresh.ui.model_picker import pick_model
from fresh.ui.scenario import current_scenario
from fresh.ui.shelf import check_shelf, pick_shelf, show_shelf
from fresh.ui.state import current_model

st.title("Shelf check", anchor=False)
scenario, model = current_scenario(), current_model()
with st.container(border=True):
    files, settings = st.columns([1.6, 1])
    with files:
        shelf = pick_shelf(model.about.task)
    with settings:
        pick_model(offered_cards(), model)
        save = trusted() and st.toggle("Save these checks for Monitor", help=SAVE_HELP)
show_shelf(check_shelf(shelf, model, scenario, save and shelf.own), shelf, model, scenario)
