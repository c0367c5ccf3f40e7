"""Choices that live in the URL.

Streamlit's own `bind` lets the browser write the URL too, and a late answer to an edit then overwrites it.
"""

from collections.abc import Mapping, Sequence

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from fresh.evaluation.model_predictions import DEFAULT_SET
from fresh.predictions import EVALUATION_SETS
from fresh.ui.choices import choice, is_chosen, set_choice
from fresh.ui.text import escape


def linked_choice(label: str, options: Sequence[str], default: str, name: str, help: str) -> str:
    asked = default
    if _follows_link(name):
        set_choice(name, asked := st.query_params.get(name, default))
    key, chosen = choice(name, options, default)
    with st.container(width="content"):
        st.segmented_control(label, options, default=chosen, required=True, key=key, help=help)
        if asked not in options:
            st.warning(escape(f"The link asks for {asked[:40]!r}, which is not on offer."))
    write_link({name: None if chosen == default else chosen})
    return chosen


def linked_toggle(label: str, name: str, help: str) -> bool:
    if _follows_link(name):
        set_choice(name, st.query_params.get(name, "").lower() == "true")
    key, on = choice(name, (False, True), False)
    st.toggle(label, on, key=key, help=help)
    write_link({name: "true" if on else None})
    return on


def choose_set(names: Sequence[str]) -> str:
    if len(names) == 1:
        write_link({"set": None})
        return names[0]
    help = "\n\n".join(f"**{name}**: {EVALUATION_SETS[name]}" for name in names)
    return linked_choice("Photo set", names, DEFAULT_SET if DEFAULT_SET in names else names[0], "set", help)


def write_link(settings: Mapping[str, str | None]) -> None:
    """None takes a setting out of the URL."""
    for name, value in settings.items():
        if value is None:
            st.query_params.pop(name, None)
    given = {name: value for name, value in settings.items() if value is not None}
    if any(st.query_params.get(name) != value for name, value in given.items()):
        st.query_params.update(given)


def went_back() -> bool:
    """Whether the browser's Back or Forward button started this run. Streamlit has no public way to ask."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def _follows_link(name: str) -> bool:
    return went_back() or not is_chosen(name)
