"""Is the model still right for this store?"""

import streamlit as st

from fresh.monitoring import drift
from fresh.store.checks import check_counts, saved_checks
from fresh.ui.access import offered_cards, require_trust
from fresh.ui.monitor import offer_deletion, show_charts, show_notice, show_references
from fresh.ui.state import current_model

st.title("Monitor", anchor=False)
require_trust()
watched = {card.name: card for card in offered_cards() if (card.name, card.version) in check_counts()}
if not watched:
    show_references(current_model())
    st.stop()

card = watched[st.selectbox("Model", watched, format_func=lambda name: watched[name].title, width=260)]
checks = saved_checks(card)
found = drift(card, checks)
show_notice(found, len(checks))
show_charts(found, card)
offer_deletion(card, len(checks))
