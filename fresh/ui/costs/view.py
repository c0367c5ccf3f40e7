"""The first view of Costs: what each model's mistakes cost, and whether it pays."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.subjects import SUBJECTS
from fresh.ui.costs.any_classes import show_any_classes
from fresh.ui.costs.boxes import BOX_PREFIX, GRID_STYLE
from fresh.ui.costs.grades import show_grades
from fresh.ui.costs.places import choose_place
from fresh.ui.leaving import hold_links_for


def show_mistakes(heading: DeltaGenerator) -> None:
    st.html(GRID_STYLE)
    place = choose_place()
    if place in SUBJECTS:
        show_grades(SUBJECTS[place], heading)
    else:
        show_any_classes(place)
    hold_links_for(BOX_PREFIX)
