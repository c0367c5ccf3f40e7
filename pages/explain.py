"""Why did the model say that?"""

import streamlit as st

from fresh.explain.overlays import OPACITY, SHOWN
from fresh.ui.explain.overlays import Display, explained, show_overlays, show_quality
from fresh.ui.explain.tabs import download_button, show_tabs
from fresh.ui.picker import pick_model, pick_photo
from fresh.ui.scenario import current_scenario
from fresh.ui.state import current_model
from fresh.ui.text import escape
from fresh.ui.verdict import action_text, checked, grade_text, show_picture

st.title("Explain", anchor=False)
scenario = current_scenario()
photo = pick_photo(st.expander("Choose another photo", icon=":material/add_photo_alternate:"))
result = checked(photo, current_model(), scenario)
worst = result.worst
if worst.piece.status == "refused":
    st.info(f"There is no grade to explain. {worst.piece.doubt}", icon=":material/block:")
    with st.container(width=400):
        show_picture(photo.pixels, photo.name)
    st.stop()

headline = st.container(gap="xsmall")
which = f" · the worst of {len(result.verdicts)} pieces" if len(result.verdicts) > 1 else ""
headline.markdown(
    f"**{action_text(worst, scenario)}** · {grade_text(worst)}{which} · :gray[{escape(photo.name)}]"
)
if worst.piece.doubt:
    headline.caption(worst.piece.doubt)
overlays = st.container()

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    label = st.segmented_control(
        "Evidence for",
        result.card.classes,
        default=worst.leaning,
        required=True,
        key=f"label-{photo.checksum}-{worst.leaning}",
    )
    pick_model()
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
show_tabs(view)
