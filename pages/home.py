"""What is this, and where do I start?"""

import streamlit as st

from fresh.cards import shipped_cards
from fresh.catalogue.cards import card
from fresh.catalogue.readiness import is_prepared
from fresh.data.sets import HOMES, is_local
from fresh.paths import assets_dir
from fresh.predictions import EVALUATION_SETS
from fresh.subjects import MEAT

WAYS_IN = (
    (
        "Store managers",
        "Take a photo. Get a grade, an action and a price.",
        "check",
        "Check food",
        "photo_camera",
    ),
    (
        "Analysts",
        "Change prices and risks. See which model costs least.",
        "costs",
        "Open the costs",
        "payments",
    ),
    (
        "Presenters",
        "Show a client all of it in five minutes, on live results.",
        "tour",
        "Start the tour",
        "tour",
    ),
)
SET_TITLES = {
    "grouped": "Right on new-looking meat",
    "shifted": "Right on other grounds",
    "paper": "Right on the study's test",
}

words, picture = st.columns([1, 1.25], gap="large", vertical_alignment="center")
with words:
    st.title("Sell it, discount it or discard it?", anchor=False)
    st.markdown(
        "Fresh grades meat, fruit and vegetables from a photo, shows why, and says so when it cannot tell."
    )
    with st.container(horizontal=True):
        if st.button("Check a photo", type="primary", icon=":material/photo_camera:"):
            st.switch_page("pages/check.py")
        if st.button("Weigh produce", icon=":material/scale:"):
            st.switch_page("pages/scale.py")
picture.image(
    assets_dir() / "samples" / "home.jpg",
    caption="A synthetic picture, with the model's own outline and its evidence for spoiled",
    alt="A piece of meat on a tray, outlined, and the same picture with the spoiled regions in blue",
    width="stretch",
)

for column, (who, what, page, label, icon) in zip(st.columns(3, border=True), WAYS_IN, strict=True):
    column.subheader(who, anchor=False)
    column.markdown(what)
    column.page_link(f"pages/{page}.py", label=f"**{label}**", icon=f":material/{icon}:")

figures = card(MEAT.default_model).figures
for column, (name, title) in zip(st.columns(3, border=True), SET_TITLES.items(), strict=True):
    column.metric(title, f"{figures[name]['accuracy']:.1%}", help=EVALUATION_SETS[name])
    column.caption(
        f"{figures[name]['photos']:,} photos; {figures[name]['spoiled_on_sale_live']} spoiled put on sale"
    )
st.caption("All three come from one public photo set of a few pieces of pork. A real store will be harder.")
st.page_link("pages/results.py", label="See every model's results", icon=":material/grid_on:")
if not all(map(is_prepared, shipped_cards())):
    st.caption(":material/cloud_download: Not ready to work offline. Run `fresh prefetch` before a demo.")
else:
    photos = (
        "" if all(map(is_local, HOMES)) else " Examples will be synthetic: `fresh prefetch` gets real ones."
    )
    st.caption(f":green[:material/offline_pin:] Ready to work offline.{photos}")
