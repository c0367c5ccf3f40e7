"""The tab that saves, loads and compares scenarios."""

from dataclasses import replace
from functools import partial

import streamlit as st

from fresh.costs.files import MAX_FILE_BYTES, View, read_scenario_file, to_json
from fresh.costs.scenario import Scenario, presets
from fresh.evaluation.comparison import Comparison
from fresh.reports import cost_tables
from fresh.subjects import Subject
from fresh.tables.table import Table
from fresh.ui.choices import choice, set_choice
from fresh.ui.costs.boxes import take_edits
from fresh.ui.costs.editor import replace_scenario
from fresh.ui.costs.places import turn_to
from fresh.ui.costs.uploads import take_file
from fresh.ui.scenario import desk, keep
from fresh.ui.tables import show_table

PINNED = "Pinned"


def show_scenarios(comparison: Comparison, view: View) -> None:
    scenario, subject = comparison.scenario, comparison.subject
    with st.container(horizontal=True):
        # Two steps: a click straight after typing would download the file as it was before that edit.
        menu = st.popover("Save to a file", icon=":material/save:", key="save_scenario", on_change="rerun")
        if menu.open:
            saved = to_json(scenario, subject, view)
            menu.download_button("Download", saved, "scenario.json", "application/json", on_click="ignore")
            menu.caption("It holds the assumptions, the test photos, the rule and the hand checks.")
        st.button("Pin to compare", icon=":material/keep:", on_click=_pin, args=(subject,))
    differences = st.container()
    # Before the pills are made, because a file that is loaded changes their choice.
    take_file(
        "Load a scenario. The one it replaces is pinned.",
        ["json"],
        MAX_FILE_BYTES,
        "scenario_file",
        partial(_load, subject),
    )
    with differences:
        _show_differences(comparison)


def _show_differences(comparison: Comparison) -> None:
    others = _others(comparison.subject)
    key, other = choice(_other(comparison.subject), [None, *others], None)
    st.pills("Compare the current scenario with", others, default=other, key=key)
    for table in (tables := compared_scenarios(comparison)):
        show_table(table)
    if other and not tables:
        st.info("The two are the same. Edit an assumption or load a file to see what changes.")


def compared_with(subject: Subject) -> str | None:
    return choice(_other(subject), [None, *_others(subject)], None)[1]


def compared_scenarios(comparison: Comparison) -> list[Table]:
    """Nothing until the visitor has chosen a different scenario to compare with."""
    name = compared_with(comparison.subject)
    if name is None or (other := _others(comparison.subject)[name]) == comparison.scenario:
        return []
    return [
        cost_tables.scenario_profits(comparison, replace(comparison, scenario=other), name),
        cost_tables.scenario_differences(comparison.scenario, other, name),
    ]


def _others(subject: Subject) -> dict[str, Scenario]:
    pinned, currency = desk().sheet(subject).pinned, desk().currency
    offered = {name: replace(preset, currency=currency) for name, preset in presets(subject).items()}
    return offered | ({PINNED: pinned} if pinned else {})


def _other(subject: Subject) -> str:
    return f"other_scenario_{subject.name}"


def _pin(subject: Subject) -> None:
    take_edits()
    sheet = desk().sheet(subject)
    keep(desk().holding(subject, replace(sheet, pinned=sheet.scenario)), subject)
    set_choice(_other(subject), PINNED)


def _load(shown: Subject, name: str, data: bytes) -> None:
    """A file for another food turns the page to that food."""
    file = read_scenario_file(name, data)
    subject = file.subject or shown
    if (loaded := file.scenario(subject)) != desk().scenario(subject):
        _pin(subject)
    replace_scenario(subject, loaded)
    turn_to(subject.name, file.view)
