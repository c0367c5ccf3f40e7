"""Overlays that answer a hover, and the deletion curve."""

import base64

import cv2
import numpy as np
import plotly.graph_objects as go

from fresh.explain.engine import Evidence
from fresh.photos.pixels import to_jpeg
from fresh.reports import charts

PANEL_WIDTH = 340  # About a third of a laptop's page, and all of a phone's.
TALLEST_PANEL = 460


def hoverable(picture: np.ndarray, evidence: Evidence, values: np.ndarray | None = None) -> go.Figure:
    height, width = evidence.segments.shape
    regions = [] if values is None else [_region(evidence, n, values[n]) for n in range(evidence.players)]
    image = {
        "source": f"data:image/jpeg;base64,{base64.b64encode(to_jpeg(picture, 85)).decode()}",
        "xref": "x",
        "yref": "y",
        "x": 0,
        "y": 0,
        "sizex": width,
        "sizey": height,
        "sizing": "stretch",
        "layer": "below",
    }
    axis = {"visible": False, "constrain": "domain"}
    return charts.figure(
        regions,
        height=min(round(PANEL_WIDTH * height / width), TALLEST_PANEL),
        x=axis | {"range": [0, width], "constraintoward": "left"},
        y=axis | {"range": [height, 0], "scaleanchor": "x", "constraintoward": "top"},
        images=[image],
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
    )


def _region(evidence: Evidence, region: int, value: float) -> dict[str, object]:
    mask = (evidence.segments == region).astype(np.uint8)
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    x, y = cv2.approxPolyDP(max(contours, key=cv2.contourArea), 1.5, closed=True)[:, 0].T
    side = "for" if value >= 0 else "against"
    return {
        "type": "scatter",
        "x": x,
        "y": y,
        "mode": "lines",
        "line": {"width": 0},
        "fill": "toself",
        "fillcolor": "rgba(0,0,0,0)",
        "hoveron": "fills",
        "hoverinfo": "text",
        "text": f"Region {region + 1}: {value:+.2f}, {side} {charts.label(evidence.label)}",
    }


def deletion_chart(deletion: np.ndarray, label: str) -> go.Figure:
    lines = (("Strongest first", charts.ACCENT, "solid"), ("Random order", charts.MUTED, "dash"))
    traces = [
        go.Scatter(
            y=scores.round(2), name=name, mode="lines", line={"color": colour, "dash": dash, "width": 3}
        )
        for scores, (name, colour, dash) in zip(deletion, lines, strict=True)
    ]
    x, y = {"title": "Regions hidden"}, {"title": f"Score for {charts.label(label)} (log-odds)"}
    return charts.figure(traces, 320, x, y, showlegend=True, hovermode="x unified")
