"""Whom the tour is for, and starting it."""

import streamlit as st

from fresh.business.case import MAX_NAME_LENGTH, Case
from fresh.business.example import EXAMPLE
from fresh.business.fields import CHAIN_FIELDS
from fresh.demo.chain import FOLLOWED, for_client, scenario_of
from fresh.demo.store import DemoStore
from fresh.errors import FreshError
from fresh.ui.case.state import replace_case
from fresh.ui.round.clipboard import clipboard
from fresh.ui.scenario import set_scenario
from fresh.ui.text import escape
from fresh.ui.tour.demo import enter_demo, follow_demo


def ask_for_client(case: Case, action: str) -> None:
    """The boxes start from `case`. The button starts the demo afresh, for that client."""
    with st.form("client", border=False):
        name = st.text_input("Client's name", case.client, MAX_NAME_LENGTH, placeholder="Optional")
        with st.container(horizontal=True, wrap=False):
            currency = st.text_input(
                "Currency", case.currency, help="A sign or a code. No amount is converted."
            )
            stores = st.text_input("Stores", CHAIN_FIELDS["stores"].write(case.numbers["stores"]))
        if not st.form_submit_button(action, type="primary", icon=":material/play_arrow:", width="stretch"):
            return
    try:
        case = for_client(EXAMPLE, name, currency, stores)
    except FreshError as error:
        st.error(escape(str(error)), icon=":material/error:")
        return
    with st.spinner("Opening the demo store"):
        store = DemoStore(case)
    _start(case, store)
    st.rerun()


def _start(case: Case, store: DemoStore) -> None:
    enter_demo(store)
    clipboard().practice = store
    follow_demo()
    set_scenario(scenario_of(case, FOLLOWED), FOLLOWED.subject)
    replace_case(case)
