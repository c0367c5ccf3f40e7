"""The to-do list: a card a photo, the worst first."""

from collections import Counter
from functools import partial

import streamlit as st

from fresh.rounds import words
from fresh.store.round_items import Chore
from fresh.store.round_totals import pulls_left, tallies
from fresh.ui.changes import value_of
from fresh.ui.round.card import show_card
from fresh.ui.round.clipboard import Shown, clipboard
from fresh.ui.round.papers import labels_button
from fresh.ui.text import escape
from fresh.ui.upload.box import on_phone

CARDS = 8  # At a time.
OPEN, DONE, UNANSWERED = "open", "done", "unanswered"
# A card shares its row with its picture, until that would squeeze its buttons. A crate's plan stays in
# sight while its items are worked through.
_LAYOUT = """<style>
div:has(> [class*="st-key-beside-"]) { flex: 1 1 13rem; min-width: 13rem }
div:has(> [class*="st-key-plan-"]) { position: sticky; top: 3.75rem; z-index: 2; align-self: start;
    background: light-dark(#FCFCFA, #101718) }
[class*="st-key-plan-"] img { max-height: 40vh; object-fit: contain }
</style>"""


def lay_out_cards() -> None:
    st.html(_LAYOUT)


def show_todo(shown: Shown) -> None:
    log, round_id = shown.log, shown.round.id
    _remind_of_pulls(shown)
    counted, left = tallies(log, round_id), Counter[str | None]()
    for each in counted:
        left[each.chore] += each.items
    titles = {OPEN: f"All {left.total() - left[None]:,}"}
    titles |= {chore.value: f"{words.CHORES[chore]} {left[chore]:,}" for chore in Chore if left[chore]}
    unanswered = log.photos_unanswered(round_id)
    titles |= {UNANSWERED: f"No answer {len(unanswered):,}"} if unanswered else {}
    kind = _choose(titles | {DONE: "Done"})
    chores = [Chore(kind)] if kind in set(Chore) else list(Chore)
    if kind == UNANSWERED:
        photos = unanswered
    else:
        photos = log.photos_done(round_id) if kind == DONE else log.photos_to_do(round_id, chores)

    if kind == OPEN and not photos:
        st.success(
            "Nothing is left to do." if counted else "Take the first photo.", icon=":material/task_alt:"
        )
    elif not photos:
        st.caption("Nothing has been ticked off yet.")
    if kind in (OPEN, Chore.MARK_DOWN) and left[Chore.MARK_DOWN]:
        labels_button(shown, only_open=True)
    key = f"cards-{round_id}-{kind}"
    for number in photos[: (count := st.session_state.get(key, CARDS))]:
        if items := log.photo(round_id, number):
            show_card(shown, items, "todo", chores)
    if len(photos) > count:
        more = partial(st.session_state.__setitem__, key, count + 2 * CARDS)
        st.button(f"Show more of the {len(photos):,} photos", "more-cards", on_click=more)


def _remind_of_pulls(shown: Shown) -> None:
    """A new round must not bury what an earlier one left on the shelf."""
    for round_id, count in pulls_left(shown.log, shown.round).items():
        st.button(
            f":red[Round {round_id} still has {words.count_text(count, 'item')} to pull]",
            icon=":material/history:",
            on_click=clipboard().picked.__setitem__,
            args=(shown.log, round_id),
        )


def _choose(titles: dict[str, str]) -> str:
    board = clipboard()
    kind = board.list_shown if board.list_shown in titles else OPEN
    # Its labels hold counts, so each set of them is a widget of its own.
    key = f"todo-{kind}-{'-'.join(titles.values())}"
    st.pills(
        "Show",
        titles,
        default=kind,
        required=True,
        format_func=titles.__getitem__,
        key=key,
        label_visibility="collapsed",
        on_change=lambda: setattr(board, "list_shown", value_of(key)),
    )
    return kind


def offer_undo(shown: Shown) -> None:
    board = clipboard()
    if not board.undo:
        return
    said, about, undo = board.undo
    if (about.log, about.round.id) == (shown.log, shown.round.id):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(
                f":green[:material/check:] {escape(said)}", width="stretch" if on_phone() else "content"
            )
            st.button(
                "Undo", type="tertiary", icon=":material/undo:", on_click=board.act, args=(about.log, undo)
            )
