"""A model's card, and the curves of its run."""

import plotly.graph_objects as go
import streamlit as st

from fresh.cards import DEFAULT_MODEL, Card, shipped_card, shipped_cards
from fresh.predictions import EVALUATION_SETS
from fresh.reports import charts, model_tables
from fresh.subjects import GRADED_SUBJECTS
from fresh.ui.access import offered_cards
from fresh.ui.charts import show_chart
from fresh.ui.linked_model import choose_linked_model
from fresh.ui.tables import show_table
from fresh.ui.text import escape

CURVES = {"loss": "Training loss", "validation": "Validation accuracy"}


def show_one_model() -> None:
    cards = {card.name: card for card in offered_cards()}
    heading = st.container(horizontal=True, vertical_alignment="bottom")
    heading.header("A closer look", anchor=False, width="content")
    titles = {name: card.title for name, card in cards.items()}
    card = cards[choose_linked_model(titles, DEFAULT_MODEL, "models_model", heading)]
    words, figures = st.columns(2)
    with words.container(border=True):
        _show_card(card)
    with figures:
        if card.name == DEFAULT_MODEL:
            _show_graders()
        _show_curves(card)
    if peers := [each for each in shipped_cards() if each.subject == card.subject]:
        show_table(model_tables.scores(peers))
        show_table(model_tables.runs(peers))


def _show_card(card: Card) -> None:
    st.subheader(escape(card.title), anchor=False)
    st.markdown(escape(card.summary))
    st.markdown("**Limits**\n" + "".join(f"\n- {escape(limit)}" for limit in card.limits))
    with st.expander("Method and data"):
        for words in (card.preprocessing, card.recipe.method, card.data):
            st.markdown(escape(words))


def _show_curves(card: Card) -> None:
    curves = card.run.get("curves", {})
    for name, values in curves.items():
        line = go.Scatter(x0=1, dx=1, y=values, mode="lines+markers", line_color=charts.ACCENT)
        y = {"title": CURVES[name], "tickformat": ".0%" if name == "validation" else ""}
        x = {"title": "Epoch", "dtick": 1 if len(values) <= 10 else 5}
        show_chart(charts.figure([line], 380 // len(curves), x, y), f"{CURVES[name]} by epoch")


def _show_graders() -> None:
    """The shipped models that `auto` hands photos to."""
    for subject in GRADED_SUBJECTS:
        card, set_name = shipped_card(subject.default_model), model_tables.fairest_set(subject)
        figures = card.figures[set_name]
        with st.container(border=True, gap="xsmall"):
            st.metric(f"{subject.title}: decided without a person", f"{figures['firm_action']:.0%}")
            st.caption(
                f"Of {figures['photos']:,} test photos, {figures['spoiled_on_sale_live'] or 'none'} put "
                f"spoiled food on sale. {EVALUATION_SETS[set_name]}"
            )
