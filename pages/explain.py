"""Why did the model say that?"""

import streamlit as st

from fresh.answers import corrected
from fresh.explain.overlays import OPACITY, SHOWN
from fresh.ui.access import offered_cards
from fresh.ui.changes import remembered
from fresh.ui.checks import checked
from fresh.ui.explain.origin import show_origin
from fresh.ui.explain.overlays import Display, explained, show_overlays, show_quality
from fresh.ui.explain.picker import pick_class
from fresh.ui.explain.tabs import download_button, show_tabs
from fresh.ui.feedback import offer_way_out
from fresh.ui.items.view import number_of, tapped
from fresh.ui.model_picker import model_in_use, pick_model
from fresh.ui.picker import pick_photo
from fresh.ui.scenario import current_scenarios
from fresh.ui.state import answers_about
from fresh.ui.text import escape
from fresh.ui.verdict import action_text, finding_text, show_picture, show_rot

st.title("Explain", anchor=False)
scenarios = current_scenarios()
model = model_in_use()
photo, results = pick_photo(model.about.task, tucked_away=True)
headline, overlays = results.container(gap="xsmall"), results.container()
controls = results.container(horizontal=True, vertical_alignment="bottom", gap="medium")
with controls:
    pick_model(offered_cards(), model)
with headline:
    show_origin(photo, model)
    answers = answers_about(photo, model.about.task)
    whole = checked(photo, model, scenarios, answers)
worst = tapped(whole, answers)
result = whole.only(worst)
if not worst.label:
    with headline.container(width=480):
        if worst.decision.action:
            st.markdown(f"**{action_text(worst, result.scenario)}**")
        st.info(escape(f"There is no answer to explain. {worst.piece.doubt}"), icon=":material/block:")
        offer_way_out(result)
        show_picture(photo.pixels, photo.name)
    st.stop()

which = f" · item {number_of(whole, worst)} of {len(whole.verdicts)}" if whole.several else ""
labels = answers.labels
decided = corrected(result, labels).worst
action = f"**{action_text(decided, result.scenario)}** · " if model.graded else ""
food = f"{result.route.food.capitalize()} · " if result.route.food else ""
headline.markdown(f"{action}{food}{finding_text(decided, labels)}{which} · :gray[{escape(photo.name)}]")
if worst.piece.doubt:
    headline.caption(worst.piece.doubt)

with controls:
    label = pick_class(result)
    with st.popover("Display", icon=":material/tune:"):
        shown = st.slider("Regions that LIME shows", 1, 20, **remembered("shown", SHOWN))
        opacity = st.slider(
            "Opacity", 0.1, 1.0, step=0.05, format="percent", **remembered("opacity", OPACITY)
        )
    download = st.container(width="content")

with overlays:
    view = explained(result, Display(label, shown, opacity), draft_columns=3)
    show_overlays(view)
headline.subheader(escape(view.summary.sentence), anchor=False)
with download:
    download_button(view)
with results:
    show_quality(view)
    with st.container(width=420):
        show_rot(result)
    show_tabs(view)
