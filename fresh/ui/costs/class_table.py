"""The visitor's cost table for any classes, and the boxes that edit it. It outlasts a reload."""

from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from fresh.costs.classes import ClassCosts
from fresh.costs.settings import Setting, typed_number
from fresh.errors import FreshError
from fresh.evaluation.cost_sheet import MAX_BYTES, read_cost_sheet
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import ClassOutcome
from fresh.evaluation.pricing import default_costs
from fresh.numerals import write_number
from fresh.reports import class_tables, findings
from fresh.ui.access import trusted
from fresh.ui.changes import showing
from fresh.ui.choices import choice
from fresh.ui.costs.boxes import BOX_PREFIX, grid_heading, grid_row
from fresh.ui.costs.uploads import take_file
from fresh.ui.tables import csv_button
from fresh.ui.text import escape
from fresh.ui.visit import visit

MAX_GRID_CLASSES = 5
MAX_PRICE_BOXES = 200
# A box is known by its classes: none for the cost of any mistake, one for a price, and two for a cell.
Box = tuple[str, ...]


@dataclass
class _Edits:
    values: dict[Box, float] = field(default_factory=dict)  # The last valid ones.
    typed: dict[Box, str] = field(default_factory=dict)
    problems: dict[Box, str] = field(default_factory=dict)
    edition: int = 0  # Boxes are replaced, never written to: see `choices`.

    def take(self, box: Box, setting: Setting, currency: str, text: str) -> None:
        self.typed[box] = text
        self.problems.pop(box, None)
        try:
            if text.strip():
                self.values[box] = typed_number(setting, text, currency)
            else:
                self.values.pop(box, None)
        except FreshError as error:
            self.problems[box] = str(error)

    def start_from(self, values: dict[Box, float]) -> None:
        self.values, self.typed, self.problems, self.edition = values, {}, {}, self.edition + 1


class _AllEdits(dict[frozenset[str], _Edits]):
    """Models of the same classes share a table."""


def class_costs(predictions: ModelPredictions) -> ClassCosts:
    default, values = default_costs(predictions, trusted()), dict(_edits(predictions).values)
    return replace(
        default,
        mistake_cost=values.get((), default.mistake_cost),
        prices={**default.prices, **{box[0]: value for box, value in values.items() if len(box) == 1}},
        overrides={(box[0], box[1]): value for box, value in values.items() if len(box) == 2},
    )


def edit_class_costs(outcome: ClassOutcome) -> None:
    editor = _Editor(outcome)
    st.markdown("**What each mistake costs**")
    st.caption(escape(f"{findings.cost_basis(outcome)} Type over any figure; an empty box takes it back."))
    if len(outcome.table.classes) <= MAX_GRID_CLASSES:
        editor.grid()
    else:
        editor.pair()
    if not outcome.table.grades:
        editor.prices()
    for problem in list(editor.edits.problems.values()):
        st.error(escape(f"{problem} The last valid figure stays in use."))
    editor.spreadsheet()
    if editor.edits.values:
        st.button("Reset the table", icon=":material/undo:", on_click=lambda: editor.edits.start_from({}))


def _edits(predictions: ModelPredictions) -> _Edits:
    return visit().of(_AllEdits).setdefault(frozenset(predictions.classes), _Edits())


class _Editor:
    def __init__(self, outcome: ClassOutcome) -> None:
        self.outcome, self.table, self.edits = outcome, outcome.table, _edits(outcome.predictions)
        self.titles, self.currency = class_tables.class_titles(outcome.predictions), outcome.scenario.currency
        self.derived = self.table.derived(outcome.scenario)
        self.name = f"{hash(self.table.classes):x}_{self.edits.edition}"

    def grid(self) -> None:
        with st.container(gap="xsmall", key="cost_table"):
            st.caption("Each row is an actual class, and each column what it is taken for.")
            grid_heading("", self.titles)
            for actual, title in enumerate(self.titles):
                for taken, place in enumerate(grid_row(len(self.titles), title)):
                    with place:
                        self._cell(actual, taken, labelled=False)

    def pair(self) -> None:
        """Opens on the costliest mistake."""
        pair, indices = [], range(len(self.titles))
        sides = zip(("Actual", "Taken for"), Answers(self.outcome).cells()[0], st.columns(2), strict=True)
        for label, first, place in sides:
            key, index = choice(f"{label}_{self.name}", indices, first)
            pair.append(place.selectbox(label, indices, index, self.titles.__getitem__, key=key))
        self._cell(pair[0], pair[1], labelled=True)

    def prices(self) -> None:
        panel = st.expander("Prices", icon=":material/sell:", key="class_prices", on_change="rerun")
        if not panel.open:
            return
        with panel:
            self._box((), Setting("A mistake where a price is missing", "money"), self.table.mistake_cost)
            listed = default_costs(self.outcome.predictions, trusted()).prices
            if len(self.titles) <= MAX_PRICE_BOXES:
                with st.container(horizontal=True, vertical_alignment="bottom"):
                    for name, title in zip(self.table.classes, self.titles, strict=True):
                        with st.container(width=140):
                            self._box((name,), Setting(f"Price of {title}", "money"), listed.get(name))
            st.caption("Signed in, an empty box takes the price from the product list on the Store page.")

    def spreadsheet(self) -> None:
        panel = st.expander(
            "Save or load the table", icon=":material/table:", key="class_file", on_change="rerun"
        )
        if panel.open:
            with panel:
                csv_button(class_tables.costs(self.outcome), "cost-table")
                take_file(
                    "Load a cost table", ["csv", "tsv", "txt", "xlsx"], MAX_BYTES, "cost_file", self._load
                )

    def _load(self, name: str, data: bytes) -> None:
        cells = read_cost_sheet(name, data, self.table.classes, self.currency)
        kept = {box: value for box, value in self.edits.values.items() if len(box) < 2}
        kept.update(self.table.with_cells(cells, self.outcome.scenario).overrides.items())
        self.edits.start_from(kept)

    def _cell(self, actual: int, taken: int, labelled: bool) -> None:
        classes = self.table.classes
        setting = Setting(f"{self.titles[actual]} taken for {classes[taken]}", "cell")
        self._box((classes[actual], classes[taken]), setting, self.derived[actual, taken], labelled)

    def _box(self, box: Box, setting: Setting, otherwise: float | None, labelled: bool = True) -> None:
        value = self.edits.values.get(box)
        text = self.edits.typed.get(box, "" if value is None else write_number(value))
        take = partial(self.edits.take, box, setting, self.currency)
        st.text_input(
            escape(f"{setting.label} ({self.currency})"),
            placeholder=None if otherwise is None else f"{otherwise:,.2f}",
            label_visibility="visible" if labelled else "collapsed",
            autocomplete="off",
            **showing(f"{BOX_PREFIX}{self.name}_{hash(box):x}", text, take),
        )
