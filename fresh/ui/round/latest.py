"""The answer to the photo that was just taken."""

from collections import Counter
from functools import partial

import streamlit as st

from fresh.cards import DEFAULT_MODEL
from fresh.foods import FOODS
from fresh.rounds import words
from fresh.store.products import find_product
from fresh.store.round_items import WORST_FIRST, Item
from fresh.ui.changes import value_of
from fresh.ui.products import offer_to_add
from fresh.ui.round import card
from fresh.ui.round.clipboard import Method, Shown, clipboard
from fresh.ui.text import escape, title_of
from fresh.ui.upload.box import on_phone
from fresh.ui.verdict import ACTION_LOOKS


def show_latest(shown: Shown, method: Method) -> None:
    board = clipboard()
    last = next(reversed(board.deliveries(shown)), None)
    if not (last and board.shot and (items := shown.log.photo(shown.round.id, last.last_photo))):
        return
    worst = min(items, key=lambda item: WORST_FIRST.index(item.outcome))
    may_redo = not (shown.round.finished or any(item.done or item.found for item in items))
    with st.container(border=True, key="latest", gap="xsmall"):
        colour, icon, _ = ACTION_LOOKS[worst.action]
        st.header(f":{colour}[:material/{icon}: {escape(_headline(items, worst))}]", anchor=False)
        with st.container(horizontal=True, gap="small"):
            marked = [item for item in items if item.chore] or items
            width = card.THUMBNAIL if on_phone() else card.PICTURE // 2
            card.show_picture(shown, items, marked, card.PICTURE if len(items) > 1 else width, "latest")
            with st.container(gap="xsmall", key="beside-latest"):
                st.markdown(f"**{escape(card.names_text(items))}** :gray[· photo {worst.photo}]")
                if len(items) == 1:
                    st.markdown(escape(_finding(worst)))
                    card.show_reading(shown, worst)
                    if worst.pack_date and not worst.asks_date:
                        card.offer_date(shown, worst, "latest-read")
                elif sold := sum(item.action == "sell" and not item.chore for item in items):
                    st.markdown(f":green[:material/check_circle: **{sold} can stay on sale**]")
                card.show_chores(shown, items, "latest", explained=False)
                if len(items) > 1:
                    card.show_unanswered(items)
                card.show_settled([item for item in items if not item.chore and (item.done or item.found)])
        if may_redo and shown.log.is_stored:
            _offer_products(shown, method, items)
        more = (
            partial(_ask_food, shown, method, worst) if may_redo and worst.status != "error" else lambda: None
        )
        card.offer_changes(shown, items, "latest", more)


def _headline(items: list[Item], worst: Item) -> str:
    if len(items) == 1:
        return words.action_text(worst)
    count = Counter(item.outcome for item in items)[worst.outcome]
    share = f"all {count}" if count == len(items) else f"{count} of {len(items)}"
    return f"{words.OUTCOMES[worst.outcome]}: {share}"


def _finding(item: Item) -> str:
    return title_of(item.label) if item.outcome == "ok" and item.label else card.reason_text(item)


def _offer_products(shown: Shown, method: Method, items: list[Item]) -> None:
    """Once an unknown barcode has been added, the photo is checked again at its price."""
    for code, food in {item.code: item.food for item in items if item.code and not item.product}.items():
        if find_product(code) is None:
            offer_to_add(code, f"latest-{code}", food)
        elif (code, items[0].checksum) not in (seen := clipboard().rechecked):
            seen.add((code, items[0].checksum))
            clipboard().check_again(shown, method)
            st.rerun()


def _ask_food(shown: Shown, method: Method, item: Item) -> None:
    if method.model.name == DEFAULT_MODEL:
        board, key = clipboard(), f"latest-food-{item.id}"
        st.selectbox(
            "Is it another food?",
            sorted(FOODS),
            None,
            str.capitalize,
            key,
            placeholder="Choose the food",
            on_change=lambda: board.act(shown.log, partial(board.check_again, shown, method, value_of(key))),
        )
