"""The round's labels and its record, to download."""

from functools import partial

import streamlit as st

from fresh.reports.markdown_labels import SHEETS
from fresh.reports.round_exports import EXPORTS, export, summary_sentences
from fresh.rounds.running import round_summary
from fresh.rounds.settings import settings_of
from fresh.rounds.words import count_text, round_title
from fresh.ui.changes import showing
from fresh.ui.deletion import offer_deletion
from fresh.ui.round.clipboard import Shown, clipboard
from fresh.ui.store.places import link_to_store
from fresh.ui.text import escape

_TITLES = {"csv": ("CSV", "table"), "html": ("Page to print", "print")}


def show_papers(shown: Shown) -> None:
    log, round_id, board = shown.log, shown.round.id, clipboard()
    labels, record = st.columns(2, border=True)
    with labels:
        st.subheader("Markdown labels", anchor=False)
        count = round_summary(log, round_id)["outcomes"].get("discount", 0)
        st.markdown(f"{count_text(count, 'label')}, with the old and new price, the date and the barcode.")
        choose = partial(setattr, board, "sheet")
        st.selectbox(
            "Paper",
            SHEETS,
            format_func=lambda name: SHEETS[name].title,
            **showing("label_sheet", board.sheet, choose, [*SHEETS]),
        )
        if count:
            labels_button(shown, only_open=False)
    with record:
        st.subheader("Record", anchor=False)
        st.markdown("  \n".join(map(escape, summary_sentences(log, round_id))))
        with st.container(horizontal=True):
            for kind in _TITLES:
                record_button(shown, kind)
    if not shown.is_example:
        _show_stored(shown)


def labels_button(shown: Shown, only_open: bool) -> None:
    _download(shown, "pdf", "Labels to print", "label", sheet=clipboard().sheet, only_open=only_open)


def record_button(shown: Shown, kind: str) -> None:
    _download(shown, kind, *_TITLES[kind])


def _download(
    shown: Shown, kind: str, title: str, icon: str, sheet: str = "", only_open: bool = False
) -> None:
    st.download_button(
        title,
        partial(export, shown.log, shown.round.id, kind, sheet, only_open),
        EXPORTS[kind].file_name(shown.round),
        EXPORTS[kind].media_type,
        icon=f":material/{icon}:",
        on_click="ignore",
    )


def _show_stored(shown: Shown) -> None:
    log, round_id = shown.log, shown.round.id
    if log.is_stored:
        kept = settings_of(log).keep_photos
        words = "Photos are stored with the round" if kept else "Photos are not stored, only what was decided"
        st.caption(f"{words}.")
        link_to_store("settings", "Change this in the settings", "photo")
    with st.container(horizontal=True):
        if pictures := log.count_pictures(round_id):
            target = f"the {count_text(pictures, 'photo')} of round {round_id}, and keeps its record"
            offer_deletion(
                "Delete its photos", f"photos-{round_id}", target, partial(log.delete_pictures, round_id)
            )
        if log.is_stored:
            target = f"{round_title(shown.round)}, with its record, its money and its hand checks"
            offer_deletion("Delete this round", f"round-{round_id}", target, partial(log.delete, round_id))
        else:
            st.button(
                "Clear this practice round", on_click=log.delete, args=(round_id,), icon=":material/delete:"
            )
