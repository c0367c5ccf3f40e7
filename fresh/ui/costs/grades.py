"""The Costs page for a food with the three grades."""

from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from fresh.evaluation.advice import advise
from fresh.subjects import Subject
from fresh.ui.costs import details
from fresh.ui.costs.controls import choose_comparison
from fresh.ui.costs.editor import edit_assumptions, edit_cost_table
from fresh.ui.costs.export import export_menu
from fresh.ui.costs.own_model import show_own_model
from fresh.ui.costs.ranking import show_models
from fresh.ui.costs.scenarios import show_scenarios
from fresh.ui.costs.verdict import show_verdict
from fresh.ui.costs.what_if import show_what_if
from fresh.ui.tabs import open_tab_only


def show_grades(subject: Subject, heading: DeltaGenerator) -> None:
    notices = st.container()
    verdict, settings = st.columns(2, gap="medium")
    table, controls = settings.container(border=True), settings.container()
    with notices:
        comparison, view, caveats = choose_comparison(subject, controls)
    advice = advise(comparison)
    with verdict:
        show_verdict(comparison, advice)
    with table:
        edit_cost_table(subject)

    assumptions, findings = st.columns([1, 1.6], gap="medium")
    with findings:
        tabs = {
            "Ranking": partial(show_models, comparison, advice),
            "Losses": partial(details.show_losses, comparison),
            "Rules": partial(details.show_rules, comparison),
            "What if": partial(show_what_if, comparison),
            "Break-even": partial(details.show_break_even, comparison),
            "Scenarios": partial(show_scenarios, comparison, view),
            "Your model": partial(show_own_model, subject.name),
        }
        open_tab_only(tabs, key="costs_tab")
    with assumptions:
        edit_assumptions(subject)
    with heading:
        export_menu(comparison, caveats)
