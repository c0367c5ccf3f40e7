"""The tour's first half: three photos and their live verdicts."""

from dataclasses import dataclass, field, replace

import numpy as np
import streamlit as st

from fresh.cards import auto_card
from fresh.catalogue.cards import card
from fresh.catalogue.readiness import ITEM_FINDER_NOTICE, item_finder_progress
from fresh.data.examples import CRATE, OUT_OF_DATE
from fresh.demo import story
from fresh.demo.scenes import PIECE, TITLES, scene, wait_for
from fresh.demo.summary import Exhibit
from fresh.explain.overlays import SIDE
from fresh.photos.pixels import fit, to_jpeg
from fresh.ui.checks import checked, ready
from fresh.ui.explain.overlays import LIME_TITLE, SHAP_TITLE, Display, explained, show_weakness
from fresh.ui.items.view import number_of, show_instruction, show_items, tapped
from fresh.ui.label import with_labels
from fresh.ui.scenario import desk
from fresh.ui.state import Answers
from fresh.ui.text import escape
from fresh.ui.verdict import ACTION_LOOKS, action_text, grade_text, pieces_picture, show_chances, show_picture
from fresh.ui.visit import visit
from fresh.verdicts import Check, Verdict


@dataclass
class _Taps:
    crate: Answers = field(default_factory=Answers)


def download_networks() -> None:
    """With progress, which the background has no way to show."""
    ready(auto_card())
    slot = st.empty()
    for share in item_finder_progress():
        slot.progress(share, ITEM_FINDER_NOTICE)
    slot.empty()


def show_opening_photo() -> None:
    opening = scene(CRATE)
    show_picture(opening.photo.pixels, f"The tour starts on this crate. {opening.credit}")


def show_crate() -> None:
    result, credit = _checked(CRATE)
    answers = visit().of(_Taps).crate
    words, picture = st.columns([1, 1.35], gap="medium")
    with words:
        show_instruction(result, answers)
        say(story.on_crate(result))
        item = tapped(result, answers)
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**Item {number_of(result, item) or 1}** · {action_text(item, item.scenario)}")
            st.markdown(grade_text(item))
        st.caption(escape(credit))
    with picture:
        show_items(result, answers)


def show_why() -> None:
    """Of the fruit that was tapped in the step before, or else the worst."""
    whole, credit = _checked(CRATE)
    item = tapped(whole, visit().of(_Taps).crate)
    if not item.label:
        say(f"This item got no grade, so there is nothing to explain. {item.message}")
        return
    view = explained(whole.only(item), Display(item.leaning), draft_columns=3)
    panels = (
        (
            f"Item {number_of(whole, item) or 1}: {item.label}",
            view.canvas.photo,
            f"Fresh hides parts of it and watches its answer change. {view.legend}",
        ),
        (LIME_TITLE, view.lime, escape(view.lime_sentence)),
        (SHAP_TITLE, view.shap, escape(view.summary.sentence)),
    )
    for column, (title, pixels, sentence) in zip(st.columns(3, gap="medium"), panels, strict=True):
        with column.container(gap="xsmall"):
            st.markdown(f"**{title}**")
            _show(pixels, title)
            st.markdown(sentence)
    show_weakness(view)
    st.caption(escape(credit))


def show_piece() -> None:
    result, credit = _checked(PIECE)
    item = result.worst
    words, photo, why = st.columns([1.15, 1, 1], gap="medium")
    with words:
        st.header(action_text(item, item.scenario), anchor=False)
        say(story.on_piece(item))
        if item.piece.status == "ok" and item.label:
            show_chances(item.probabilities)
        else:
            st.markdown(grade_text(item))
    with photo:
        _show(fit(result.photo.pixels, SIDE), result.photo.name)
        st.caption(escape(credit))
    if item.label:
        with why:
            view = explained(result.only(item), Display(item.leaning))
            _show(view.shap, f"Why {item.label}")
            st.markdown(f":small[{escape(view.summary.sentence)} {view.legend}]")


def show_pack() -> None:
    result, credit = _checked(OUT_OF_DATE)
    item = result.worst
    words, picture = st.columns([1.2, 1], gap="medium")
    with words:
        for column, title, verdict in zip(
            st.columns(2, border=True),
            ("By its look alone", "With its label"),
            (replace(item, decision=item.look), item),
            strict=True,
        ):
            column.markdown(title)
            column.subheader(action_text(verdict, item.scenario), anchor=False)
        say(story.on_pack(item))
        st.caption(escape(credit))
    with picture:
        _show(with_labels(result.photo.pixels, result), result.photo.name)


def exhibits() -> list[Exhibit]:
    """The three, for the client's summary."""
    (crate, crate_credit), (piece, piece_credit), (pack, pack_credit) = map(_checked, TITLES)
    return [
        Exhibit(pieces_picture(crate), crate.instruction, story.on_crate(crate), crate_credit),
        Exhibit(piece.photo.pixels, _action(piece.worst), story.on_piece(piece.worst), piece_credit),
        Exhibit(
            with_labels(pack.photo.pixels, pack), _action(pack.worst), story.on_pack(pack.worst), pack_credit
        ),
    ]


def say(sentence: str) -> None:
    """Large enough for the back of a room."""
    with st.container(key=f"tour-say-{hash(sentence)}"):
        st.markdown(escape(sentence))


def _checked(title: str) -> tuple[Check, str]:
    """With the photo's credit."""
    download_networks()
    with st.spinner("Checking the photo", show_time=True):
        wait_for(title)
        found = scene(title)
    answers = Answers(is_outlined=True)
    return checked(found.photo, card(found.model), desk().scenario, answers), found.credit


def _action(verdict: Verdict) -> str:
    return ACTION_LOOKS[verdict.decision.action][2]


def _show(pixels: np.ndarray, alt: str) -> None:
    st.image(to_jpeg(pixels), alt=alt, width="stretch")
