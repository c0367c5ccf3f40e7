"""Which product is on the scale?"""

import streamlit as st

from fresh.subjects import Task
from fresh.teaching.taps import with_taps
from fresh.ui.access import may_use_taught, offered_cards, trusted
from fresh.ui.assortment import edit_assortment
from fresh.ui.checks import checked
from fresh.ui.explain.origin import WORKINGS, show_origin
from fresh.ui.feedback import saving_choices
from fresh.ui.model_picker import model_in_use, pick_model
from fresh.ui.picker import pick_photo
from fresh.ui.scale import show_kiosk, show_screen, show_workings
from fresh.ui.state import answers_about
from fresh.ui.verdict import show_picture

st.title("Scale", anchor=False)
model = model_in_use(Task.SHORTLIST)
photo, results = pick_photo(Task.SHORTLIST)
with results.container():
    show_origin(photo, model)
screen, camera = results.columns([2.1, 1], gap="medium")
with camera:
    show_picture(photo.pixels, photo.name)
    pick_model(offered_cards(Task.SHORTLIST), model)
    saving_choices()
with screen.container(border=True):
    result = checked(photo, model)
    result = with_taps(result) if may_use_taught() else result
    show_screen(result, answers_about(photo, Task.SHORTLIST))

workings = results.expander(
    "How it decided", icon=":material/search_insights:", key=WORKINGS, on_change="rerun", bind="query-params"
)
if workings.open:
    with workings:
        show_workings(result)

if trusted():
    products = st.expander("Products on the scale", icon=":material/list:", key="products", on_change="rerun")
    if products.open:
        with products:
            edit_assortment()
    with st.expander("Run it as a kiosk", icon=":material/point_of_sale:"):
        show_kiosk()
