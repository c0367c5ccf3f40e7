"""Choices that live in the URL."""

from collections.abc import Sequence

import streamlit as st

from fresh.evaluation.model_predictions import DEFAULT_SET
from fresh.predictions import EVALUATION_SETS
from fresh.ui.text import escape


def linked_choice(label: str, options: Sequence[str], default: str, key: str, help: str) -> str:
    """A choice that lives in the URL. Streamlit would drop a mangled value without a word."""
    asked = st.query_params.get(key)
    mangled = key not in st.session_state and asked is not None and asked not in options
    with st.container(width="content"):
        chosen = st.segmented_control(
            label, options, default=default, required=True, key=key, help=help, bind="query-params"
        )
        if mangled:
            st.warning(escape(f"The link asks for {str(asked)[:40]!r}, which is not on offer."))
    return chosen


def choose_set(names: Sequence[str]) -> str:
    if len(names) == 1:
        return names[0]
    help = "\n\n".join(f"**{name}**: {EVALUATION_SETS[name]}" for name in names)
    return linked_choice("Photo set", names, DEFAULT_SET if DEFAULT_SET in names else names[0], "set", help)
