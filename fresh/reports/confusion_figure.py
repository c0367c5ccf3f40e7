"""A model's confusion matrix as a chart."""

from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go

from fresh.evaluation.metrics import shares
from fresh.evaluation.mistakes import Answers, Cell
from fresh.reports import charts
from fresh.reports.class_tables import class_titles
from fresh.tables.table import percent, whole

VIEWS = {"counts": "Counts", "rows": "Row %", "columns": "Column %", "money": "Money"}
MAX_DRAWN_CLASSES = 100


def drawn_classes(answers: Answers) -> list[int]:
    """All of them or, of very many, the commonest of those that occur."""
    seen = answers.counts.sum(axis=0) + answers.counts.sum(axis=1)
    if len(seen) <= MAX_DRAWN_CLASSES:
        return list(range(len(seen)))
    return sorted(int(each) for each in np.argsort(-seen, kind="stable")[:MAX_DRAWN_CLASSES] if seen[each])


def in_view(answers: Answers, view: str, marked: Cell | None) -> go.Figure:
    values, show = {
        "counts": (answers.counts, whole),
        "rows": (shares(answers.counts, axis=1), percent),
        "columns": (shares(answers.counts, axis=0), percent),
        "money": (answers.spent, answers.outcome.scenario.short_money),
    }[view]
    badness = values if view == "money" else _signed(np.nan_to_num(values))
    chart = _matrix(
        answers, badness, lambda cell: "–" if np.isnan(values[cell]) else charts.label(show(values[cell]))
    )
    drawn = drawn_classes(answers)
    if marked is not None and set(marked) <= set(drawn):
        row, column = map(drawn.index, marked)
        corners = {"x0": column - 0.48, "x1": column + 0.48, "y0": row - 0.48, "y1": row + 0.48}
        chart.add_shape(type="rect", line={"color": charts.CONTRAST, "width": 3}, **corners)
    return chart


def priced(answers: Answers) -> go.Figure:
    """Each count, over what it costs."""

    def text(cell: Cell) -> str:
        spent = answers.spent[cell]
        cost = f"<br><sub>{charts.label(answers.outcome.scenario.short_money(spent))}</sub>" if spent else ""
        return whole(answers.counts[cell]) + cost

    return _matrix(answers, _signed(answers.counts), text)


def _signed(values: np.ndarray) -> np.ndarray:
    return values * (1 - 2 * np.eye(len(values)))


def _matrix(answers: Answers, badness: np.ndarray, text: Callable[[Cell], str]) -> go.Figure:
    drawn, titles = drawn_classes(answers), class_titles(answers.predictions)
    names = [titles[each] for each in drawn]
    texts = [[text((row, column)) for column in drawn] for row in drawn]
    across = (
        "Predicted" if len(drawn) == len(titles) else f"Predicted ({len(drawn)} of {len(titles):,} classes)"
    )
    return charts.matrix(badness[np.ix_(drawn, drawn)], texts, names, names, across)
