"""How is Fresh set up for this store?"""

import streamlit as st

from fresh.ui.access import in_demo, require_trust
from fresh.ui.keys import show_keys
from fresh.ui.monitor import show_monitoring
from fresh.ui.store.places import show_places
from fresh.ui.store.product_list import show_products
from fresh.ui.store.settings import show_settings
from fresh.ui.teach.tabs import show_teaching_tabs
from fresh.ui.tour.store import show_demo_store

st.title("Store", anchor=False)
if in_demo():
    show_demo_store()
    st.stop()
require_trust()
show_places(
    {
        "products": show_products,
        "settings": show_settings,
        "teaching": show_teaching_tabs,
        "monitoring": show_monitoring,
        "keys": show_keys,
    }
)
