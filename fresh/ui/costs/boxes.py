"""The scenario's boxes. An invalid entry gets a message, and the last valid value stays.

They are text boxes, because Streamlit's number box reads `12,50` as 1250.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.costs.settings import CELL_KEYS, MAX_CURRENCY_LENGTH, SETTINGS, from_box, to_box
from fresh.costs.table import derived_table
from fresh.errors import FreshError
from fresh.subjects import SUBJECTS, Subject
from fresh.ui.scenario import desk, keep
from fresh.ui.text import escape

BOX_PREFIX = "edit_"  # Of every box's key.
# Streamlit keeps a column 128 px wide, and would hide the rest of a grid behind a scroll bar.
# A cost table shows its derived costs as placeholders, which must read as figures and not as hints.
GRID_STYLE = """<style>
[data-test-wrap=false] > .stColumn { min-width: 0 }
[data-test-wrap=false] input { padding-inline: 0.4rem 0 }
.st-key-cost_table input::placeholder { color: inherit; opacity: 1 }
.st-key-cost_table input:focus::placeholder { opacity: 0.4 }
.st-key-cost_table input:not(:placeholder-shown) { font-weight: 700 }
</style>"""
_HELP = {
    "currency": "A label for every food's amounts. Nothing is converted.",
    "incident_cost": "What it costs when a customer buys a spoiled item: claims, fines and reputation.",
    "check_miss_rate": "How often the checker takes a piece for one grade better than it is.",
    "shelf_spoiled": "The rest of the shelf is fresh. The mix changes the daily figures only.",
}


def take_edits() -> None:
    """Brings the scenarios in line with the boxes. Call on every run: a click can stop a callback."""
    # Of every food, because one request can bring both an edit and a change of food.
    for subject in SUBJECTS.values():
        if subject.grades and (boxes := Boxes(subject)).entered != boxes.scenario:
            keep(desk().holding(subject, replace(desk().sheet(subject), scenario=boxes.entered)), subject)


def grid_row(cells: int, heading: str = "") -> Sequence[DeltaGenerator]:
    """The places of a row of boxes, which shrink rather than wrap."""
    if not heading:
        return st.columns(cells, gap="xsmall", vertical_alignment="bottom", wrap=False)
    title, *places = st.columns(cells + 1, gap="xsmall", vertical_alignment="center", wrap=False)
    title.markdown(f":small[{escape(heading)}]")
    return places


def grid_heading(corner: str, titles: Sequence[str]) -> None:
    for place, title in zip(grid_row(len(titles) + 1), [corner, *titles], strict=True):
        place.caption(escape(title))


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
            for key, place in zip(keys, grid_row(len(keys), heading), strict=True):
                # After a lost session, what a box holds is known only once it has been drawn.
                with place:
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
            options["placeholder"] = f"{derived_table(self.scenario).flat[CELL_KEYS.index(key)]:,.2f}"
        if not labelled:
            options["label_visibility"] = "collapsed"
        units = {"chance": " (%)", "money": f" ({escape(self.scenario.currency)})"}
        label = SETTINGS[key].label + units.get(SETTINGS[key].kind, "")
        return st.text_input(label, self.shown[key], **options)

    def _widget(self, key: str) -> str:
        owner = "all" if key == "currency" else self.subject.name
        return f"{BOX_PREFIX}{owner}_{key}_{self.editions.get(key, '')}"
