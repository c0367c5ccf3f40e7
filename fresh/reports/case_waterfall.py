"""The waterfall from today to the yearly saving. It lies on its side, so that a phone can show its labels."""

import math
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import plotly.graph_objects as go

from fresh.business.year import Year
from fresh.reports.case_findings import about
from fresh.reports.case_tables import TOTAL, steps
from fresh.reports.charts import ACCENT, CONTRAST, MUTED, figure, label, named_axis

TOTAL_COLOUR = "#5F6F94"


@dataclass(frozen=True)
class Bar:
    name: str
    start: float
    amount: float
    text: str
    colour: str

    @property
    def ends(self) -> list[float]:
        return sorted([self.start, self.start + self.amount])


def bars(year: Year) -> list[Bar]:
    """Gains first, then costs, then what is left."""
    ordered = sorted(steps(year).items(), key=lambda step: step[1] < 0)
    starts = accumulate((amount for _, amount in ordered), initial=0.0)
    # All to the last digit of the saving as it is shown, so that a reader can add them up.
    digits = min(0, 2 - math.floor(math.log10(abs(year.saving) or 1)))
    moves = [
        Bar(
            name,
            start,
            amount,
            "+" * (amount > 0) + year.case.money(round(amount, digits) or amount),
            ACCENT if amount > 0 else CONTRAST,
        )
        for (name, amount), start in zip(ordered, starts, strict=False)
    ]
    return [*moves, Bar(TOTAL, 0, year.saving, about(year.case, year.saving), TOTAL_COLOUR)]


def span(drawn: list[Bar]) -> tuple[float, float]:
    ends = [end for bar in drawn for end in bar.ends]
    return min(ends), max(ends) if max(ends) > min(ends) else min(ends) + 1


def chart(year: Year) -> go.Figure:
    drawn = bars(year)
    rows, (low, high) = list(range(len(drawn))), span(drawn)
    blocks = go.Bar(
        y=rows,
        x=[bar.amount for bar in drawn],
        base=[bar.start for bar in drawn],
        marker={"color": [bar.colour for bar in drawn], "cornerradius": 3},
        orientation="h",
        width=0.64,
        hoverinfo="skip",
    )
    joints = [(bar.start + bar.amount, row) for row, bar in enumerate(drawn[:-1])]
    links = go.Scatter(
        x=[each for at, _ in joints for each in (at, at, None)],
        y=[each for _, row in joints for each in (row + 0.32, row + 0.68, None)],
        mode="lines",
        line={"color": MUTED, "width": 1},
        hoverinfo="skip",
        yaxis="y2",
    )
    upright: dict[str, Any] = {
        "range": [len(drawn) - 0.5, -0.5],
        "tickfont": {"size": 13},
        "fixedrange": True,
    }
    amounts = named_axis(
        [bar.text for bar in drawn], overlaying="y", side="right", automargin=True, **upright
    )
    amounts["ticktext"][-1] = f"<b>{label(drawn[-1].text)}</b>"
    margin = (high - low) / 50
    return figure(
        [blocks, links],
        height=30 + 38 * len(drawn),
        x={
            "range": [low - margin, high + margin],
            "showticklabels": False,
            "showgrid": False,
            "zeroline": True,
        },
        y=named_axis([bar.name for bar in drawn], 14, **upright),
        yaxis2=amounts,
    )
