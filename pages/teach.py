"""How does it learn this store's own meat, light or scale?"""

import streamlit as st

from fresh.ui.access import require_trust
from fresh.ui.linked import linked_tabs
from fresh.ui.teach.form import show_teaching
from fresh.ui.teach.own_network import show_own_network
from fresh.ui.teach.stored import show_kept_photos, show_taught_models

st.title("Teach", anchor=False)
require_trust()
tabs = {
    "Teach a model": show_teaching,
    "Kept photos": show_kept_photos,
    "Taught models": show_taught_models,
    "Your own network": show_own_network,
}
linked_tabs(tabs, "teach_tab")
