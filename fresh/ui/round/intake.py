"""Taking photos into the round, and how far the checking has got."""

import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.rounds.feed import Delivery, Feed
from fresh.rounds.running import finish_round
from fresh.rounds.words import count_text
from fresh.store.rounds import Log
from fresh.ui.checks import ready
from fresh.ui.round.clipboard import Method, Shown, clipboard
from fresh.ui.text import escape
from fresh.ui.upload.box import on_phone
from fresh.ui.uploads import Upload, upload_photos

FEW_SKIPPED = 5
PATIENCE_SECONDS = 4  # A longer batch goes on above the lists, which can be used meanwhile.
POLL_SECONDS = 3
# Under the thumb, wherever the page is scrolled to.
_SHUTTER = """<style>
.st-key-shutter { position: fixed; inset: auto 0 0; z-index: 99; width: auto; padding: 0.6rem 1rem 0.9rem;
    border-top: 1px solid #8884; background: light-dark(#FCFCFA, #101718) }
[data-testid="stMainBlockContainer"] { padding-top: 4rem }
.st-key-latest h2 { padding-top: 0 }
.stButton button, .stDownloadButton button { min-height: 2.9rem }
</style>"""


def take_photos(log: Log, method: Method) -> tuple[Upload, DeltaGenerator]:
    """Also gives a place beside the shutter, where something can appear without moving the list."""
    ready(method.model)
    if phone := on_phone():
        st.html(_SHUTTER)
    with st.container(border=not phone, key="shutter", gap="xsmall"):
        beside = st.empty()
        upload = upload_photos("round", camera=True, folded="More" * phone, queue=True)
    clipboard().take(upload, log, method)
    return upload, beside


def wait_for(feed: Feed, place: DeltaGenerator, seconds: float | None = None) -> bool:
    """Shows its progress meanwhile. Says whether it is done."""
    until = time.monotonic() + (seconds or float("inf"))
    while not feed.wait():
        done, total = feed.progress
        place.progress(done / total, f"Checked {done:,} of {total:,}" if total > 1 else "Checking the photo")
        if not feed.wait(0.25) and time.monotonic() > until:
            return False
    place.empty()
    return True


def release(upload: Upload, log: Log) -> None:
    """Until its photos are on the disk the box holds them, and so owns up to a restart that loses them."""
    board = clipboard()
    if log.is_stored and upload.batch.files and upload.batch.id == board.batch and board.feed.wait():
        upload.clear()
        st.rerun()


def show_receipt(deliveries: list[Delivery]) -> None:
    """What became of the last photos."""
    answered, repeated = (
        sum(getattr(each, name) for each in deliveries) for name in ("answered", "repeated")
    )
    if missing := sum(each.total for each in deliveries) - answered:
        why = next((each.problem for each in deliveries if each.problem), "You stopped it.")
        st.error(escape(f"Not checked: {count_text(missing, 'photo')}. {why}"), icon=":material/error:")
    if answered > 1:
        twice = f" {repeated:,} had been checked already, and are not counted twice." * bool(repeated)
        st.caption(f":material/done_all: Checked {count_text(answered, 'photo')}.{twice}")
    elif repeated:
        st.caption(
            ":material/content_copy: This very photo is in the round already, and is not counted twice."
        )


def show_notes() -> None:
    board = clipboard()
    if board.note:
        st.warning(escape(board.note), icon=":material/warning:")
        board.note = ""
    if skipped := board.skipped:
        title = f"{len(skipped):,} skipped, and not in the round"
        with st.expander(title, expanded=len(skipped) <= FEW_SKIPPED, icon=":material/warning:"):
            st.text("\n".join(skipped))


def offer_again(upload: Upload, shown: Shown, method: Method) -> None:
    """A round keeps its verdicts when the model or the prices change. Practice is for comparing them."""
    board = clipboard()
    is_outdated = upload.batch.files and not shown.log.is_stored and board.method != method.key
    if is_outdated and st.button("Check these photos again with the new settings", icon=":material/refresh:"):
        finish_round(shown.log, board.start(shown.log).id)
        board.take(upload, shown.log, method, again=True)
        st.rerun()


@st.fragment(run_every=POLL_SECONDS)
def follow_others(log: Log, revision: object) -> None:
    """Draws the page again when another phone has changed a round."""
    if log.revision() != revision:
        st.rerun()
