"""Is the model still right for this store?"""

import streamlit as st

from fresh.monitoring import drift
from fresh.store.checks import saved_checks
from fresh.ui.access import require_trust
from fresh.ui.monitor import pick_watched, show_charts, show_notice, show_references, show_saved

st.title("Monitor", anchor=False)
require_trust()
card = pick_watched()
checks = saved_checks(card)
found = drift(card, checks)
if checks:
    show_notice(found, len(checks))
    show_charts(found, card)
else:
    show_references(found, card)
show_saved(card, len(checks))
