"""The chain's boxes. An empty one shows its assumption in grey, and a bad entry leaves the last good one.

They are text boxes, because Streamlit's number box reads `12,50` as 1250.
"""

from dataclasses import replace
from typing import Any

import streamlit as st

from fresh.business.case import MAX_NAME_LENGTH, Case
from fresh.business.defaults import CHAIN_DEFAULTS
from fresh.business.editing import ASSUMED_MARK, chain_edited, chain_texts
from fresh.business.fields import CHAIN_FIELDS, TODAY_KEYS
from fresh.costs.settings import MAX_CURRENCY_LENGTH
from fresh.grades import GRADES
from fresh.ui.case.state import draft, edit_case
from fresh.ui.text import escape

BOX_PREFIX = "case_box_"
SWITCH = "only_where_it_pays"
BOX_WIDTH, GRADE_WIDTH, SHARE_WIDTH = 260, 72, 92
_TODAY_TITLES = {"dated": "Dated packs", "loose": "Loose food"}


class Boxes:
    """As they stand in this run. Making them brings the case in line: a click can stop a callback."""

    def __init__(self) -> None:
        case, self.edition = draft().case, draft().boxes_edition
        shown: dict[str, Any] = chain_texts(case) | {SWITCH: case.only_where_it_pays}
        self.typed = {key: st.session_state.get(self._widget(key), text) for key, text in shown.items()}
        edited, self.problems = chain_edited(case, {k: v for k, v in self.typed.items() if k != SWITCH})
        if self.typed[SWITCH] != case.only_where_it_pays:
            edited = replace(edited, only_where_it_pays=self.typed[SWITCH])
        if edited is not case:
            edit_case(edited)
        self.case: Case = edited

    def show_chain(self) -> None:
        self._panel(("client", "stores", "currency"), ("trading_days", "in_round", "displaced"))

    def show_staff(self) -> None:
        self._panel(("wage", "photo_minutes", "check_minutes"), ("check_miss_rate", "unfamiliar"))

    def show_system(self) -> None:
        self._panel(("running_store", "running_central"), ("setup_store", "setup_central"))
        hint = "Products on which it would lose money stay as they are today."
        switch = st.toggle(
            "Use Fresh only where it pays", self.typed[SWITCH], key=self._widget(SWITCH), help=hint
        )
        self._heard(SWITCH, switch)

    def show_today(self) -> None:
        st.markdown(
            "Out of 100 items of each grade, how many do your stores mark down or pull today, by date and by "
            "eye? The rest stay at full price. On dated packs this goes on beside Fresh, which can only be "
            "stricter. On loose food, Fresh takes its place."
        )
        grids = st.columns(2, border=True)
        for column, (kind, rows) in zip(grids, TODAY_KEYS.items(), strict=True):
            with column:
                st.markdown(f"**{_TODAY_TITLES[kind]}**")
                with st.container(horizontal=True, gap="xsmall"):
                    st.caption("Grade", width=GRADE_WIDTH)
                    for heading in ("Marked down", "Pulled"):
                        st.caption(heading, width=SHARE_WIDTH)
                for grade, keys in zip(GRADES, rows, strict=True):
                    self._row(*keys, heading=grade.capitalize())
        self._row("look_minutes", "label_minutes")

    def _panel(self, *rows: tuple[str, ...]) -> None:
        for keys in rows:
            self._row(*keys)
        st.caption(
            f"Grey numbers with {escape(ASSUMED_MARK)} are assumptions. Type yours; empty a box to go back."
        )

    def _row(self, *keys: str, heading: str = "") -> None:
        # One container a row, so that a message does not move the boxes below, which would lose their focus.
        with st.container():
            with st.container(
                horizontal=True, gap="xsmall" if heading else "small", vertical_alignment="center"
            ):
                if heading:
                    st.markdown(f":small[{heading}]", width=GRADE_WIDTH)
                for key in keys:
                    self._heard(key, self._box(key, labelled=not heading))
            for key in filter(self.problems.__contains__, keys):
                st.error(escape(self.problems[key]))

    def _box(self, key: str, labelled: bool) -> str:
        options: dict[str, Any] = {"key": self._widget(key), "autocomplete": "off", "width": BOX_WIDTH}
        if key == "client":
            return st.text_input(
                "Client", self.typed[key], MAX_NAME_LENGTH, placeholder="For the summary", **options
            )
        if key == "currency":
            hint = "A label. Nothing is converted, so check the assumed amounts."
            return st.text_input("Currency", self.typed[key], MAX_CURRENCY_LENGTH, help=hint, **options)
        field = CHAIN_FIELDS[key]
        unit = {"share": " (%)", "money": f" ({escape(self.case.currency)})"}.get(field.kind, "")
        if not labelled:
            options |= {"label_visibility": "collapsed", "width": SHARE_WIDTH}
        assumed = ASSUMED_MARK + field.write(CHAIN_DEFAULTS[key])
        return st.text_input(
            field.label + unit, self.typed[key], placeholder=assumed, help=field.help or None, **options
        )

    def _heard(self, key: str, value: object) -> None:
        """After a lost session, what a box holds is known only once it has been drawn."""
        if value != self.typed[key]:
            st.rerun()

    def _widget(self, key: str) -> str:
        return f"{BOX_PREFIX}{key}_{self.edition}"
