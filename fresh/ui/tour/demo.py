"""Turning the demo on and off for one visitor. What they had before waits until they leave it."""

from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from fresh.paths import STAND_IN_FINDERS
from fresh.ui.visit import Visit, visit

if TYPE_CHECKING:  # Every page imports this module, and none should wait for the simulation's libraries.
    from fresh.demo.store import DemoStore

_BANNER = """<style>.st-key-demo-banner { padding: 0.15rem 0.9rem; border-radius: 0.7rem;
    background: #8A63D222; border: 1px solid #8A63D2 }
@media (max-width: 640px) { .st-key-demo-banner p { font-size: 0.8rem; line-height: 1.25 } }
[data-testid="stMainBlockContainer"] { padding-top: 4rem }</style>"""


@dataclass(frozen=True)
class Demo:
    store: DemoStore
    set_aside: Visit


@dataclass
class _Slot:
    demo: Demo | None = None

    @property
    def nbytes(self) -> int:
        return self.demo.set_aside.nbytes if self.demo else 0


# By session. A tab's callbacks, dialogs and fragments work on the store that it last drew, whatever another
# tab has done since. Reading this uses no `st`, so a click cannot stop a transaction here.
_drawn: WeakValueDictionary[str, Demo] = WeakValueDictionary()


def _home_of_tab() -> Path | None:
    context = get_script_run_ctx(suppress_warning=True)
    demo = _drawn.get(context.session_id) if context else None
    return demo.store.home if demo else None


STAND_IN_FINDERS.append(_home_of_tab)


def follow_demo() -> None:
    """Before anything is drawn. A tab that enters or leaves the demo forgets what it held, and its link."""
    demo, context = visit().of(_Slot).demo, get_script_run_ctx()
    assert context
    if "demo" in st.session_state and st.session_state.demo is not demo:
        st.session_state.clear()
        st.query_params.clear()
    st.session_state.demo = demo  # It keeps the store alive for as long as the tab shows it.
    if demo:
        _drawn[context.session_id] = demo
    else:
        _drawn.pop(context.session_id, None)


def enter_demo(store: DemoStore) -> None:
    """With an empty visit, also in place of a demo that is running."""
    own = visit()
    running = own.of(_Slot).demo
    demo = Demo(store, running.set_aside if running else copy(own))
    own.clear()
    own.of(_Slot).demo = demo


def leave_demo() -> None:
    own = visit()
    if demo := own.of(_Slot).demo:
        vars(own).update(vars(demo.set_aside), seen=own.seen)


def show_banner() -> None:
    st.html(_BANNER)
    with st.container(
        horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall", key="demo-banner"
    ):
        st.markdown(
            ":material/theater_comedy: **Demo store.** Its rounds are simulated, and nothing is saved.",
            width="stretch",
        )
        st.button("Leave the demo", on_click=leave_demo, type="tertiary", icon=":material/logout:")
