"""The nine pages, and the addresses that lead to them."""

from functools import partial

import streamlit as st
from streamlit.navigation.page import StreamlitPage

MENU = {  # The icon of each page, by its section.
    "": {"home": "home", "tour": "tour"},
    "For store managers": {"check": "photo_camera", "round": "checklist", "scale": "scale"},
    "For analysts": {"results": "grid_on", "costs": "payments", "models": "model_training"},
    "Setting up": {"store": "storefront"},
}
# Users have bookmarked these. Each leads to a page and a place on it.
OLD_ADDRESSES = {
    "check_meat": ("check", {}),
    "explain": ("check", {"closer": "true"}),
    "shelf": ("round", {}),
    "case": ("costs", {"view": "year"}),
    "data": ("models", {"view": "data"}),
    "teach": ("store", {"view": "teaching"}),
    "monitor": ("store", {"view": "monitoring"}),
}


def current_page() -> StreamlitPage:
    """Draws the menu."""
    sections = {
        section: [
            st.Page(f"pages/{name}.py", title=name.capitalize(), icon=f":material/{icon}:")
            for name, icon in icons.items()
        ]
        for section, icons in MENU.items()
    }
    sections[""] += [
        st.Page(partial(_lead_to, page, place), title=page.capitalize(), url_path=old, visibility="hidden")
        for old, (page, place) in OLD_ADDRESSES.items()
    ]
    return st.navigation(sections, expanded=True)


def _lead_to(page: str, place: dict[str, str]) -> None:
    st.switch_page(f"pages/{page}.py", query_params=place | st.query_params.to_dict())
