"""The scenario's boxes. An invalid entry gets a message, and the last valid value stays."""

from typing import Any

import streamlit as st

from fresh.costs.scenario import PRESETS, Scenario
from fresh.costs.settings import CELL_KEYS, MAX_CURRENCY_LENGTH, PRICES, PURCHASE_KEYS, SETTINGS
from fresh.costs.table import derived_table
from fresh.grades import GRADES
from fresh.ui.scenario import set_scenario
from fresh.ui.text import escape

# In pixels. Below 120, a box drops its step buttons, which would leave no room for the digits.
GRADE_WIDTH, CHANCE_WIDTH, PRICE_WIDTH = 64, 88, 118

_HELP = {
    "incident_cost": "What it costs when a customer buys spoiled meat: claims, fines and reputation.",
    "check_miss_rate": "How often the checker takes a piece for one grade better than it is.",
    "shelf_spoiled": "The rest of the shelf is fresh. The mix changes the daily figures, not MCC.",
}


def replace_scenario(scenario: Scenario) -> None:
    """For callbacks. New boxes are the sure way to show new values."""
    set_scenario(scenario)
    st.session_state.editor_generation = st.session_state.get("editor_generation", 0) + 1


def take_edits() -> None:
    """Brings the scenario in line with the boxes. Call on every run: a click can stop a callback half-way."""
    if (scenario := st.session_state.get("scenario")) is None:
        return
    entered = {}
    for key, value in scenario.settings().items():
        shown = _as_shown(key, value)
        if (typed := st.session_state.get(_widget(key), shown)) != shown:
            entered[key] = float(f"{typed / 100:.12g}") if _is_chance(key) and typed else typed
    edited, st.session_state.rejected_entries = scenario.changed_where_valid(entered)
    if edited != scenario:
        set_scenario(edited)


def edit_assumptions(scenario: Scenario) -> None:
    with st.container(border=True):
        _presets(scenario)
        _row(scenario, *PRICES)
        _row(scenario, "incident_cost")
        _purchase_chances(scenario)
    checks = st.expander("Hand checks", icon=":material/back_hand:", key="edit_checks", on_change="rerun")
    if checks.open:
        with checks:
            _row(scenario, "check_cost")
            _row(scenario, "check_miss_rate")
    store = st.expander(
        "Your shelf and currency", icon=":material/store:", key="edit_store", on_change="rerun"
    )
    if store.open:
        with store:
            _row(scenario, "currency")
            _row(scenario, "items_per_day")
            _row(scenario, "shelf_half_fresh")
            _row(scenario, "shelf_spoiled")


def edit_cells(scenario: Scenario) -> None:
    st.caption("A number here replaces the derived cost. An empty box follows the assumptions.")
    for start in range(0, len(CELL_KEYS), len(GRADES)):
        _row(scenario, *CELL_KEYS[start : start + len(GRADES)])


def reset_cells_button(scenario: Scenario) -> None:
    derived = scenario.changed(dict.fromkeys(CELL_KEYS))
    st.button("Reset overrides", icon=":material/undo:", on_click=replace_scenario, args=(derived,))


def _presets(scenario: Scenario) -> None:
    st.session_state.preset = next((name for name, preset in PRESETS.items() if preset == scenario), None)
    incidents = (
        f"{name} set an incident at {each.money(each.incident_cost, 0)}." for name, each in PRESETS.items()
    )
    st.pills(
        "Preset",
        PRESETS,
        format_func=lambda name: name.removeprefix("The ").capitalize(),
        key="preset",
        help=escape(" ".join(incidents) + " Either one resets every assumption."),
        on_change=lambda: replace_scenario(PRESETS.get(st.session_state.preset, scenario)),
    )


def _purchase_chances(scenario: Scenario) -> None:
    st.markdown("**Chance that a customer buys it** (%)")
    with st.container(gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall"):
            st.caption("Grade", width=GRADE_WIDTH)
            for heading in ("Full price", "Discount"):
                st.caption(heading, width=CHANCE_WIDTH)
        for grade, keys in zip(GRADES, PURCHASE_KEYS, strict=True):
            _row(scenario, *keys, heading=grade.capitalize())


def _row(scenario: Scenario, *keys: str, heading: str = "") -> None:
    # One container a row, so that a message does not move the boxes below it, which would lose their focus.
    with st.container():
        with st.container(
            horizontal=True, gap="xsmall", vertical_alignment="center" if heading else "bottom"
        ):
            if heading:
                st.markdown(f":small[{heading}]", width=GRADE_WIDTH)
            for key in keys:
                _box(scenario, key, labelled=not heading)
        for key in keys:
            if problem := _rejected().get(key):
                kept = scenario.show(key, scenario.settings()[key])
                st.error(escape(f"{problem} Still using {kept}."))


def _box(scenario: Scenario, key: str, labelled: bool) -> None:
    widget = _widget(key)
    # Only a new box is filled in: writing to one on screen would undo what is being typed into it.
    if widget not in st.session_state:
        st.session_state[widget] = _as_shown(key, scenario.settings()[key])
    common: dict[str, Any] = {"key": widget, "on_change": take_edits, "help": _HELP.get(key)}
    if key == "currency":
        st.text_input("Currency", max_chars=MAX_CURRENCY_LENGTH, **common)
        return
    if key in CELL_KEYS:
        common["placeholder"] = f"{derived_table(scenario).flat[CELL_KEYS.index(key)]:g}"
    unit = {"chance": " (%)", "count": "", "cell": ""}.get(
        SETTINGS[key].kind, f" ({escape(scenario.currency)})"
    )
    if not labelled:
        common |= {"label_visibility": "collapsed", "width": CHANCE_WIDTH}
    if key in PRICES:
        common["width"] = PRICE_WIDTH
    step = 1000.0 if key == "incident_cost" else 1.0
    st.number_input(SETTINGS[key].label + unit, value=None, step=step, format="%g", **common)


def _widget(key: str) -> str:
    return f"edit_{key}_{st.session_state.get('editor_generation', 0)}"


def _as_shown(key: str, value: Any) -> Any:
    return float(f"{100 * value:.6g}") if _is_chance(key) else value


def _rejected() -> dict[str, str]:
    return st.session_state.get("rejected_entries", {})


def _is_chance(key: str) -> bool:
    return key in SETTINGS and SETTINGS[key].kind == "chance"
