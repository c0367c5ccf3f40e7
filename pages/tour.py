"""Five minutes through the product, on live results."""

import streamlit as st

from fresh.ui.state import start_afresh
from fresh.ui.tour.steps import STEPS, Tour
from fresh.ui.visit import visit

tour = visit().of(Tour)
step, go_to = tour.step, tour.go_to
title, words, show = STEPS[step]

st.title(title, anchor=False)
st.progress((step + 1) / len(STEPS), f"Step {step + 1} of {len(STEPS)}")
with st.container(horizontal=True):
    st.button("Back", icon=":material/arrow_back:", on_click=go_to, args=(step - 1,), disabled=not step)
    if step + 1 < len(STEPS):
        st.button("Next", icon=":material/arrow_forward:", on_click=go_to, args=(step + 1,), type="primary")
    elif st.button("Try your own photo", icon=":material/photo_camera:", type="primary"):
        st.switch_page("pages/check.py")
    reset_help = "Forgets your photos, choices and assumptions. Other visitors and stored data are untouched."
    st.button(
        "Reset the demo",
        icon=":material/restart_alt:",
        on_click=start_afresh,
        type="tertiary",
        help=reset_help,
    )
st.markdown(words)
show()
