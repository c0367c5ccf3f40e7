"""Choices that live in the URL.

Streamlit's own `bind` lets the browser write the URL too, and a late answer to an edit then overwrites it.
"""

import re
from collections.abc import Callable, Mapping, Sequence

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from fresh.evaluation.model_predictions import DEFAULT_SET
from fresh.names import name_key
from fresh.predictions import EVALUATION_SETS, STORE_SET, set_title
from fresh.ui.choices import choice, is_chosen, set_choice
from fresh.ui.tabs import open_tab_only
from fresh.ui.text import escape

_NO_STORE_SET = "Our store needs a sign-in, and answers of this model that were checked by hand in a round."


def linked(
    name: str,
    options: Mapping[str, str],
    default: str,
    slot: str = "",
    quiet: bool = False,
    always: bool = False,
) -> tuple[str, str]:
    """As `choice`, under `name` in the URL. `options` are titles by value, and a link may give either.

    Pages on which a name means different things each give their own `slot`. The default is left out
    of the URL, unless it differs between visitors and so is `always` written.
    """
    slot = slot or name
    if went_back() or not is_chosen(slot) or arrived_with(name, slot):
        asked = st.query_params.get(name, default)
        spelt = {name_key(spelling): value for value, title in options.items() for spelling in (title, value)}
        value = asked if asked in options else spelt.get(name_key(asked))
        set_choice(slot, default if value is None else value)
        if value is None and not quiet:
            why = _NO_STORE_SET if asked == STORE_SET else "It is not on offer."
            st.toast(
                escape(f"The link asks for {asked[:40]!r}. {why}"),
                icon=":material/link_off:",
                duration="infinite",
            )
    key, chosen = choice(slot, options, default)
    write_link({name: None if chosen == default and not always else chosen})
    return key, chosen


def linked_choice(
    label: str, options: Mapping[str, str], default: str, name: str, help: str | None = None, slot: str = ""
) -> str:
    key, chosen = linked(name, options, default, slot)
    if len(options) > 1:
        st.segmented_control(
            label,
            options,
            default=chosen,
            required=True,
            format_func=options.__getitem__,
            key=key,
            help=help,
            wrap=True,
        )
    return chosen


def linked_switch(name: str) -> bool:
    """The value of a `choice` between False and True. Its toggle may be drawn later, or not at all."""
    if went_back() or not is_chosen(name):
        set_choice(name, st.query_params.get(name, "").lower() == "true")
    _, on = choice(name, (False, True), False)
    write_link({name: "true" if on else None})
    return on


def linked_tabs(tabs: Mapping[str, Callable[[], None]], slot: str) -> None:
    key, chosen = linked("tab", {title: title for title in tabs}, next(iter(tabs)), slot, quiet=True)
    st.session_state.setdefault(key, chosen)
    open_tab_only(tabs, key)


def choose_set(names: Sequence[str]) -> str:
    help = "\n\n".join(f"**{set_title(name)}**: {EVALUATION_SETS[name]}" for name in names)
    default = DEFAULT_SET if DEFAULT_SET in names else names[0]
    return linked_choice("Tested on", {name: set_title(name) for name in names}, default, "set", help)


def write_link(settings: Mapping[str, str | None]) -> None:
    """None takes a setting out of the URL."""
    st.session_state.setdefault("written", {}).update(settings)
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


def arrived_with(name: str, slot: str) -> bool:
    """Whether a link on another page asked for this setting."""
    written = st.session_state.get("written", {}).get(name)
    # A widget's state is dropped with its page. While it is there, the URL may be lagging behind it.
    on_screen = any(re.fullmatch(f"{re.escape(slot)}_[0-9a-f]+", str(key)) for key in st.session_state)
    return st.query_params.get(name, written) != written and not on_screen
