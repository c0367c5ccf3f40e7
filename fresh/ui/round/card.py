"""One photo of a round: where its items are, what to do with each, and the buttons that record it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import streamlit as st

from fresh.costs.dates import NO_DATE, PackDate
from fresh.grades import GRADES
from fresh.rounds import tasks, words
from fresh.rounds.money import money
from fresh.rounds.settings import settings_of
from fresh.store.round_items import Chore, Item
from fresh.ui.label import ask_date
from fresh.ui.round.clipboard import Shown, clipboard
from fresh.ui.round.sketch import sketch
from fresh.ui.text import escape, title_of
from fresh.ui.verdict import ACTION_LOOKS

CHORE_LOOKS = {
    Chore.PULL: ACTION_LOOKS["discard"][:2],
    Chore.CHECK: ACTION_LOOKS["inspect"][:2],
    Chore.MARK_DOWN: ACTION_LOOKS["discount"][:2],
    Chore.SPOT_CHECK: ("blue", "casino"),
}
SPOT_HELP = "A few confident verdicts are picked at random, so that you learn how often Fresh is right."
ASKED_AT_ONCE = 3  # Of a crate's hand checks. The next come up as these are answered.
THUMBNAIL, PICTURE = 96, 330
LONGEST_FILE = 22
UNTICKED = "check_box_outline_blank"  # A tick on the button would say that it is done already.


def show_card(shown: Shown, items: Sequence[Item], key: str, chores: Sequence[Chore] = tuple(Chore)) -> None:
    wanted = [item for item in items if item.chore in chores]
    with st.container(border=True, horizontal=True, gap="small", key=f"{key}-photo-{items[0].photo}"):
        show_picture(shown, items, wanted or items, PICTURE if len(items) > 1 else THUMBNAIL, key)
        with st.container(gap="xsmall", key=f"beside-{key}-{items[0].photo}"):
            st.markdown(f"**{escape(names_text(items))}** :gray[· {escape(where_text(items[0]))}]")
            show_chores(shown, wanted, key, explained=True)
            show_unanswered(items)
            show_settled([item for item in items if not item.chore and (item.done or item.found)])
            offer_changes(shown, items, key)


def show_picture(shown: Shown, items: Sequence[Item], marked: Sequence[Item], width: int, key: str) -> None:
    first = items[0]
    jpeg = shown.pictures.photo(first) or shown.log.picture(first.round, first.photo)
    if len(items) > 1:
        alt = f"Photo {first.photo}, with its items numbered"
        with st.container(width=width, key=f"plan-{key}-{first.photo}"):
            st.image(sketch(items, {item.place for item in marked}, jpeg), width="stretch", alt=alt)
    elif jpeg:
        st.image(jpeg, width=width, alt=f"Photo {first.photo}")


def show_chores(shown: Shown, items: Sequence[Item], key: str, explained: bool) -> None:
    """Items that need the same thing done share a line and a button."""
    groups, today = defaultdict(list), settings_of(shown.log).today()
    if lapsed := [item for item in items if tasks.has_lapsed(item, today)]:
        st.markdown(
            f":red[:material/event_busy: **The date has passed since the check{escape(_which(lapsed))}**]"
        )
        again = partial(tasks.decide_for_today, shown.log, shown.round.id, [item.id for item in lapsed])
        _button(shown, "Decide for today", f"{key}-lapsed-{lapsed[0].id}", again, icon="refresh")
    for item in (item for item in items if item not in lapsed):
        for chore in item.chores:
            groups[chore, (item.product, item.price) if chore is Chore.MARK_DOWN else None].append(item)
    for chore in Chore:
        for group in (group for (kind, *_), group in groups.items() if kind is chore):
            if chore in (Chore.PULL, Chore.MARK_DOWN):
                _show_errand(shown, chore, group, key, explained)
            else:
                _show_questions(shown, chore, group, key, explained)


def show_unanswered(items: Sequence[Item]) -> None:
    unanswered = [item for item in items if item.action is None]
    if 0 < len(unanswered) < len(items):
        st.markdown(f":material/help: **No answer{escape(_which(unanswered))}**")
    _explain(unanswered)


def show_reading(shown: Shown, item: Item) -> None:
    """What was read as its date, and where."""
    if item.pack_date and item.pack_date.text:
        said = f"Read as “{item.pack_date.text}”"
        if jpeg := shown.pictures.close_up(item):
            st.space("xxsmall")
            st.image(jpeg, alt=said)
        st.caption(escape(said))


def offer_date(shown: Shown, item: Item, key: str, asks: bool = False) -> None:
    ask_date(item.pack_date, asks, f"{key}-date-{item.id}", partial(_correct_date, shown, item))


def show_settled(items: Sequence[Item]) -> None:
    groups = defaultdict(list)
    for item in items:
        found = f"Found {item.found}. " if item.found else ""
        groups[found + words.progress_text(item)].append(item)
    for text, group in groups.items():
        st.markdown(f":green[:material/check:] {escape(text + _which(group))}")


def offer_changes(
    shown: Shown, items: Sequence[Item], key: str, more: Callable[[], None] = lambda: None
) -> None:
    key, log, first = f"{key}-change-{items[0].round}-{items[0].photo}", shown.log, items[0]
    menu = st.expander("Correct", key=key, on_change="rerun", type="compact")
    if not menu.open:
        return
    with menu:
        by_place = {item.place: item for item in items}
        item = first
        if len(items) > 1:
            titles = {place: _title(each) for place, each in by_place.items()}
            item = by_place[st.selectbox("Item", titles, format_func=titles.__getitem__, key=f"{key}-place")]
        if item.status != "error":
            st.markdown("What is it really?")
            _grade_buttons(shown, item, key)
            show_reading(shown, item)
            offer_date(shown, item, key)
        more()
        with st.container(horizontal=True):
            if item.done:
                untick = partial(tasks.tick, log, item.round, item.id, done=False)
                _button(shown, "Not done after all", f"{key}-untick-{item.id}", untick, icon="undo")
            if not (shown.round.finished or any(each.done or each.found for each in items)):
                remove = partial(log.remove_photo, first.round, first.photo)
                _button(shown, "Take this photo out", f"{key}-remove", remove, icon="hide_image")


def names_text(items: Sequence[Item]) -> str:
    names = ", ".join(dict.fromkeys(item.name for item in items if item.name)) or "Not named"
    if len(items) > 1:
        return f"{len(items)} items: {names}"
    return names + f", a pack of {items[0].pieces}" * (items[0].pieces > 1)


def where_text(item: Item) -> str:
    file = item.file.rpartition("/")[2]
    short = file if len(file) <= LONGEST_FILE else f"{file[: LONGEST_FILE - 1]}…"
    return f"photo {item.photo}, {item.checked:%H:%M}, {short}"


def _show_errand(shown: Shown, chore: Chore, group: list[Item], key: str, explained: bool) -> None:
    first, ids = group[0], [item.id for item in group]
    price = f" to {money(first.price or 0, first.currency)}" * (chore is Chore.MARK_DOWN)
    if explained or first.places > 1:
        st.markdown(_heading(chore, f"{price}{_which(group)}"))
        _explain(group)
    label = words.DONE[first.outcome] + {1: "", 2: " both"}.get(len(group), f" all {len(group)}")
    undo = partial(tasks.tick_all, shown.log, first.round, ids, done=False)
    tick = partial(tasks.tick_as_shown, shown.log, group)
    _button(shown, label, f"{key}-tick-{chore}-{first.id}", tick, (_said(label, first), undo), UNTICKED)


def _show_questions(shown: Shown, chore: Chore, group: list[Item], key: str, explained: bool) -> None:
    for item in group[:ASKED_AT_ONCE]:
        if chore is Chore.SPOT_CHECK:  # It does not repeat the verdict, which would sway the answer.
            st.markdown(_heading(chore, _which([item])) + " · what is it really?", help=SPOT_HELP)
        elif explained or item.places > 1:
            st.markdown(_heading(chore, _which([item])))
            _explain([item] * (item is group[0] or item.message != group[0].message))
        if item.asks_date:
            if (explained or item.places > 1) and not _is_unplaced(item):
                show_reading(shown, item)
            offer_date(shown, item, key, asks=True)
        elif item.asks_grade:
            _grade_buttons(shown, item, key, may_skip=chore is Chore.SPOT_CHECK)
        else:
            tick = partial(tasks.tick, shown.log, item.round, item.id)
            _button(shown, "Checked", f"{key}-tick-{item.id}", tick, icon=UNTICKED)
    if later := group[ASKED_AT_ONCE:]:
        st.markdown(f"Then {words.places_text(later)}.")
    if len(undated := [item.id for item in group if item.asks_date and _is_unplaced(item)]) > 1:
        clear = partial(tasks.correct_dates, shown.log, group[0].round, undated, NO_DATE)
        _button(shown, f"None of these {len(undated)} has a date", f"{key}-undated-{undated[0]}", clear)
    if len(graded := [item for item in group if item.asks_grade]) > ASKED_AT_ONCE and chore is Chore.CHECK:
        ids, label = [item.id for item in graded], f"I checked all {len(graded)}, and they are {GRADES[0]}"
        record = partial(tasks.record_findings, shown.log, graded[0].round, ids)
        undo = _said(f"Found {len(ids)} {GRADES[0]}", graded[0]), partial(record, None)
        _button(
            shown, label, f"{key}-all-{ids[0]}", partial(record, GRADES[0], overwrite=False), undo, "done_all"
        )


def _is_unplaced(item: Item) -> bool:
    return bool(item.pack_date and item.pack_date.unplaced)


def _grade_buttons(shown: Shown, item: Item, key: str, may_skip: bool = False) -> None:
    record = partial(tasks.record_findings, shown.log, item.round, [item.id])
    with st.container(horizontal=True, gap="xsmall"):
        for grade in GRADES:
            # A first answer must not undo a worse one that another phone has just given.
            answer = partial(record, grade, overwrite=item.found is not None)
            undo = _said(f"Found {grade}", item), partial(record, item.found)
            icon = "check" * (grade == item.found)
            _button(shown, title_of(grade), f"{key}-{grade}-{item.id}", answer, undo, icon)
        if may_skip:
            skip = partial(tasks.skip_spot_check, shown.log, item.round, item.id)
            ask_again = _said("Skipped", item), partial(skip, skipped=False)
            _button(shown, "Skip", f"{key}-skip-{item.id}", skip, ask_again)


def _correct_date(shown: Shown, item: Item, told: PackDate) -> None:
    clipboard().act(shown.log, partial(tasks.correct_date, shown.log, item.round, item.id, told))


def _button(
    shown: Shown,
    label: str,
    key: str,
    change: Callable[[], object],
    undo: tuple[str, Callable[[], object]] | None = None,
    icon: str = "",
) -> None:
    tapped = partial(clipboard().act, shown.log, change, (undo[0], shown, undo[1]) if undo else None)
    # Each log counts its items from 1, and a late tap must not land on another log's.
    st.button(label, f"{id(shown.log)}-{key}", on_click=tapped, icon=f":material/{icon}:" if icon else None)


def _heading(chore: Chore, rest: str) -> str:
    colour, icon = CHORE_LOOKS[chore]
    return f":{colour}[:material/{icon}: **{words.CHORES[chore]}{escape(rest)}**]"


def _which(group: Sequence[Item]) -> str:
    if group[0].places == 1:
        return ""
    hints = _hints(group)
    return f": {words.places_text(group)}" + f" ({hints})" * bool(hints)


def _hints(group: Sequence[Item]) -> str:
    names = dict.fromkeys(item.name for item in group if item.name)
    return ", ".join([*names, *[words.place_text(group[0])] * (len(group) == 1)])


def _explain(group: Sequence[Item]) -> None:
    """Only a reason that holds for all of them."""
    if len(reasons := set(map(reason_text, group))) == 1 and (reason := reasons.pop()):
        st.caption(escape(reason.replace("It looks", "They look") if len(group) > 1 else reason))


def reason_text(item: Item) -> str:
    looks = f"It looks {item.label}." if item.chances and item.action != "inspect" else ""
    dated = f"{words.date_text(item)}." if item.day and item.decided_by != "date" and not item.message else ""
    return " ".join(filter(None, [item.message or looks, dated]))


def _title(item: Item) -> str:
    return f"{item.place} ({_hints([item])}): {words.action_text(item)}"


def _said(what: str, item: Item) -> str:
    name = f"{item.name}, " if item.name and item.places == 1 else ""
    return f"{what}: {name}photo {item.photo}"
