"""What is this, and where do I start?"""

import streamlit as st

from fresh.cards import shipped_cards

Link = tuple[str, str, str, str]  # A page, a place on it, its words and its icon.
WAYS_IN: dict[str, tuple[str, *tuple[Link, ...]]] = {
    "Store managers": (
        "Go round the shelves with a phone, and get a to-do list.",
        ("round", "", "Do this morning's round", "checklist"),
        ("check", "", "See why, in LIME and SHAP", "search_insights"),
        ("scale", "", "Name produce at the scale", "scale"),
    ),
    "Analysts": (
        "See how often each model is wrong, and what that costs.",
        ("results", "", "Confusion matrices", "grid_on"),
        ("costs", "", "Cost table, with live MCC", "payments"),
        ("models", "", "Both studies' models", "model_training"),
    ),
    "Presenters": (
        "Take a client from one bad fruit to a year's saving.",
        ("tour", "", "Give the five-minute tour", "tour"),
        ("costs", "year", "Work out a chain's year", "savings"),
    ),
}
LOOK = """<style>
.st-key-promise h1 { font-size: clamp(1.8rem, 2.9vw, 3.3rem); line-height: 1.12 }
.st-key-promise button { padding: 0.75rem 1.6rem } .st-key-promise p { font-size: 1.1rem }
.st-key-showcase { min-height: max(26.5rem, 10rem + 21vw) } /* The links stay put as it fills. */
.st-key-showcase h2 { padding: 0 0 0.6rem } .st-key-ways h2 { padding: 0 0 0.8rem; font-size: 1.25rem }
[data-testid="stMainBlockContainer"] { padding-top: 4rem }</style>"""

st.html(LOOK)
words, picture = st.columns([1, 1.35], gap="medium")
with words.container(key="promise"):
    st.title("One photo tells a shop what to sell, mark down or throw away", anchor=False)
    st.markdown("Fresh grades fruit, vegetables and pork, shows why, and asks a person when it cannot tell.")
    if st.button("Check a photo", type="primary", icon=":material/photo_camera:"):
        st.switch_page("pages/check.py")

ways = st.container(key="ways").columns(len(WAYS_IN), border=True, gap="small")
for column, (who, (what, *links)) in zip(ways, WAYS_IN.items(), strict=True):
    with column.container(gap="xsmall"):
        st.header(who, anchor=False)
        st.markdown(what)
        for page, view, label, icon in links:
            place = {"view": view} if view else None
            st.page_link(f"pages/{page}.py", label=label, icon=f":material/{icon}:", query_params=place)
foot = st.empty()
limits = (
    "Fresh was measured on public photos, and a real store will be harder. A photo cannot prove food safe."
)
foot.caption(limits)

with picture.container(border=True, gap="xsmall", key="showcase"):
    with st.spinner("Fetching an example"):  # Only now, so that the words and links wait for no library.
        from fresh.catalogue.readiness import is_prepared
        from fresh.data.examples import BAD_LEMON, example
        from fresh.ui.tour.showcase import show_showcase

        found = example(BAD_LEMON)
    show_showcase(found)
if all(map(is_prepared, shipped_cards())):
    foot.caption(f"{limits} :green[:material/offline_pin:] Every model is ready to work offline.")
