"""The model that an analyst's page is about. It lives in the address, and follows no other page."""

from collections.abc import Mapping

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.names import name_key
from fresh.ui.linked import linked
from fresh.ui.text import escape


def choose_linked_model(titles: Mapping[str, str], default: str, slot: str, place: DeltaGenerator) -> str:
    """Draws the list in `place`, and a warning here for as long as another model stands in for the link's."""
    asked, replaced = st.query_params.get("model"), f"{slot}_replaced"
    key, name = linked("model", titles, default, slot, quiet=True, always=True)
    place.selectbox("Model", titles, list(titles).index(name), titles.__getitem__, key=key, width=230)
    if asked and asked not in titles and name_key(asked) not in map(name_key, (name, titles[name])):
        st.session_state[replaced] = asked, name
    missing, instead = st.session_state.get(replaced, ("", None))
    if name == instead:
        why = "It was deleted, needs a sign-in or has nothing to show here."
        message = f"“{missing[:40]}” is not available, so this is “{titles[name]}”. {why}"
        st.warning(escape(message), icon=":material/link_off:")
    else:
        st.session_state.pop(replaced, None)
    return name
