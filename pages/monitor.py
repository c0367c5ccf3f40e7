"""Is the model still right for this store?"""

import streamlit as st

from fresh.monitoring import saved_drift
from fresh.store.checks import check_counts
from fresh.ui.access import require_trust
from fresh.ui.monitor import (
    pick_watched,
    show_charts,
    show_evidence,
    show_notice,
    show_references,
    show_saved,
)

st.title("Monitor", anchor=False)
require_trust()
card = pick_watched()
count, found = check_counts().get((card.name, card.version), 0), saved_drift(card)
if count:
    show_notice(found, count)
    show_evidence(card)
    show_charts(found, card)
else:
    show_references(found, card)
show_saved(card, count)
