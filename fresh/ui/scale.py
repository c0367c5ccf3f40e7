"""The scale's touch screen."""

from typing import Any

import cv2
import numpy as np
import plotly.graph_objects as go
import streamlit as st

from fresh.checking import Check
from fresh.photos.foreground import study_mask
from fresh.photos.pixels import fit, resize_labels
from fresh.ui import charts
from fresh.ui.explain.overlays import show_why
from fresh.ui.feedback import answer_of, offer_way_out, take_answer
from fresh.ui.text import escape, title_of
from fresh.ui.verdict import percent, show_picture

TILE_WIDTH = 158
# By product.
PICTURES = {
    "🍎": "pink-lady red-delicious royal-gala pomegranate",
    "🍏": "golden-delicious granny-smith apple",
    "🍐": "anjou conference kaiser",
    "🍊": "orange satsumas red-grapefruit",
    "🍋": "lemon lime",
    "🍌": "banana",
    "🥑": "avocado",
    "🥝": "kiwi",
    "🥭": "mango papaya",
    "🍈": "cantaloupe galia-melon honeydew-melon",
    "🍉": "watermelon",
    "🍑": "peach nectarine plum",
    "🍍": "pineapple",
    "🍆": "aubergine",
    "🥬": "cabbage leek",
    "🥕": "carrots",
    "🥒": "cucumber zucchini",
    "🧄": "garlic",
    "🧅": "yellow-onion",
    "🍄": "brown-cap-mushroom",
    "🫑": "green-bell-pepper orange-bell-pepper red-bell-pepper yellow-bell-pepper",
    "🥔": "floury-potato solid-potato",
    "🍠": "sweet-potato red-beet",
    "🍅": "beef-tomato regular-tomato vine-tomato",
}


def show_screen(result: Check) -> None:
    verdict, answer = result.worst, answer_of(result)
    if answer:
        st.header(f":green[:material/check_circle:] {escape(title_of(answer))}", anchor=False)
        st.markdown("Confirmed. Take your label.")
        st.button("Choose again", on_click=st.session_state.pop, args=("answered",), icon=":material/undo:")
        return
    st.header("Tap your product" if verdict.shortlist else "No guess", anchor=False)
    if verdict.piece.doubt:
        st.markdown(escape(verdict.piece.doubt))
    with st.container(horizontal=True, key="tiles"):
        for number, name in enumerate(verdict.shortlist):
            with st.container(border=True, width=TILE_WIDTH, gap="xsmall", horizontal_alignment="center"):
                st.title(_picture(name), anchor=False, text_alignment="center")
                st.button(
                    f"**{escape(title_of(name))}**",
                    key=f"tile-{number}",
                    type="secondary" if number else "primary",
                    on_click=take_answer,
                    args=(result, name),
                    width="stretch",
                )
                st.caption(percent(verdict.probabilities[name]), text_alignment="center")
    st.selectbox(
        "Something else?",
        sorted(result.card.classes),
        None,
        title_of,
        key="search",
        placeholder="Search all products",
        on_change=lambda: take_answer(result, st.session_state["search"]),
        width=360,
    )
    offer_way_out(result)


def show_workings(result: Check) -> None:
    pixels = fit(result.photo.pixels, 480)
    foreground = resize_labels(result.reading.food, pixels.shape)
    ours, theirs, why = st.columns(3)
    for column, mask, caption in (
        (ours, foreground, "The foreground that was found"),
        (theirs, study_mask(pixels), "The study's filter"),
    ):
        with column:
            show_picture(np.where(mask[..., None], pixels, pixels // 5), caption)
    channels = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL))
    for column, title, values in zip(st.columns(3), ("Hue", "Saturation", "Value"), channels, strict=True):
        with column:
            charts.show(
                _histogram(title, values, foreground), f"{title} in the foreground and the background"
            )
    if result.worst.piece.status != "refused":
        with why:
            show_why(result)
            st.page_link(
                "pages/explain.py", label="See the full explanation", icon=":material/search_insights:"
            )


def _picture(name: str) -> str:
    return next((picture for picture, names in PICTURES.items() if name.lower() in names.split()), "🧺")


def _histogram(title: str, values: np.ndarray, foreground: np.ndarray) -> go.Figure:
    parts = (("Foreground", foreground, charts.ACCENT), ("Background", ~foreground, charts.MUTED))
    bars = [
        go.Bar(
            name=name,
            x0=4,
            dx=8,
            y=np.bincount(values[mask] // 8, minlength=32) / values.size,
            marker_color=colour,
        )
        for name, mask, colour in parts
    ]
    shares: dict[str, Any] = {"tickformat": ".0%"}
    return charts.figure(bars, 220, {"title": f"{title}, 0 to 255"}, shares, barmode="stack", showlegend=True)
