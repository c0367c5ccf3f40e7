"""The visitor's scenario for each subject: read from the link they opened, kept, and mirrored to the URL.

Each browser tab works on its own copy, so that two links can lie side by side. The visit keeps the latest.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from uuid import uuid4

import streamlit as st

from fresh.costs.link import from_query, to_query
from fresh.costs.scenario import Scenario, default_scenario, presets
from fresh.costs.settings import FOOD, KEYS
from fresh.subjects import DEFAULT_SUBJECTS, Subject, Task
from fresh.ui.linked import write_link
from fresh.ui.text import escape
from fresh.ui.visit import visit

MAX_EARLIER = 10
# A link with any of these is somebody's numbers, even where those are the defaults.
LINK_KEYS = (FOOD, *KEYS, "set", "rule", "checks", "partial")


@dataclass(frozen=True)
class Sheet:
    """One subject's scenarios."""

    scenario: Scenario
    earlier: tuple[Scenario, ...] = ()  # Edited ones that were replaced whole, the latest first.
    pinned: Scenario | None = None


@dataclass
class Kept:
    """What outlasts a reload."""

    sheets: Mapping[Subject, Sheet] = field(default_factory=dict)
    currency: str = Scenario.currency
    food: Subject = DEFAULT_SUBJECTS[Task.GRADE]  # The one last chosen on Costs.


@dataclass(frozen=True)
class Desk:
    """One tab's copy. It is swapped whole, because a click can stop a run between any two writes."""

    sheets: Mapping[Subject, Sheet]
    currency: str
    # Of the settings whose box was replaced: see `choices`. The others keep theirs across a lost session.
    editions: Mapping[str, str] = field(default_factory=dict)
    link_problems: tuple[str, ...] = ()

    def sheet(self, subject: Subject) -> Sheet:
        sheet = self.sheets.get(subject) or Sheet(default_scenario(subject))
        return replace(sheet, scenario=replace(sheet.scenario, currency=self.currency))

    def scenario(self, subject: Subject) -> Scenario:
        return self.sheet(subject).scenario

    def holding(self, subject: Subject, sheet: Sheet, renewed: Collection[str] = ()) -> Desk:
        return replace(
            self,
            sheets={**self.sheets, subject: sheet},
            currency=sheet.scenario.currency,
            editions={**self.editions, **dict.fromkeys(renewed, uuid4().hex)},
            link_problems=(),
        )

    def replaced(self, subject: Subject, scenario: Scenario, renewed: Collection[str] = ()) -> Desk:
        """Other boxes than the changed and the `renewed` stay, with whatever is being typed into them."""
        sheet = self.sheet(subject)
        earlier = [each for each in dict.fromkeys([sheet.scenario, *sheet.earlier]) if each != scenario]
        offered = presets(subject).values()
        worth_keeping = tuple(each for each in earlier if not any(map(each.has_numbers_of, offered)))
        return self.holding(
            subject,
            replace(sheet, scenario=scenario, earlier=worth_keeping[:MAX_EARLIER]),
            [*scenario.differences(sheet.scenario), *renewed],
        )


def desk() -> Desk:
    # The link is read once only: after two quick edits, the browser's URL can still hold the first.
    if "desk" not in st.session_state:
        kept, query = visit().of(Kept), st.query_params.to_dict()
        opened = Desk(kept.sheets, kept.currency)
        subject, scenario, problems = from_query(query)
        if problems or query.keys() & LINK_KEYS:
            opened = opened.replaced(subject, scenario)
            keep(replace(opened, editions={}, link_problems=tuple(problems)), subject)
        else:
            st.session_state.desk = opened
    return st.session_state.desk


def keep(changed: Desk, subject: Subject) -> None:
    """Takes a desk on which the subject's sheet has changed."""
    kept = visit().of(Kept)
    st.session_state.desk = changed
    kept.sheets, kept.currency = {**kept.sheets, subject: changed.sheets[subject]}, changed.currency


def current_scenario(subject: Subject = DEFAULT_SUBJECTS[Task.GRADE]) -> Scenario:
    """Call once a page, where a warning about a mangled link should appear."""
    if problems := desk().link_problems:
        message = "Part of this link could not be read, so the default stays there. " + " ".join(problems)
        st.warning(escape(message), icon=":material/link_off:")
    scenario = desk().scenario(subject)
    write_link(dict.fromkeys((FOOD, *KEYS)) | to_query(scenario, subject))
    # Sent even if the request agrees, because an earlier run's URL may have reached the browser since.
    st.query_params.update()
    return scenario


def scenario_for(subject: Subject) -> Scenario:
    """As `current_scenario`. A subject without grades has none of its own, and uses only the currency."""
    return current_scenario(subject) if subject.grades else current_scenario()


def current_scenarios() -> Callable[[Subject], Scenario]:
    """For pages that grade: each subject has its own. Any thread may call the result."""
    current_scenario()
    return desk().scenario


def set_scenario(scenario: Scenario, subject: Subject = DEFAULT_SUBJECTS[Task.GRADE]) -> None:
    keep(desk().replaced(subject, scenario), subject)
