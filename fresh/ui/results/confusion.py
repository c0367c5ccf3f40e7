"""The confusion matrix, and the photos of the cell that was clicked."""

from functools import partial

import numpy as np
import streamlit as st

from fresh.evaluation.mistakes import Answers, Cell
from fresh.reports import charts, confusion_figure
from fresh.reports.class_tables import class_titles, confusion_counts, counted_as, most_confused
from fresh.ui.choices import set_choice
from fresh.ui.linked import linked, linked_choice
from fresh.ui.results.controls import Shown
from fresh.ui.results.photos import show_photos
from fresh.ui.tables import csv_button, show_table
from fresh.ui.text import escape

_VIEW_HELP = "Row shares sum to 100% for each actual class, and column shares for each predicted one."


def show_confusion(shown: Shown) -> None:
    given = shown.answers
    small = len(given.predictions.classes) <= charts.MAX_LABELLED_CLASSES
    left, right = st.columns([1, 1.15], gap="medium") if small else (st.container(), st.container())
    with right:
        cell = _choose_cell(shown)
    with left:
        chart = st.container()
        with st.container(horizontal=True, vertical_alignment="bottom"):
            view = linked_choice("Show", confusion_figure.VIEWS, "counts", "show", _VIEW_HELP)
            csv_button(confusion_counts(given), "confusion")
        chart.plotly_chart(
            confusion_figure.in_view(given, view, cell),
            config=charts.CONFIG,
            key="matrix",
            on_select=partial(_clicked, shown),
            selection_mode="points",
            alt="The confusion matrix. The list beside it chooses a cell too.",
        )
        total = given.outcome.scenario.money(given.outcome.total)
        over = f"these {given.counts.sum():,.0f} {counted_as(given.predictions).lower()}"
        chart.caption(escape(f"Click a cell to see its photos. Over {over}, mistakes cost {total}."))
    with right:
        _show_cell(shown, cell)


def show_pairs(shown: Shown) -> None:
    left, right = st.columns([1, 1.15], gap="medium")
    with left:
        show_table(most_confused(shown.answers), titled=False)
    with right:
        _show_cell(shown, _choose_cell(shown))


def _show_cell(shown: Shown, cell: Cell | None) -> None:
    given = shown.answers
    show_photos(
        given, shown.set_name, given.photos(cell), partial(_describe, given), f"{_slot(shown)}_{cell}"
    )


def _choose_cell(shown: Shown) -> Cell | None:
    given = shown.answers
    names, cells = class_titles(given.predictions), given.cells()
    if len(names) <= charts.MAX_LABELLED_CLASSES:  # Its empty cells can be clicked too.
        cells += [(int(row), int(column)) for row, column in np.argwhere(given.counts == 0)]

    def title(cell: Cell) -> str:
        verb = "rightly" if cell[0] == cell[1] else f"taken for {given.predictions.classes[cell[1]]}"
        return f"{names[cell[0]]}, {verb} ({given.photo_counts[cell]:,})"

    named = {_name(given, cell): cell for cell in cells}
    titles = {"mistakes": "Every mistake"} | {name: title(cell) for name, cell in named.items()}
    key, chosen = linked("cell", titles, "mistakes", _slot(shown), quiet=True)
    st.selectbox("Photos, costliest first", titles, list(titles).index(chosen), titles.__getitem__, key=key)
    return named.get(chosen)


def _name(given: Answers, cell: Cell) -> str:
    return " as ".join(given.predictions.classes[index] for index in cell)


def _slot(shown: Shown) -> str:
    """The list's titles hold counts, so each matrix has a list of its own."""
    return f"cell_{shown.answers.predictions.name}_{shown.set_name}_{shown.answers.outcome.policy.rule}"


def _clicked(shown: Shown) -> None:
    drawn = confusion_figure.drawn_classes(shown.answers)
    for point in st.session_state.matrix.selection.points:
        set_choice(_slot(shown), _name(shown.answers, (drawn[int(point["y"])], drawn[int(point["x"])])))


def _describe(given: Answers, row: int) -> str:
    predictions, predicted = given.predictions, given.predicted[row]
    verdict = f"Called {predictions.classes[predicted]} ({predictions.probabilities[row, predicted]:.0%})"
    cost = given.outcome.scenario.money(given.outcome.photo_costs[row])
    status = f"  \n{predictions.statuses[row].capitalize()} photo" if predictions.doubtful[row] else ""
    actual = class_titles(predictions)[predictions.actual[row]]
    return f"**{escape(f'{actual} · {cost}')}**  \n{escape(verdict)}{status}"
