"""The visitor's scenario: read from the link they opened, kept between pages, and mirrored to the URL."""

from collections.abc import Callable

import streamlit as st

from fresh.costs.link import from_query, to_query
from fresh.costs.scenario import Scenario, default_scenario
from fresh.costs.settings import KEYS
from fresh.subjects import DEFAULT_SUBJECTS, Subject, Task
from fresh.ui.text import escape


def current_scenario() -> Scenario:
    """Call once a page, where a warning about a mangled link should appear."""
    # Read once only: after two quick edits, the browser's URL can still hold the first.
    if "scenario" not in st.session_state:
        st.session_state.scenario, st.session_state.link_problems = from_query(st.query_params.to_dict())
    if problems := st.session_state.get("link_problems"):
        message = "Part of this link could not be read, so the default stays there. " + " ".join(problems)
        st.warning(escape(message), icon=":material/link_off:")
    _mirror(to_query(st.session_state.scenario))
    return st.session_state.scenario


def current_scenarios() -> Callable[[Subject], Scenario]:
    """For pages that grade: each subject has its own."""
    edited = current_scenario()
    return lambda subject: edited if subject is DEFAULT_SUBJECTS[Task.GRADE] else default_scenario(subject)


def set_scenario(scenario: Scenario) -> None:
    st.session_state.scenario = scenario
    st.session_state.link_problems = []


def _mirror(wanted: dict[str, str]) -> None:
    shown = {key: value for key, value in st.query_params.items() if key in KEYS}
    for key in shown.keys() - wanted.keys():
        del st.query_params[key]
    if changed := {key: value for key, value in wanted.items() if shown.get(key) != value}:
        st.query_params.update(changed)
