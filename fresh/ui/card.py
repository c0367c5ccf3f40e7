"""A model's card, and the curves of its run."""

import plotly.graph_objects as go
import streamlit as st

from fresh.cards import Card, shipped_card
from fresh.predictions import EVALUATION_SETS
from fresh.reports import charts
from fresh.subjects import MEAT, PRODUCE_FRESHNESS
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


def show_graders() -> None:
    """The shipped models that `auto` hands photos to, each on its hardest fair test."""
    for subject, set_name in ((MEAT, "grouped"), (PRODUCE_FRESHNESS, "sources")):
        figures = shipped_card(subject.default_model).figures[set_name]
        with st.container(border=True):
            st.metric(f"{subject.title}: firm actions", f"{figures['firm_action']:.0%}")
            st.caption(
                f"Of {figures['photos']:,} photos, with {figures['spoiled_on_sale_live']} spoiled on sale. "
                + EVALUATION_SETS[set_name]
            )
