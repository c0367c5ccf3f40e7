"""The visitor's case. Each browser tab works on its own copy, and the visit keeps the latest for a reload."""

from dataclasses import dataclass, replace
from uuid import uuid4

import streamlit as st

from fresh.business.case import Case
from fresh.business.example import EXAMPLE
from fresh.ui.visit import visit

MAX_UNDO = 30
PRODUCT_BYTES = 3_000


@dataclass(frozen=True)
class Draft:
    """It is swapped whole, because a click can stop a run between any two writes."""

    case: Case = EXAMPLE
    earlier: tuple[Case, ...] = ()  # The latest first.
    # In the widgets' keys. A widget on screen is never written to, but replaced: see `choices`.
    boxes_edition: str = ""
    table_edition: str = ""
    notice: str = ""  # About the last change. The next one clears it.


class _Kept:
    draft = Draft()

    @property
    def nbytes(self) -> int:
        tables = {id(case.products): case.products for case in (self.draft.case, *self.draft.earlier)}
        return PRODUCT_BYTES * max(map(len, tables.values()))


def draft() -> Draft:
    return st.session_state.setdefault("case_draft", visit().of(_Kept).draft)


def edit_case(case: Case, new_boxes: bool = False, new_table: bool = False) -> None:
    """Widgets that no longer show the case must be made anew."""
    now = draft()
    _keep(
        Draft(
            case,
            (now.case, *now.earlier)[:MAX_UNDO],
            uuid4().hex if new_boxes else now.boxes_edition,
            uuid4().hex if new_table else now.table_edition,
        )
    )


def replace_case(case: Case) -> None:
    edit_case(case, new_boxes=True, new_table=True)


def notify(notice: str) -> None:
    _keep(replace(draft(), notice=notice))


def undo() -> None:
    if earlier := draft().earlier:
        _keep(Draft(earlier[0], earlier[1:], uuid4().hex, uuid4().hex))


def _keep(changed: Draft) -> None:
    visit().of(_Kept).draft = changed
    st.session_state.case_draft = changed
