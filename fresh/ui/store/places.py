"""The places on the Store page, and the ways to them from anywhere."""

from collections.abc import Callable, Mapping

import streamlit as st

from fresh.ui.choices import set_choice
from fresh.ui.linked import write_link
from fresh.ui.views import choose_view

TEACHING_TAB, FIRST_TEACHING_TAB = "teach_tab", "Teach a model"
BASE_MODEL = "from"  # In the URL: the model that teaching is to start from.
_PLACE = "store_place"
_ONE_ROW = "<style>@media (width < 30rem) { .st-key-store-places button { padding-inline: 0.5rem } }</style>"


def show_places(places: Mapping[str, Callable[[], None]]) -> None:
    """Draws the one that the URL names."""
    st.html(_ONE_ROW)
    with st.container(key="store-places"):
        place = choose_view({name: name.capitalize() for name in places}, _PLACE)
    if place != "teaching":
        write_link({"tab": None})
    with st.container(key=f"place-{place}"):
        places[place]()


def link_to_store(place: str, label: str, icon: str, **query: str) -> None:
    """For other pages."""
    st.page_link(
        "pages/store.py", label=label, icon=f":material/{icon}:", query_params={"view": place} | query
    )


def offer_teaching(model: str) -> None:
    """A button, because a link to the page that is open would not change its place."""
    if st.button("Teach it your own photos", icon=":material/school:"):
        set_choice(_PLACE, "teaching")
        set_choice(TEACHING_TAB, FIRST_TEACHING_TAB)
        st.switch_page("pages/store.py", query_params={"view": "teaching", BASE_MODEL: model})
