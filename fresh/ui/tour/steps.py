"""The tour's steps in their order, and moving between them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from secrets import token_hex
from typing import NamedTuple

import streamlit as st

from fresh.ui.case.state import draft
from fresh.ui.tour import money, photos
from fresh.ui.tour.client import ask_for_client
from fresh.ui.visit import visit

_LOOK = """<style>[class*="st-key-tour-say"] p { font-size: clamp(1.1rem, 1.5vw, 1.8rem); line-height: 1.4 }
@media (min-width: 1600px) { .st-key-tour-step [data-testid="stMetricValue"] { font-size: 2.5rem }
    .st-key-tour-step :is(h2, h3) { font-size: 2.1rem } .st-key-tour-step table p { font-size: 1.25rem } }
.st-key-tour-next button:enabled:hover { color: white } /* The pointer rests on it, which darkens it. */
.st-key-tour-heading h1 { padding: 0 } .st-key-tour-step h2 { padding-top: 0 }
.st-key-tour-step [data-testid="stImage"] img { max-height: 56vh; max-width: min(100%, 56vh) }</style>"""


class Step(NamedTuple):
    title: str
    show: Callable[[], None]


STEPS = (
    Step("A crate, and its one bad fruit", photos.show_crate),
    Step("Why that one?", photos.show_why),
    Step("A piece of meat", photos.show_piece),
    Step("A pack that is out of date", photos.show_pack),
    Step("What a mistake costs", money.show_mistakes),
    Step("What if we assumed wrongly?", money.show_what_if),
    Step("What it is worth in a year", money.show_year),
    Step("What a pilot would have to show", money.show_pilot),
)


@dataclass
class _Place:
    step: int = 0
    run: str = field(default_factory=token_hex)  # A new key closes the form that started it.

    def go_to(self, step: int) -> None:
        self.step = step


def show_step() -> None:
    place = visit().of(_Place)
    step, last = place.step, len(STEPS) - 1
    st.html(_LOOK)
    with st.container(horizontal=True, vertical_alignment="center", key="tour-heading"):
        st.title(STEPS[step].title, anchor=False, width="stretch")
        with st.container(horizontal=True, width="content", gap="xsmall"):
            st.button("Back", "tour-back", on_click=place.go_to, args=(step - 1,), disabled=not step)
            st.button(
                "Next",
                "tour-next",
                on_click=place.go_to,
                args=(step + 1,),
                type="primary",
                icon=":material/arrow_forward:",
                icon_position="right",
                disabled=step == last,
            )
    st.progress((step + 1) / len(STEPS), f"Step {step + 1} of {len(STEPS)}")
    # Each step has a place of its own, so that nothing of the last one lingers while the next is drawn.
    stages = [st.empty() for _ in STEPS]
    with stages[step].container(key="tour-step"):
        STEPS[step].show()
    with st.popover("Start again", type="tertiary", icon=":material/restart_alt:", key=f"again-{place.run}"):
        st.caption("This forgets the demo's photos, ticks and assumptions.")
        ask_for_client(draft().case, "Start the tour again")
