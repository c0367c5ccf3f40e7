"""How does Fresh learn this store's own food, light or scale?"""

from fresh.ui.linked import linked_tabs
from fresh.ui.store.places import FIRST_TEACHING_TAB, TEACHING_TAB
from fresh.ui.teach.form import show_teaching
from fresh.ui.teach.own_network import show_own_network
from fresh.ui.teach.stored import show_kept_photos, show_taught_models


def show_teaching_tabs() -> None:
    tabs = {
        FIRST_TEACHING_TAB: show_teaching,
        "Kept photos": show_kept_photos,
        "Taught models": show_taught_models,
        "Your own network": show_own_network,
    }
    linked_tabs(tabs, TEACHING_TAB)
