"""Listing and deleting what was saved."""

import streamlit as st

from fresh.photos.intake import read_photo
from fresh.photos.pixels import fit, to_jpeg
from fresh.store.models import delete_model, taught_cards
from fresh.store.photos import delete_photos, kept_photos
from fresh.ui.text import escape

PAGE_SIZE = 12


def show_kept_photos() -> None:
    photos = kept_photos()
    if not photos:
        st.info("No photo is kept. To keep one, confirm or correct a result on Check meat or the scale.")
        return
    starts = range(0, len(photos), PAGE_SIZE)
    page = st.pagination(len(starts), key=f"kept_{len(starts)}") if len(starts) > 1 else 1
    with st.container(horizontal=True):
        for photo in photos[starts[page - 1] :][:PAGE_SIZE]:
            with st.container(width=160, gap="xsmall"):
                st.image(to_jpeg(fit(read_photo(photo.read()).pixels, 320)), alt=f"Kept as {photo.label}")
                st.caption(f"**{escape(photo.label)}**  \n{escape(photo.model)}, {photo.day}")
                st.button("Delete", f"delete_{photo.number}", on_click=delete_photos, args=([photo.number],))
    with st.popover("Delete all", icon=":material/delete:"):
        numbers = [photo.number for photo in photos]
        st.button(
            f"Delete {len(numbers):,} for good", on_click=delete_photos, args=(numbers,), type="primary"
        )


def show_taught_models() -> None:
    if not (cards := taught_cards()):
        st.info("No model has been taught yet.")
    for card in cards:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(
                f"**{escape(card.name)}** · {len(card.classes)} classes · taught {card.run['date']} · "
                f"{card.figures['own']['accuracy']:.1%} right in validation"
            )
            with st.popover("Delete", icon=":material/delete:", key=f"ask_{card.stored_as}"):
                st.button(
                    "Delete for good",
                    card.stored_as,
                    on_click=delete_model,
                    args=(card.name,),
                    type="primary",
                )
