"""The charts of the Costs page and its report."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from fresh.costs.business import BASELINES
from fresh.costs.scenario import Scenario
from fresh.costs.sensitivity import LOGARITHMIC, Sweep, Swing, WinnerMap
from fresh.costs.settings import ASSUMPTIONS
from fresh.costs.table import INSPECT
from fresh.evaluation.comparison import Comparison, Ranked
from fresh.evaluation.outcome import Outcome, Priced
from fresh.evaluation.study import STUDY_SET, published
from fresh.grades import GRADES
from fresh.reports.charts import ACCENT, CONTRAST, MUTED, figure, label, matrix, named_axis, series_colour
from fresh.reports.cost_tables import ACTION_TITLES, taken
from fresh.reports.glossary import PER_DAY

MCC_AXIS = f"Cost of mistakes {PER_DAY}"
_DOTTED = {"color": MUTED, "width": 1.5, "dash": "dot"}
_DASHES = ("solid", "dash", "dot", "dashdot")


def ranking(comparison: Ranked[Priced], baseline: str) -> go.Figure:
    """Models with their intervals, then references in hatched grey."""
    scenario, models = comparison.scenario, comparison.ranking
    references = {baseline: comparison.best.baseline_mccs[baseline]}
    if comparison.set_name == STUDY_SET:
        references["The study's choice (published)"] = published()[0].repriced(scenario)
    names = [*(each.predictions.title for each in models), *references]
    mccs = np.array([*(each.mcc for each in models), *references.values()])
    ends = np.array([*(each.mcc_interval for each in models), *([np.nan] * 2 for _ in references)])
    bars = go.Bar(
        x=mccs,
        y=list(range(len(names))),
        orientation="h",
        width=0.42,
        marker={
            "color": [ACCENT] + ["rgba(23,143,143,0.45)"] * (len(models) - 1) + [MUTED] * len(references),
            "pattern": {"shape": [""] * len(models) + ["/"] * len(references)},
        },
        error_x={
            "array": ends[:, 1] - mccs,
            "arrayminus": mccs - ends[:, 0],
            "color": MUTED,
            "thickness": 1.5,
        },
        hoverinfo="skip",
    )
    # Names go above the bars, where a phone has room for them.
    captions = [
        {"text": f"<b>{label(scenario.money(mcc))}</b>  {label(name)}", "y": place - 0.2}
        | {"x": 0, "xref": "paper", "xanchor": "left", "yanchor": "bottom", "showarrow": False}
        for place, (name, mcc) in enumerate(zip(names, mccs, strict=True))
    ]
    x = _money_axis(scenario, f"{PER_DAY.capitalize()}, with likely ranges") | {"automargin": False}
    y = {"visible": False, "automargin": False, "range": [len(names) - 0.6, -0.8]}
    # Set margins, because this chart is redrawn on every edit and automatic ones draw it twice.
    margin = {"l": 8, "r": 24, "t": 0, "b": 52}
    return figure([bars], 70 + 48 * len(names), x, y, annotations=captions, margin=margin)


def money_spent(outcome: Outcome) -> go.Figure:
    spent, short = taken(outcome, outcome.spent), outcome.scenario.short_money
    texts = [
        [
            f"{label(short(total))}<br><sub>{count:,.0f} × {cost:,.6g}</sub>"
            for total, count, cost in zip(*row, strict=False)
        ]
        for row in zip(spent, outcome.counts, outcome.costs, strict=True)
    ]
    return matrix(
        spent, texts, [grade.capitalize() for grade in GRADES], ACTION_TITLES[: spent.shape[1]], "Action"
    )


def tornado(swings: Sequence[Swing], outcome: Outcome) -> go.Figure:
    scenario = outcome.scenario
    bars = [
        go.Bar(
            name=name,
            x=[swing.costs[side] - outcome.mcc for swing in swings],
            y=list(range(len(swings))),
            base=outcome.mcc,
            orientation="h",
            marker={"color": colour},
            hovertext=[
                label(
                    f"At {scenario.show(swing.key, swing.values[side])}: {scenario.money(swing.costs[side])}"
                )
                for swing in swings
            ],
            hoverinfo="text",
        )
        for side, (name, colour) in enumerate([("Lower", ACCENT), ("Higher", CONTRAST)])
    ]
    y = named_axis([ASSUMPTIONS[swing.key].label for swing in swings], width=20, autorange="reversed")
    x = _money_axis(scenario, MCC_AXIS)
    return figure(bars, 100 + 38 * len(swings), x, y, showlegend=True, shapes=[_upright(outcome.mcc)])


def sweep(swept: Sweep, comparison: Comparison) -> go.Figure:
    scenario = comparison.scenario
    lines = [
        go.Scatter(
            name=label(predictions.title),
            x=swept.values,
            y=swept.costs[:, index],
            mode="lines",
            line={"color": series_colour(index), "dash": _DASHES[index % len(_DASHES)]},
            hovertemplate="%{y:,.2f}",
        )
        for index, predictions in enumerate(comparison.compared)
    ]
    flips = [flip.value for flip in swept.flips]
    cheapest = np.interp(flips, swept.values, swept.costs.min(axis=1))
    marks = [
        _mark("Now", [getattr(scenario, swept.key)], [comparison.best.mcc], "circle-open"),
        _mark("Flip", flips, cheapest, "diamond"),
    ]
    # The cheap models are the interesting ones; on a linear axis a dear one would flatten them.
    wide = 0 < 20 * swept.costs.min() < swept.costs.max()
    y = _money_axis(scenario, MCC_AXIS) | ({"type": "log", "dtick": "D2"} if wide else {})
    return figure(
        [*lines, *marks],
        440,
        _assumption_axis(swept.key, scenario),
        y,
        showlegend=True,
        hovermode="x unified",
    )


def winner_map(mapped: WinnerMap, comparison: Comparison) -> go.Figure:
    scenario, (across, up) = comparison.scenario, mapped.keys
    xs, ys = np.meshgrid(*mapped.values)
    squares = []
    for index in np.unique(mapped.winners):
        won = mapped.winners == index
        hover = [
            label(f"{scenario.show(across, x)}, {scenario.show(up, y)}: {scenario.money(cost)}")
            for x, y, cost in zip(xs[won], ys[won], mapped.costs[won], strict=True)
        ]
        symbol = ("square", "circle", "diamond", "hexagon")[index % 4]
        squares.append(
            go.Scatter(
                name=label(comparison.compared[index].title),
                x=xs[won],
                y=ys[won],
                mode="markers",
                marker={"color": series_colour(index), "symbol": symbol, "size": 17, "opacity": 0.75},
                hovertext=hover,
                hoverinfo="text+name",
            )
        )
    now = _mark("Now", [getattr(scenario, across)], [getattr(scenario, up)], "circle-open")
    x, y = (_assumption_axis(key, scenario) | {"showgrid": False, "zeroline": False} for key in mapped.keys)
    return figure([*squares, now], 460, x, y, showlegend=True)


def break_even(outcome: Outcome) -> go.Figure:
    scenario, day = outcome.scenario, outcome.day
    crossing = day.break_even_check_cost
    prices = np.array([0, 1.5 * np.nanmax([scenario.check_cost, crossing]) or 1])
    ways = [
        (outcome.predictions.title, day.cost, day.checks, {"color": ACCENT}),
        (
            BASELINES[INSPECT],
            day.cost + day.saving,
            scenario.items_per_day,
            {"color": CONTRAST, "dash": "dash"},
        ),
    ]
    traces = [
        go.Scatter(
            name=label(name),
            x=prices,
            y=cost + checks * (prices - scenario.check_cost),
            mode="lines",
            line=line,
        )
        for name, cost, checks, line in ways
    ]
    traces.append(_mark("Now", [scenario.check_cost] * 2, [day.cost, day.cost + day.saving], "circle-open"))
    if crossing >= 0:
        cost = day.cost + day.checks * (crossing - scenario.check_cost)
        traces.append(_mark("Break-even", [crossing], [cost], "diamond"))
    x = _assumption_axis("check_cost", scenario)
    return figure(traces, 360, x, _money_axis(scenario, "Cost a day"), showlegend=True)


def _mark(name: str, x: Any, y: Any, symbol: str) -> go.Scatter:
    marker = {
        "symbol": symbol,
        "size": 22 if symbol == "circle-open" else 12,
        "color": MUTED,
        "line": {"width": 2},
    }
    return go.Scatter(name=name, x=x, y=y, mode="markers", marker=marker, hoverinfo="x+name")


def _upright(x: float) -> dict[str, Any]:
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": _DOTTED}


def _money_axis(scenario: Scenario, title: str) -> dict[str, Any]:
    return {
        "title": title,
        "tickprefix": label(scenario.currency),
        "tickformat": ",~f",
        "hoverformat": ",.2f",
    }


def _assumption_axis(key: str, scenario: Scenario) -> dict[str, Any]:
    setting = ASSUMPTIONS[key]
    if setting.kind == "chance":
        return {"title": setting.label, "tickformat": ".0%", "hoverformat": ".1%"}
    scale = {"type": "log", "dtick": 1, "tickformat": "~s"} if key == LOGARITHMIC else {}
    return _money_axis(scenario, setting.label) | scale
