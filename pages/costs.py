"""Which model to deploy, under which assumptions, and whether it pays."""

from functools import partial

import streamlit as st

from fresh.ui.costs import details
from fresh.ui.costs.boxes import take_edits
from fresh.ui.costs.controls import choose_comparison
from fresh.ui.costs.editor import edit_assumptions
from fresh.ui.costs.export import export_menu
from fresh.ui.costs.overview import show_overview
from fresh.ui.costs.own_model import show_own_model
from fresh.ui.costs.scenarios import show_scenarios
from fresh.ui.costs.verdict import show_verdict
from fresh.ui.costs.what_if import show_what_if
from fresh.ui.tabs import open_tab_only

take_edits()
heading = st.container(horizontal=True, vertical_alignment="center")
heading.title("Costs", anchor=False)
with st.container():
    comparison, caveats = choose_comparison()
show_verdict(comparison)

assumptions, findings = st.columns([1, 1.85], gap="medium")
with findings:
    tabs = {
        "Overview": partial(show_overview, comparison),
        "Losses": partial(details.show_losses, comparison),
        "Rules and baselines": partial(details.show_rules, comparison),
        "What if": partial(show_what_if, comparison),
        "Business case": partial(details.show_business_case, comparison),
        "Scenarios": partial(show_scenarios, comparison),
        "Your model": partial(show_own_model, comparison.subject),
    }
    open_tab_only(tabs, key="costs_tab")
with assumptions:
    edit_assumptions(comparison.subject)
with heading:
    export_menu(comparison, caveats)
