"""Why did the model say that?"""

import streamlit as st

from fresh.explain.overlays import OPACITY, SHOWN
from fresh.ui.access import offered_cards
from fresh.ui.explain.overlays import Display, explained, show_overlays, show_quality
from fresh.ui.explain.tabs import download_button, show_tabs
from fresh.ui.feedback import offer_way_out
from fresh.ui.model_picker import pick_model
from fresh.ui.picker import pick_class, pick_photo
from fresh.ui.scenario import current_scenarios
from fresh.ui.state import current_model
from fresh.ui.text import escape
from fresh.ui.verdict import action_text, checked, grade_text, show_picture, show_rot

st.title("Explain", anchor=False)
scenarios = current_scenarios()
model = current_model()
photo = pick_photo(model.about.task, tucked_away=True)
headline, overlays = st.container(gap="xsmall"), st.container()
controls = st.container(horizontal=True, vertical_alignment="bottom", gap="medium")
with controls:
    pick_model(offered_cards(), model)
with headline:
    result = checked(photo, model, scenarios)
worst = result.worst
if worst.piece.status == "refused":
    with headline.container(width=480):
        st.info(f"There is no answer to explain. {worst.piece.doubt}", icon=":material/block:")
        offer_way_out(result)
        show_picture(photo.pixels, photo.name)
    st.stop()

which = f" · the worst of {len(result.verdicts)} pieces" if result.several else ""
action = f"**{action_text(worst, result.scenario)}** · " if model.graded else ""
headline.markdown(f"{action}{grade_text(worst)}{which} · :gray[{escape(photo.name)}]")
if worst.piece.doubt:
    headline.caption(worst.piece.doubt)

with controls:
    label = pick_class(result)
    with st.popover("Display", icon=":material/tune:"):
        shown = st.slider("Regions that LIME shows", 1, 20, SHOWN, key="shown", persist_state="session")
        opacity = st.slider(
            "Opacity", 0.1, 1.0, OPACITY, 0.05, format="percent", key="opacity", persist_state="session"
        )
    download = st.container(width="content")

with overlays:
    view = explained(result, Display(label, shown, opacity), draft_columns=3)
    show_overlays(view)
headline.subheader(escape(view.summary.sentence), anchor=False)
with download:
    download_button(view)
show_quality(view)
with st.container(width=420):
    show_rot(result)
show_tabs(view)
