"""What did the models learn from?"""

from functools import partial

import streamlit as st

from fresh.data.sets import HOMES
from fresh.ui import data
from fresh.ui.tabs import open_tab_only

st.title("Data", anchor=False)
photo_set = st.segmented_control(
    "Photo set",
    HOMES,
    default=next(iter(HOMES)),
    required=True,
    format_func=str.capitalize,
    label_visibility="collapsed",
)
data.show_headline(photo_set)
tabs = {
    "Classes": data.show_classes,
    "Near-twins": data.show_twins,
    "Pixel values": data.show_pixels,
    "Augmentation": data.show_augmentation,
}
open_tab_only({title: partial(show, photo_set) for title, show in tabs.items()}, key="data_tab")
