"""Starting and finishing a round, looking at an earlier one, and how photos are checked."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.cards import DEFAULT_MODEL, Card
from fresh.costs.scenario import default_scenario
from fresh.rounds.running import finish_round, round_summary
from fresh.rounds.words import count_text, round_title
from fresh.store.rounds import Log
from fresh.subjects import SUBJECTS
from fresh.ui.access import in_demo, offered_cards, trusted
from fresh.ui.changes import remembered, showing
from fresh.ui.model_picker import pick_model, unless_gone
from fresh.ui.round.clipboard import PRACTISE, Method, Shown, clipboard
from fresh.ui.text import escape

ROUNDS_OFFERED = 400


def round_model() -> Card:
    """Its own choice: a model that was tried on another page must not decide about the shelves."""
    board, offered = clipboard(), {card.name: card for card in offered_cards()}
    return unless_gone(board.model, offered.get(board.model, offered[DEFAULT_MODEL]), board.choose_model)


def show_state(log: Log, shown: Shown | None, beside_title: DeltaGenerator) -> None:
    board, current = clipboard(), log.open_round()
    st.markdown(_state_text(log, shown))
    with beside_title:
        if shown and not shown.round.finished:
            st.button(
                "Finish",
                f"finish-{shown.round.id}",
                icon=":material/flag:",
                help="It takes no more photos. The to-do list stays.",
                disabled=not board.feed.wait(),
                on_click=board.act,
                args=(log, partial(finish_round, log, shown.round.id)),
            )
        if current is None or (shown and shown.round.id != current.id):
            st.button(
                "Go to the open round" if current else "Start a round",
                type="primary",
                icon=":material/play_arrow:",
                on_click=board.act,
                args=(log, partial(board.start, log)),
            )


def show_settings(log: Log, shown: Shown | None, method: Method) -> None:
    board = clipboard()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        pick_model(offered_cards(), method.model, board.choose_model)
        if shown and len(titles := {each.id: round_title(each) for each in log.rounds(ROUNDS_OFFERED)}) > 1:
            titles.setdefault(shown.round.id, round_title(shown.round))
            st.selectbox(
                "Round",
                titles,
                format_func=titles.__getitem__,
                width=280,
                **showing("round_choice", shown.round.id, partial(board.picked.__setitem__, log), [*titles]),
            )
        if trusted():
            st.toggle("Practise, and save nothing", **remembered(PRACTISE))


def show_unusual(method: Method) -> None:
    """A choice that was made long ago, or on Costs, must not steer a round unseen."""
    if method.model.name != DEFAULT_MODEL:
        st.caption(escape(f"Checking with {method.model.title}. Change it at the foot of the page."))
    if not all(method.scenarios(each).has_numbers_of(default_scenario(each)) for each in SUBJECTS.values()):
        st.page_link("pages/costs.py", label="Not the default prices and risks", icon=":material/tune:")


def warn_of_changes(shown: Shown, method: Method) -> None:
    if clipboard().has_other_assumptions(shown, method):
        st.info(
            "Your prices or risks have changed since photos of this round were checked. "
            "Those photos keep the actions and prices that they got then.",
            icon=":material/history:",
        )


def _state_text(log: Log, shown: Shown | None) -> str:
    practice = "Nothing is saved" if trusted() or in_demo() else "Nothing is saved until you sign in"
    if shown is None:
        kept = "It is saved, and every phone that is signed in can join it" if log.is_stored else practice
        return f"Your first photo starts a round. {kept}."
    photos = count_text(round_summary(log, shown.round.id)["photos"], "photo")
    state = ":gray-badge[Finished]" if shown.round.finished else ":green-badge[Open]"
    if in_demo():
        return f"{state} **{escape(round_title(shown.round))}** · {photos} · simulated"
    if not log.is_stored:
        return f"{state} **Practice round** · {photos} · {practice}"
    return f"{state} **{escape(round_title(shown.round))}** · {photos}"
