"""The scale's touch screen."""

from typing import Any

import cv2
import numpy as np
import plotly.graph_objects as go
import streamlit as st

from fresh.answers import answer_to
from fresh.api.tiles import picture_of, tiles_of
from fresh.catalogue.assortment import products_of, search_text
from fresh.data.download import DownloadError
from fresh.photos.foreground import study_mask
from fresh.photos.pixels import fit, resize_labels
from fresh.reports import charts
from fresh.store.settings import load_settings
from fresh.store.taps import count_taps, delete_taps
from fresh.ui.access import may_use_taught
from fresh.ui.changes import value_of
from fresh.ui.charts import show_chart
from fresh.ui.deletion import offer_deletion
from fresh.ui.explain.closer import offer_closer_look
from fresh.ui.explain.overlays import show_reasons
from fresh.ui.feedback import offer_way_out, show_saving, take_answer
from fresh.ui.state import Answers
from fresh.ui.store.places import link_to_store
from fresh.ui.text import escape
from fresh.ui.verdict import percent, show_picture
from fresh.verdicts import Check

TILE_WIDTH = 150
# Stretches each tile's button over its picture and caption.
_WHOLE_TILE = """<style>[class*="st-key-product-"] { position: relative }
[class*="st-key-tile-"], [class*="st-key-tile-"] * { position: static }
[class*="st-key-tile-"] button::after { content: ""; position: absolute; inset: 0; z-index: 2 }</style>"""


def show_screen(result: Check, answers: Answers) -> None:
    verdict, products = result.worst, products_of(result.card)
    if answer := answer_to(verdict, answers.labels):
        st.header(f":green[:material/check_circle:] {escape(products[answer].title)}", anchor=False)
        (tile,) = tiles_of(result.card, [answer], may_use_taught())
        if tile["price"]:
            st.subheader(escape(tile["price_text"]), anchor=False)
        st.markdown(f"PLU {tile['code']}. " * bool(tile["code"]) + "Confirmed. Take your label.")
        st.button("Choose again", on_click=answers.labels.clear, icon=":material/undo:")
        show_saving(result, answers)
        return
    st.header("Tap your product" if verdict.shortlist else "No guess", anchor=False)
    if verdict.piece.doubt:
        st.markdown(escape(verdict.piece.doubt))
    pictures = {}
    st.html(_WHOLE_TILE)
    with st.container(horizontal=True, key="tiles"):
        for number, name in enumerate(verdict.shortlist):
            product = products[name]
            with st.container(width=TILE_WIDTH, gap="xsmall", key=f"product-{number}"):
                pictures[name] = st.empty()
                st.button(
                    f"**{escape(product.title)}**",
                    key=f"tile-{number}",
                    type="secondary" if number else "primary",
                    on_click=take_answer,
                    args=(result, verdict, answers, name),
                    width="stretch",
                    wrap=True,
                )
                code = f"PLU {product.code} · " * bool(product.code)
                st.caption(code + percent(verdict.probabilities[name]), text_alignment="center")
    search = f"search-{result.photo.checksum}"
    st.selectbox(
        "Something else?",
        sorted(products, key=lambda name: products[name].title),
        None,
        lambda name: search_text(products[name]),
        placeholder="Search by kind, variety or PLU",
        filter_mode="contains",
        width=360,
        key=search,
        on_change=lambda: _take_found(result, answers, value_of(search)),
    )
    offer_way_out(result)
    for name, place in pictures.items():  # Last, because a picture may have to be fetched.
        try:
            place.image(picture_of(name), alt=products[name].title, width="stretch")
        except DownloadError, KeyError:
            place.container(border=True).title(
                ":gray[:material/nutrition:]", anchor=False, text_alignment="center"
            )


def show_workings(result: Check) -> None:
    if result.worst.label:
        with st.container(width=760):
            show_reasons(result)
        offer_closer_look(result)
    st.subheader("What it took for the product", anchor=False)
    pixels = fit(result.photo.pixels, 480)
    foreground = resize_labels(result.prediction.food_mask, pixels.shape)
    masks = {
        "As Fresh finds it": foreground,
        "As the scale study's colour filter finds it": study_mask(pixels),
    }
    for column, (caption, mask) in zip(st.columns(2, width=760), masks.items(), strict=True):
        with column:
            show_picture(np.where(mask[..., None], pixels, pixels // 5), caption)
    channels = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_RGB2HSV_FULL))
    for column, title, values in zip(
        st.columns(3), ("Hue", "Saturation", "Brightness"), channels, strict=True
    ):
        with column:
            show_chart(_histogram(title, values, foreground), f"{title} of the product and the background")


def show_kiosk() -> None:
    st.markdown(
        "The kiosk is this scale for customers: full screen, with a live camera and no menu. "
        "Make a device key for it under Store → Keys, and open the link that comes with the key."
    )
    with st.container(horizontal=True):
        link_to_store("keys", "Make a key", "key")
        st.link_button("Open the kiosk", "kiosk", icon=":material/open_in_new:", type="tertiary")
    taps, teaches = count_taps(), load_settings().kiosk_teaches
    st.markdown(
        f"Customers' taps {'teach' if teaches else 'do not teach'} the scale. "
        "Change that under Store → Settings. "
        + f"It remembers {taps:,}, without their pictures."
        * bool(taps)
    )
    if taps:
        offer_deletion("Forget the taps", "forget-taps", "all that customers' taps have taught", delete_taps)


def _take_found(result: Check, answers: Answers, product: str | None) -> None:
    if product:
        take_answer(result, result.worst, answers, product)


def _histogram(title: str, values: np.ndarray, foreground: np.ndarray) -> go.Figure:
    parts = (("Product", foreground, charts.ACCENT), ("Background", ~foreground, charts.MUTED))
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
