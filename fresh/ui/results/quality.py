"""The tabs on all models, on each class, and on whether the probabilities can be believed."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from fresh.evaluation.metrics import Calibration, Scores, calibration
from fresh.evaluation.model_predictions import ModelPredictions, by_kind
from fresh.grades import GRADE_COLOURS, GRADES
from fresh.reports import charts, class_tables
from fresh.ui.charts import show_chart
from fresh.ui.results.controls import Shown
from fresh.ui.tables import csv_button, show_table


def show_all_models(shown: Shown) -> None:
    table = class_tables.all_models([shown.of(each) for each in shown.rivals()])
    show_table(table, titled=False)
    csv_button(table, "models")


def show_per_class(shown: Shown) -> None:
    _show_scores(shown.answers.predictions, shown.answers.scores)


def show_per_kind(shown: Shown) -> None:
    kinds = by_kind(shown.answers.predictions)
    st.caption("By the likeliest kind, with the varieties of a kind as one.")
    _show_scores(kinds, kinds.scores)


def _show_scores(predictions: ModelPredictions, scores: Scores) -> None:
    table = class_tables.per_class(predictions, scores)
    order = np.argsort(scores.recalls) if predictions.classes != GRADES else np.arange(len(GRADES))
    series = [("Precision", scores.precisions, charts.ACCENT), ("Recall", scores.recalls, charts.CONTRAST)]
    bars = [
        go.Bar(name=name, x=values[order], orientation="h", marker={"color": colour}, hoverinfo="x+name")
        for name, values, colour in series
    ]
    names = class_tables.class_titles(predictions)
    x = {"range": [0, 1.03], "tickformat": ".0%", "hoverformat": ".1%"}
    y = charts.named_axis([names[index] for index in order], range=[len(order) - 0.5, -0.5])
    left, right = st.columns(2, gap="medium")
    with left:
        chart = charts.figure(bars, max(280, 28 * len(order)), x, y, showlegend=True, bargap=0.4)
        show_chart(chart, "Precision and recall by class, as in the table.")
    with right:
        show_table(table, titled=False)
        csv_button(table, "classes")


def show_calibration(shown: Shown) -> None:
    predictions, weights = shown.answers.predictions, shown.answers.predictions.sample_weights
    overall = calibration(
        predictions.probabilities.max(axis=1), predictions.likeliest == predictions.actual, weights
    )
    st.markdown(
        f"The confidence that it states is off by **{100 * overall.error:.1f} points** on average.",
        help="The expected calibration error of the likeliest class, in ten equal bins.",
    )
    ideal = go.Scatter(
        name="Ideal",
        x=[0, 1],
        y=[0, 1],
        mode="lines",
        line={"color": charts.MUTED, "dash": "dot"},
        hoverinfo="skip",
    )
    curves = [_curve("Likeliest class", overall, charts.ACCENT, "circle")]
    if predictions.classes == GRADES:
        curves = [
            _curve(
                grade.capitalize(),
                calibration(predictions.probabilities[:, index], predictions.actual == index, weights),
                GRADE_COLOURS[grade],
                symbol,
            )
            for index, (grade, symbol) in enumerate(zip(GRADES, ("circle", "square", "diamond"), strict=True))
        ]
    axis = {"range": [-0.04, 1.04], "tickformat": ".0%", "zeroline": False}
    x, y = axis | {"title": "Chance that the model gave"}, axis | {"title": "How often it was so"}
    with st.container(width=640):
        show_chart(charts.figure([*curves, ideal], 440, x, y, showlegend=True), "The calibration plot.")
    st.caption(
        "On the dotted line, 80% means right 8 times in 10. Larger marks hold more photos. "
        "The lowest-cost rule is only as good as these chances."
    )


def _curve(name: str, curve: Calibration, colour: str, symbol: str) -> go.Scatter:
    return go.Scatter(
        name=name,
        x=curve.stated,
        y=curve.observed,
        mode="lines+markers",
        line={"color": colour, "width": 1.5},
        marker={
            "symbol": symbol,
            "size": 5 + 15 * np.sqrt(curve.photos / curve.photos.max()),
            "opacity": 0.9,
        },
        customdata=curve.photos,
        hovertemplate="Said %{x:.0%}, was so %{y:.0%} of %{customdata:,.0f} photos",
    )
