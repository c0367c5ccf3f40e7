"""The confusion matrix, and the photos of the cell that was clicked."""

from functools import partial

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from fresh.costs.scenario import Scenario
from fresh.evaluation.metrics import shares
from fresh.evaluation.mistakes import Answers, Cell, answers
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import RULES
from fresh.grades import GRADES
from fresh.reports import charts
from fresh.reports.glossary import RULE_HELP
from fresh.reports.result_tables import class_titles, confusion_counts, most_confused
from fresh.tables.table import percent, whole
from fresh.ui.choices import choice, set_choice
from fresh.ui.results.photos import show_photos
from fresh.ui.tables import csv_button, show_table
from fresh.ui.text import escape

_VIEW_HELP = "Row shares sum to 100% for each actual class, and column shares for each predicted one."


def show_confusion(predictions: ModelPredictions, set_name: str, scenario: Scenario) -> None:
    graded = predictions.classes == GRADES
    small = len(predictions.classes) <= charts.MAX_LABELLED_CLASSES
    left, right = st.columns([1, 1.15], gap="medium") if small else (st.container(), st.container())
    with left:
        views = ["Counts", "Row %", "Column %", *["Money"] * graded]
        view = st.segmented_control("Show", views, default="Counts", required=True, help=_VIEW_HELP)
        chart_place = st.container()
        rule = "most-likely"
        if graded:
            rule = st.segmented_control(
                "Decision rule",
                RULES,
                default=rule,
                required=True,
                format_func=RULES.__getitem__,
                help=RULE_HELP,
            )
        given = answers(predictions, scenario, rule)
        csv_button(confusion_counts(given), "confusion")
    key = f"cell_{predictions.name}_{set_name}_{rule}"
    with right:
        cell = _choose_cell(given, key)
    with chart_place:
        st.plotly_chart(
            _figure(given, view, cell, scenario),
            config=charts.CONFIG,
            key="matrix",
            on_select=partial(_clicked, key),
            selection_mode="points",
            alt="The confusion matrix. The list beside it chooses a cell too.",
        )
        total = f" By this rule, mistakes cost {scenario.money(given.spent.sum())} in all." if graded else ""
        st.caption(escape(f"Click a cell to see its photos{'' if small else ' below'}.{total}"))
    with right:
        show_photos(
            predictions, set_name, given.photos(cell), partial(_describe, given, scenario), f"{key}_{cell}"
        )


def show_pairs(predictions: ModelPredictions, set_name: str, scenario: Scenario) -> None:
    given = answers(predictions, scenario)
    left, right = st.columns([1, 1.15], gap="medium")
    with left:
        show_table(most_confused(given), titled=False)
    with right:
        cell = _choose_cell(given, f"pair_{predictions.name}")
        describe = partial(_describe, given, scenario)
        show_photos(predictions, set_name, given.photos(cell), describe, f"pair_{predictions.name}_{cell}")


def _choose_cell(given: Answers, name: str) -> Cell | None:
    names = class_titles(given.predictions)

    def title(cell: Cell | None) -> str:
        if cell is None:
            return "Every mistake"
        verb = "rightly" if cell[0] == cell[1] else f"taken for {given.predictions.classes[cell[1]]}"
        return f"{names[cell[0]]}, {verb} ({given.counts[cell]:,})"

    cells = [None, *given.cells()]
    key, chosen = choice(name, [None, *np.ndindex(given.counts.shape)], None)
    if chosen not in cells:
        cells.append(chosen)
    order = "costliest" if given.costs is not None else "worst"
    st.selectbox(f"Photos, {order} first", cells, cells.index(chosen), title, key=key)
    return chosen


def _clicked(name: str) -> None:
    for point in st.session_state.matrix.selection.points:
        set_choice(name, (int(point["y"]), int(point["x"])))


def _figure(given: Answers, view: str, cell: Cell | None, scenario: Scenario) -> go.Figure:
    values, show = {
        "Counts": (given.counts, whole),
        "Row %": (shares(given.counts, axis=1), percent),
        "Column %": (shares(given.counts, axis=0), percent),
        "Money": (given.spent, lambda amount: charts.label(scenario.short_money(amount))),
    }[view]
    texts = [["–" if np.isnan(value) else show(value) for value in row] for row in values.tolist()]
    badness = values if view == "Money" else np.nan_to_num(values) * (1 - 2 * np.eye(len(values)))
    names = class_titles(given.predictions)
    chart = charts.matrix(badness, texts, names, names, "Predicted")
    if cell is not None:
        row, column = cell
        corners = {"x0": column - 0.48, "x1": column + 0.48, "y0": row - 0.48, "y1": row + 0.48}
        chart.add_shape(type="rect", line={"color": charts.CONTRAST, "width": 3}, **corners)
    return chart


def _describe(given: Answers, scenario: Scenario, row: int) -> str:
    predictions, predicted = given.predictions, given.predicted[row]
    verdict = f"Called {predictions.classes[predicted]} ({predictions.probabilities[row, predicted]:.0%})"
    cost = "" if given.costs is None else f" · {scenario.money(given.costs[row])}"
    status = f"  \n{predictions.statuses[row].capitalize()} photo" if predictions.doubtful[row] else ""
    actual = class_titles(predictions)[predictions.actual[row]]
    return f"**{escape(actual + cost)}**  \n{escape(verdict)}{status}"
