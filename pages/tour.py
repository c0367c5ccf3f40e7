"""Five minutes from one bad fruit to a chain's year, on live results."""

import streamlit as st

from fresh.business.example import EXAMPLE
from fresh.demo.scenes import TITLES, warm
from fresh.ui.access import in_demo
from fresh.ui.tour.client import ask_for_client
from fresh.ui.tour.photos import download_networks, show_opening_photo
from fresh.ui.tour.steps import STEPS, show_step

if in_demo():
    show_step()
else:
    st.title("Tour", anchor=False)
    story, client = st.columns([1.2, 1], gap="large")
    with story:
        st.header("From one bad fruit to a year's saving, in five minutes", anchor=False)
        st.markdown("\n".join(f"1. {step.title}" for step in STEPS))
        st.caption(
            "Every verdict and figure is worked out live. The tour opens a demo store with simulated rounds. "
            "Your own store and your work here are set aside until you leave the demo."
        )
    with client.container(border=True):
        st.subheader("Who is it for?", anchor=False)
        ask_for_client(EXAMPLE, "Start the tour")
    with client:
        show_opening_photo()
    download_networks()
warm(*TITLES)
