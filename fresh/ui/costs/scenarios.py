"""The tab that saves, loads and compares scenarios."""

from dataclasses import replace

import streamlit as st

from fresh.costs.scenario import PRESETS, Scenario, read_scenario
from fresh.evaluation.comparison import Comparison
from fresh.reports import cost_tables
from fresh.tables.table import Table
from fresh.ui.costs.editor import replace_scenario
from fresh.ui.costs.uploads import upload_box
from fresh.ui.tables import show_table

PINNED = "The pinned one"


def show_scenarios(comparison: Comparison) -> None:
    scenario = comparison.scenario
    with st.container(horizontal=True):
        st.download_button(
            "Save to a file",
            scenario.to_json(),
            "scenario.json",
            "application/json",
            icon=":material/save:",
            on_click="ignore",
            help="The same file as `fresh cost --scenario` reads.",
        )
        st.button("Pin to compare", icon=":material/keep:", on_click=_pin, args=(scenario,))
    differences = st.container()
    # Before the pills are made, because a file that is loaded changes their choice.
    upload_box("Load a scenario. The one it replaces is pinned.", ["json"], "scenario_file", _load)
    with differences:
        _show_differences(comparison)


def _show_differences(comparison: Comparison) -> None:
    others = _others()
    st.session_state.setdefault("other_scenario", list(others)[-1])
    st.pills(
        "Compare the current scenario with",
        others,
        required=True,
        key="other_scenario",
        persist_state="session",
    )
    for table in (tables := compared_scenarios(comparison)):
        show_table(table)
    if not tables:
        st.info("The two are the same. Edit an assumption or load a file to see what changes.")


def compared_scenarios(comparison: Comparison) -> list[Table]:
    """Nothing until the visitor has a different scenario to compare with."""
    other = _others().get(st.session_state.get("other_scenario", ""), comparison.scenario)
    if other == comparison.scenario:
        return []
    return [
        cost_tables.scenario_profits(comparison, replace(comparison, scenario=other)),
        cost_tables.scenario_differences(comparison.scenario, other),
    ]


def _others() -> dict[str, Scenario]:
    return PRESETS | ({PINNED: st.session_state.pinned} if "pinned" in st.session_state else {})


def _pin(scenario: Scenario) -> None:
    st.session_state.pinned = scenario
    st.session_state.other_scenario = PINNED


def _load(name: str, data: bytes) -> None:
    loaded = read_scenario(name, data)
    _pin(st.session_state.scenario)
    replace_scenario(loaded)
