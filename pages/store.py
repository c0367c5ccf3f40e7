"""What does this store sell, at what price, and by which rules?"""

import streamlit as st

from fresh.ui.access import require_trust
from fresh.ui.keys import show_keys
from fresh.ui.store.product_list import show_products
from fresh.ui.store.settings import show_settings
from fresh.ui.tabs import open_tab_only

st.title("Store", anchor=False)
require_trust()
open_tab_only({"Products": show_products, "Settings": show_settings, "Keys": show_keys}, key="store_tab")
