"""What should be done with everything on this shelf?"""

import streamlit as st

from fresh.ui.access import offered_cards, trusted
from fresh.ui.changes import remembered
from fresh.ui.feedback import SAVE_HELP
from fresh.ui.model_picker import model_in_use, pick_model
from fresh.ui.scenario import current_scenarios
from fresh.ui.shelf import check_shelf, shelf_of, show_shelf
from fresh.ui.upload.box import results_of
from fresh.ui.uploads import upload_photos

st.title("Shelf check", anchor=False)
model = model_in_use()
scenarios = current_scenarios()
with st.container(border=True):
    files, settings = st.columns([1.6, 1])
    with files:
        upload = upload_photos("shelf")
    with settings:
        pick_model(offered_cards(), model)
        save = trusted() and st.toggle(
            "Save these checks for Monitor", help=SAVE_HELP, **remembered("save_shelf")
        )
with results_of(upload.batch):
    shelf = shelf_of(upload, model.about.task)
    show_shelf(check_shelf(shelf, model, scenarios, save and shelf.own), shelf, model, scenarios(model.about))
