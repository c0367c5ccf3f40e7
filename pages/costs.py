"""What each model's mistakes cost, under which assumptions, and whether it pays."""

import streamlit as st

from fresh.subjects import SUBJECTS
from fresh.ui.costs.any_classes import show_any_classes
from fresh.ui.costs.boxes import BOX_PREFIX, NARROW_COLUMNS, take_edits
from fresh.ui.costs.grades import show_grades
from fresh.ui.costs.places import choose_place
from fresh.ui.leaving import hold_links_for

take_edits()
st.html(NARROW_COLUMNS)
heading = st.container(horizontal=True, vertical_alignment="center")
with heading:
    st.title("Costs", anchor=False, width="content")
    place = choose_place()
    st.space("stretch")
    if st.button("Yearly case", icon=":material/savings:"):
        st.switch_page("pages/case.py")
controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
if place in SUBJECTS:
    show_grades(SUBJECTS[place], controls, heading)
else:
    show_any_classes(place, controls)
hold_links_for(BOX_PREFIX)
