"""The scenario's boxes. An invalid entry gets a message, and the last valid value stays.

They are text boxes, because Streamlit's number box reads `12,50` as 1250.
"""

from dataclasses import replace
from typing import Any

import streamlit as st

from fresh.costs.settings import CELL_KEYS, MAX_CURRENCY_LENGTH, PRICES, SETTINGS, from_box, to_box
from fresh.costs.table import derived_table
from fresh.errors import FreshError
from fresh.subjects import SUBJECTS, Subject
from fresh.ui.scenario import desk, keep
from fresh.ui.text import escape

GRADE_WIDTH, CHANCE_WIDTH, PRICE_WIDTH = 64, 76, 112  # In pixels: a row fits a 1,280 px laptop.

_HELP = {
    "currency": "A label for every food's amounts. Nothing is converted.",
    "incident_cost": "What it costs when a customer buys a spoiled item: claims, fines and reputation.",
    "check_miss_rate": "How often the checker takes a piece for one grade better than it is.",
    "shelf_spoiled": "The rest of the shelf is fresh. The mix changes the daily figures, not MCC.",
}


def take_edits() -> None:
    """Brings the scenarios in line with the boxes. Call on every run: a click can stop a callback."""
    # Of every food, because one request can bring both an edit and a change of food.
    for subject in SUBJECTS.values():
        if subject.grades and (boxes := Boxes(subject)).entered != boxes.scenario:
            keep(desk().holding(subject, replace(desk().sheet(subject), scenario=boxes.entered)), subject)


class Boxes:
    """One subject's boxes as they stand in this run."""

    def __init__(self, subject: Subject) -> None:
        self.scenario, self.subject, self.editions = desk().scenario(subject), subject, desk().editions
        self.shown = {key: to_box(key, value) for key, value in self.scenario.settings().items()}
        self.typed = {key: st.session_state.get(self._widget(key), text) for key, text in self.shown.items()}
        values, unreadable = {}, {}
        for key, typed in self.typed.items():
            if typed != self.shown[key]:
                try:
                    values[key] = from_box(key, typed, self.scenario.currency)
                except FreshError as error:
                    unreadable[key] = str(error)
        self.entered, invalid = self.scenario.changed_where_valid(values)
        self.problems = unreadable | invalid

    def row(self, *keys: str, heading: str = "") -> None:
        # One container a row, so that a message does not move the boxes below, which would lose their focus.
        with st.container():
            with st.container(
                horizontal=True, gap="xsmall", vertical_alignment="center" if heading else "bottom"
            ):
                if heading:
                    st.markdown(f":small[{heading}]", width=GRADE_WIDTH)
                for key in keys:
                    # After a lost session, what a box holds is known only once it has been drawn.
                    if self._box(key, labelled=not heading) != self.typed[key]:
                        st.rerun()
            for key in keys:
                if problem := self.problems.get(key):
                    kept = self.scenario.show(key, self.scenario.settings()[key])
                    st.error(escape(f"{problem} Still using {kept}."))

    def _box(self, key: str, labelled: bool) -> str:
        options: dict[str, Any] = {"key": self._widget(key), "help": _HELP.get(key), "on_change": take_edits}
        options["autocomplete"] = "off"
        if key == "currency":
            return st.text_input("Currency", self.shown[key], MAX_CURRENCY_LENGTH, **options)
        if key in CELL_KEYS:
            options["placeholder"] = f"{derived_table(self.scenario).flat[CELL_KEYS.index(key)]:g}"
        if not labelled:
            options |= {"label_visibility": "collapsed", "width": CHANCE_WIDTH}
        if key in PRICES:
            options["width"] = PRICE_WIDTH
        units = {"chance": " (%)", "money": f" ({escape(self.scenario.currency)})"}
        label = SETTINGS[key].label + units.get(SETTINGS[key].kind, "")
        return st.text_input(label, self.shown[key], **options)

    def _widget(self, key: str) -> str:
        owner = "all" if key == "currency" else self.subject.name
        return f"edit_{owner}_{key}_{self.editions.get(key, '')}"
