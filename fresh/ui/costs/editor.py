"""The panel that edits a scenario: its presets, its boxes and the way back."""

from dataclasses import replace

import streamlit as st

from fresh.costs.scenario import Scenario, presets
from fresh.costs.settings import CELL_KEYS, PRICES, PURCHASE_KEYS
from fresh.grades import GRADES
from fresh.reports.cost_tables import ACTION_TITLES
from fresh.reports.findings import assumed_defaults, typed_costs
from fresh.reports.glossary import COST_TABLE_HELP
from fresh.subjects import Subject
from fresh.ui.costs.boxes import Boxes, grid_heading, take_edits
from fresh.ui.scenario import desk, keep
from fresh.ui.text import escape


def replace_scenario(subject: Subject, scenario: Scenario) -> None:
    """An edited scenario stays within reach, with an edit that came in the same request."""
    take_edits()
    keep(desk().replaced(subject, scenario, renewed=Boxes(subject).problems), subject)


def edit_assumptions(subject: Subject) -> None:
    boxes = Boxes(subject)
    with st.container(border=True):
        _presets(subject)
        boxes.row(*PRICES)
        boxes.row("incident_cost")
        _purchase_chances(boxes)
    checks = st.expander("Hand checks", icon=":material/back_hand:", key="edit_checks", on_change="rerun")
    if checks.open:
        with checks:
            boxes.row("check_cost")
            boxes.row("check_miss_rate")
    store = st.expander(
        "Your shelf and currency", icon=":material/store:", key="edit_store", on_change="rerun"
    )
    if store.open:
        with store:
            for key in ("currency", "items_per_day", "shelf_half_fresh", "shelf_spoiled"):
                boxes.row(key)


def edit_cost_table(subject: Subject) -> None:
    boxes = Boxes(subject)
    with st.container(gap="xsmall", key="cost_table"):
        title = f"**What each mistake costs** ({escape(boxes.scenario.currency)} an item)"
        st.markdown(title, help=COST_TABLE_HELP)
        grid_heading("Really", ACTION_TITLES[: len(GRADES)])
        for row, grade in enumerate(GRADES):
            boxes.row(*CELL_KEYS[row * len(GRADES) :][: len(GRADES)], heading=grade.capitalize())
        st.caption(escape(typed_costs(boxes.scenario)))
        if boxes.scenario.overridden():
            st.button("Reset the table", icon=":material/undo:", on_click=_reset_cells, args=(subject,))


def _reset_cells(subject: Subject) -> None:
    take_edits()
    replace_scenario(subject, desk().scenario(subject).changed(dict.fromkeys(CELL_KEYS)))


def _presets(subject: Subject) -> None:
    # Buttons, because a widget that showed the preset in use would send it back after an edit: see `choices`.
    sheet, offered = desk().sheet(subject), presets(subject)
    incidents = (f"{name}: an incident costs {each.incident_cost:,.0f}." for name, each in offered.items())
    with st.container(gap="xsmall"):
        st.markdown(
            "**Prices and risks**", help=escape(" ".join([*incidents, "A preset resets every number."]))
        )
        with st.container(horizontal=True, gap="xsmall"):
            for name, preset in offered.items():
                st.button(
                    name,
                    key=f"preset_{subject.name}_{name}",
                    type="primary" if sheet.scenario.has_numbers_of(preset) else "secondary",
                    on_click=_take_preset,
                    args=(subject, preset),
                )
        for sentence in assumed_defaults(subject):
            st.caption(escape(sentence))
        if sheet.earlier:
            st.button(
                "Restore earlier edits",
                key=f"restore_{subject.name}",
                type="tertiary",
                icon=":material/undo:",
                on_click=_restore,
                args=(subject, sheet.earlier[0]),
            )


def _take_preset(subject: Subject, preset: Scenario) -> None:
    take_edits()
    replace_scenario(subject, replace(preset, currency=desk().currency))


def _restore(subject: Subject, scenario: Scenario) -> None:
    """The scenario that this replaces goes to the back of the line, so that every one comes round."""
    take_edits()
    now, restored = desk().scenario(subject), desk().replaced(subject, scenario, Boxes(subject).problems)
    sheet = restored.sheet(subject)
    earlier = tuple(sorted(sheet.earlier, key=lambda each: each == now))
    keep(restored.holding(subject, replace(sheet, earlier=earlier)), subject)


def _purchase_chances(boxes: Boxes) -> None:
    st.markdown("**Chance that a customer buys it** (%)")
    with st.container(gap="xsmall"):
        grid_heading("Grade", ["Full price", "Discount"])
        for grade, keys in zip(GRADES, PURCHASE_KEYS, strict=True):
            boxes.row(*keys, heading=grade.capitalize())
