"""What should be done with this meat?"""

import streamlit as st

from fresh.ui.explain.overlays import Display, explained
from fresh.ui.picker import pick_model, pick_photo
from fresh.ui.scenario import current_scenario
from fresh.ui.state import current_model
from fresh.ui.text import escape
from fresh.ui.verdict import checked, pieces_picture, show_chances, show_picture, show_verdict

st.title("Check meat", anchor=False)
scenario = current_scenario()
photo = pick_photo(st.container(border=True))
result = checked(photo, current_model(), scenario)
graded = result.worst.piece.status != "refused"

verdict, outline, why = st.columns([1.15, 1, 1])
with verdict.container(border=True):
    show_verdict(result)
    if graded:
        show_chances(result.worst.probabilities)
with outline:
    show_picture(pieces_picture(result), photo.name)
pick_model()
st.caption(
    ":material/info: The model knows raw red meat, by its look pork, from one public photo set. "
    "A photo cannot prove food safe: use-by dates come first."
)
if graded:
    with why:
        view = explained(result, Display(result.worst.leaning))
        show_picture(view.shap, f"Why {view.evidence.label}: blue speaks for it, striped yellow against")
        st.markdown(escape(view.summary.sentence))
        st.page_link("pages/explain.py", label="See the full explanation", icon=":material/search_insights:")
