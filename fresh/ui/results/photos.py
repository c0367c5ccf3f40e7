"""A page of evaluation photos, each a click away from its explanation."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from fresh.catalogue.cards import card
from fresh.data.gallery import evaluation_photo
from fresh.errors import FreshError
from fresh.evaluation.mistakes import Answers
from fresh.predictions import OWN_SET, STORE_SET
from fresh.ui.choices import choice
from fresh.ui.explain.origin import Clicked, open_explanation
from fresh.ui.text import escape

PAGE_SIZE = 6
CARD_WIDTH = 128

_photo = st.cache_data(max_entries=200, show_spinner=False)(evaluation_photo)


def show_photos(
    given: Answers, set_name: str, rows: np.ndarray, describe: Callable[[int], str], key: str
) -> None:
    """`describe` gives a row's caption as Markdown. A new `key` starts again at the first page."""
    if not len(rows):
        st.info("There are no such photos.", icon=":material/check_circle:")
        return
    notice, grid = st.empty(), st.container(horizontal=True, key="photos")
    starts = range(0, len(rows), PAGE_SIZE)
    key, page = choice(f"page_{key}_{len(starts)}", range(1, len(starts) + 1), 1)
    if len(starts) > 1:
        st.pagination(len(starts), default=page, max_visible_pages=5, key=key)
    predictions, reachable = (
        given.predictions,
        set_name not in (OWN_SET, STORE_SET),
    )  # Those keep no pictures.
    for row in rows[starts[page - 1] :][:PAGE_SIZE].tolist():
        file = str(predictions.files[row])
        with grid.container(width=CARD_WIDTH, gap="xsmall"):
            data = None
            try:
                with st.spinner("Fetching"):
                    data = _photo(set_name, file) if reachable else None
            except FreshError as error:
                reachable = False  # One wait is enough.
                notice.info(escape(f"The photos cannot be shown. {error}"), icon=":material/cloud_off:")
            if data is None:
                st.caption(f"{describe(row)}  \n{escape(file)}")
                continue
            st.image(
                data,
                width="stretch",
                alt=f"A photo of the class {predictions.classes[predictions.actual[row]]}",
            )
            if st.button(
                "Explain",
                key=f"explain_{row}",
                icon=":material/search_insights:",
                help=escape(file),
                width="stretch",
            ):
                _explain(given, set_name, row, data)
            st.caption(describe(row))


def _explain(given: Answers, set_name: str, row: int, data: bytes) -> None:
    predictions, model = given.predictions, card(given.predictions.name)
    names = (
        predictions.classes[each[row]]
        for each in (predictions.actual, predictions.likeliest, given.predicted)
    )
    actual, likeliest, called = names
    clicked = Clicked(model, set_name, actual, likeliest, called, st.query_params.to_dict())
    open_explanation(str(predictions.files[row]).rpartition("/")[2], data, model, clicked)
