"""Which models are there, how was each made, and what did it learn from?"""

import streamlit as st

from fresh.ui.models.card import show_one_model
from fresh.ui.models.data import show_data
from fresh.ui.models.line_up import show_line_up
from fresh.ui.views import choose_view

with st.container(horizontal=True, vertical_alignment="center"):
    st.title("Models", anchor=False, width="content")
    view = choose_view({"models": "The models", "data": "The photos they learned from"}, "models_view")
if view == "data":
    show_data()
else:
    show_line_up()
    show_one_model()
