"""Every shipped model, by its job, beside those of the study that set the job."""

import streamlit as st

from fresh.cards import shipped_cards
from fresh.reports.model_tables import line_up
from fresh.ui.tables import show_table


def show_line_up() -> None:
    cards = shipped_cards()
    first, rest = st.columns(2)
    for number, subject in enumerate(dict.fromkeys(card.about for card in cards)):
        with (rest if number else first).container(border=True, gap="xsmall"):
            show_table(line_up([card for card in cards if card.about is subject]))
