"""Listing and deleting what was saved."""

from functools import partial

import numpy as np
import streamlit as st
from PIL import Image, ImageDraw

from fresh.cards import Card
from fresh.photos.intake import PhotoError, read_photo
from fresh.photos.pixels import fit, to_jpeg
from fresh.predictions import OWN_SET, sets_of
from fresh.store.models import damaged_models, delete_model, taught_cards
from fresh.store.photos import KeptPhoto, delete_photos, kept_photos
from fresh.ui.deletion import offer_deletion
from fresh.ui.text import escape

PAGE_SIZE = 12


def show_kept_photos() -> None:
    photos = kept_photos()
    if not photos:
        st.info("No photo is kept. To keep one, confirm or correct a result on Check or Scale.")
        return
    starts = range(0, len(photos), PAGE_SIZE)
    page = st.pagination(len(starts), key=f"kept_{len(starts)}") if len(starts) > 1 else 1
    if any(photo.box for photo in photos):
        st.caption("Where a photo has several pieces, a frame marks the one that its class is about.")
    with st.container(horizontal=True):
        for photo in photos[starts[page - 1] :][:PAGE_SIZE]:
            with st.container(width=160, gap="xsmall", key=f"kept-{photo.number}"):
                _show_photo(photo)
    numbers = [photo.number for photo in photos]
    target = f"all the kept photos ({len(numbers):,})"
    offer_deletion("Delete all", "delete-photos", target, partial(delete_photos, numbers))


def _show_photo(photo: KeptPhoto) -> None:
    target = f"the photo {'whose framed piece was ' * bool(photo.box)}kept as {photo.label} on {photo.day}"
    if picture := thumbnail(photo):
        st.image(picture, alt=target)
    else:
        st.warning("It cannot be read.", icon=":material/broken_image:")
    st.caption(f"**{escape(photo.label)}**  \n{escape(photo.model)}, {photo.day}")
    delete = partial(delete_photos, [photo.number])
    offer_deletion("Delete", f"delete-photo-{photo.number}", target, delete, picture)


def thumbnail(photo: KeptPhoto) -> bytes | None:
    """With a frame around the piece that its label is about, which shows on any ground."""
    try:
        image = Image.fromarray(fit(read_photo(photo.read()).pixels, 320))
    except PhotoError:
        return None
    for colour, width in (("black", 7), ("white", 4)) if photo.box else ():
        ImageDraw.Draw(image).rectangle(list(np.multiply(photo.box, image.size * 2)), None, colour, width)
    return to_jpeg(np.asarray(image))


def show_taught_models() -> None:
    if not (models := _described()):
        st.info("No model has been taught yet.")
    for name, description in models.items():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{escape(name)}** · {description}", width="stretch")
            target = f"the model {name} and its saved checks"
            offer_deletion("Delete", f"delete-model-{name}", target, partial(_delete_once, name))


def _described() -> dict[str, str]:
    def described(card: Card) -> str:
        made, tried = ("added", "on your photos") if card.is_added else ("taught", "on unseen photos")
        right = f"{card.figures[OWN_SET]['accuracy']:.1%} right {tried}" if sets_of(card) else "not scored"
        return f"{len(card.classes)} classes · {made} {card.run['date']} · {right}"

    sound = {card.name: described(card) for card in taught_cards()}
    return sound | dict.fromkeys(damaged_models(), ":red-badge[Damaged] Delete it, and teach it again.")


def _delete_once(name: str) -> None:
    if name in _described():
        delete_model(name)
