"""The look that all charts share. Its colours read on light and on dark, and none is a grade's."""

import html
import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

ACCENT = "#178F8F"
CONTRAST = "#8A63D2"
MUTED = "#8C9A9B"
SERIES = (ACCENT, CONTRAST, "#3D8BE8", "#A9744F", "#5F6F94", "#9AA83A", "#E08FC0", "#5CC8E0")
CONFIG = {"displayModeBar": False}
# Beyond this many classes a cell is too small for its number.
MAX_LABELLED_CLASSES = 10

# Translucent, so that the theme's own text colour reads on every cell.
_GOOD_TO_BAD = [[0, "rgba(23,143,143,0.6)"], [0.5, "rgba(140,154,155,0.1)"], [1, "rgba(138,99,210,0.6)"]]


def label(text: str, width: int = 200) -> str:
    """Plotly reads labels as HTML."""
    return "<br>".join(html.escape(line, quote=False) for line in textwrap.wrap(text, width))


def series_colour(index: int) -> str:
    return SERIES[index % len(SERIES)]


def figure(
    traces: Sequence[Any], height: int, x: dict[str, Any], y: dict[str, Any], **layout: Any
) -> go.Figure:
    # Fixed axes let a finger scroll the page instead of the chart.
    axis = {"fixedrange": True, "automargin": True, "ticks": ""}
    defaults = {
        "height": height,
        "margin": {"l": 0, "r": 10, "t": 10, "b": 0},
        "xaxis": axis | x,
        "yaxis": axis | y,
        "showlegend": False,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1.02,
            "yanchor": "bottom",
            "traceorder": "normal",
        },
    }
    return go.Figure(list(traces), defaults | layout)


def named_axis(names: Sequence[str], width: int = 200, **axis: Any) -> dict[str, Any]:
    """Names at 0, 1, 2…, so that equal or numeric names keep their own places."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": [label(name, width) for name in names]}
    return ticks | {"showgrid": False, "zeroline": False} | axis


def matrix(
    badness: np.ndarray,
    texts: Sequence[Sequence[str]],
    rows: Sequence[str],
    columns: Sequence[str],
    across: str,
) -> go.Figure:
    """A grid with actual classes as rows. `badness` is negative for good cells and positive for bad ones."""
    labelled = len(rows) <= MAX_LABELLED_CLASSES
    # Good and bad each have their own scale, so that a few mistakes show beside hundreds of right answers.
    least = np.abs(badness).max() / 10 or 1
    bad, good = (np.sqrt(side / max(side.max(), least)) for side in (badness.clip(0), (-badness).clip(0)))
    shade = bad - good
    gap = 4 if labelled else 1
    heat = go.Heatmap(
        z=shade.round(3),
        zmin=-1,
        zmax=1,
        colorscale=_GOOD_TO_BAD,
        showscale=False,
        xgap=gap,
        ygap=gap,
        hoverinfo="skip",
    )
    # Heatmaps report no clicks, so invisible markers lie on the cells.
    cells = [(row, column) for row, column in np.ndindex(badness.shape) if labelled or badness[row, column]]
    markers = go.Scatter(
        x=[column for _, column in cells],
        y=[row for row, _ in cells],
        mode="markers+text" if labelled else "markers",
        marker={"opacity": 0, "symbol": "square", "size": 10},
        text=[texts[row][column] for row, column in cells],
        textfont={"weight": 600, "size": 16 if len(rows) <= 4 else 11},
        hovertext=[
            f"{label(rows[row])} → {label(columns[column])}: {texts[row][column]}" for row, column in cells
        ],
        hoverinfo="text",
    )
    font: dict[str, Any] = {"tickfont": {"size": 12 if labelled else 10}}
    return figure(
        [heat, markers],
        height=max(330, 40 * len(rows)) if labelled else 200 + 15 * len(rows),
        x=named_axis(columns, title=across, side="top", range=[-0.5, len(columns) - 0.5], **font),
        y=named_axis(rows, title="Actual", range=[len(rows) - 0.5, -0.5], **font),
        hovermode="closest",
        hoverdistance=-1 if labelled else 12,
    )
