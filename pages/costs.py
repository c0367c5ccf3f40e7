"""What do a model's mistakes cost, and what does a chain save in a year?"""

import streamlit as st

from fresh.ui.case.view import show_year, take_case_edits
from fresh.ui.costs.boxes import take_edits
from fresh.ui.costs.view import show_mistakes
from fresh.ui.views import choose_view

# Of both views, because one request can bring an edit and the switch to the other.
take_edits()
case_edits = take_case_edits()
heading = st.container(horizontal=True, vertical_alignment="center")
with heading:
    st.title("Costs", anchor=False, width="content")
    view = choose_view({"mistakes": "Cost of mistakes", "year": "Yearly case"}, "costs_view")
    st.space("stretch")
if view == "year":
    show_year(case_edits, heading)
else:
    show_mistakes(heading)
