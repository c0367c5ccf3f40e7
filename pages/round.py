"""What should be done with everything on these shelves?"""

from functools import partial

import streamlit as st

from fresh.ui.monitor import warn_of_drift
from fresh.ui.round import controls, intake
from fresh.ui.round.clipboard import clipboard, method_of
from fresh.ui.round.latest import show_latest
from fresh.ui.round.listing import show_listing
from fresh.ui.round.money import show_due, show_money
from fresh.ui.round.papers import show_papers
from fresh.ui.round.todo import lay_out_cards, offer_undo, show_todo
from fresh.ui.scenario import current_scenarios
from fresh.ui.tabs import open_tab_only
from fresh.ui.upload.box import results_of

heading = st.container(horizontal=True, vertical_alignment="center")
heading.title("Round", anchor=False, width="stretch")
with st.container():
    board, method = clipboard(), method_of(controls.round_model(), current_scenarios())
    controls.show_unusual(method)
lay_out_cards()
log, state = board.log(), st.container()
upload, beside_shutter = intake.take_photos(log, method)

progress = st.empty()
feed = board.feed if board.shown(log) else board.example_round(method)[1]
is_done = intake.wait_for(feed, progress, intake.PATIENCE_SECONDS)
intake.release(upload, log)
revision, own = log.revision(), board.shown(log)
shown = own or board.example_round(method)[0]
with state:
    controls.show_state(log, own, heading)
with beside_shutter:
    offer_undo(shown)
with st.container():
    intake.show_notes()
    controls.warn_of_changes(shown, method)
    if not is_done:
        st.button("Stop checking", on_click=feed.stop, icon=":material/stop:")
    elif own:
        intake.show_receipt(board.deliveries(shown))
        intake.offer_again(upload, shown, method)
    if shown.is_example:
        st.caption("These are examples. Try ticking them off: nothing of them is saved.")
    elif log.is_stored and shown.round.finished:
        warn_of_drift()
with results_of(upload.batch):
    if is_done:
        show_latest(shown, method)

tabs = {"To do": show_todo, "List": show_listing, "Print": show_papers, "Money": show_money, "Due": show_due}
open_tab_only({title: partial(show, shown) for title, show in tabs.items()}, key="round_tab")
st.divider()
controls.show_settings(log, own, method)

if not is_done:
    intake.wait_for(feed, progress)
    st.rerun()
if log.is_stored:
    intake.follow_others(log, revision)
