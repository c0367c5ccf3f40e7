"""A model's card, and the curves of its run."""

import plotly.graph_objects as go
import streamlit as st

from fresh.cards import Card
from fresh.reports import charts
from fresh.ui.charts import show_chart
from fresh.ui.text import escape

CURVES = {"loss": "Training loss", "validation": "Validation accuracy"}


def show_card(card: Card) -> None:
    st.subheader(escape(card.title), anchor=False)
    st.markdown(escape(card.summary))
    st.markdown("**Limits**\n" + "".join(f"\n- {escape(limit)}" for limit in card.limits))
    with st.expander("Method and data"):
        for words in (card.preprocessing, card.recipe.method, card.data):
            st.markdown(escape(words))


def show_curves(card: Card) -> None:
    curves = card.run.get("curves", {})
    for name, values in curves.items():
        line = go.Scatter(x0=1, dx=1, y=values, mode="lines+markers", line_color=charts.ACCENT)
        y = {"title": CURVES[name], "tickformat": ".0%" if name == "validation" else ""}
        x = {"title": "Epoch", "dtick": 1 if len(values) <= 10 else 5}
        show_chart(charts.figure([line], 380 // len(curves), x, y), f"{CURVES[name]} by epoch")
