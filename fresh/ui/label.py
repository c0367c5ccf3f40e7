"""What was read on a pack's label and where, and the tap that corrects its date."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import cache, partial

import cv2
import numpy as np
import streamlit as st

from fresh.costs.dates import BEST_BEFORE, NO_DATE, USE_BY, PackDate, day_text
from fresh.labels.close_up import close_up
from fresh.packs import Pack
from fresh.photos.pixels import to_jpeg
from fresh.records import DateKind
from fresh.ui.access import trusted
from fresh.ui.changes import value_of
from fresh.ui.products import offer_to_add
from fresh.ui.state import Answers
from fresh.ui.store.places import link_to_store
from fresh.ui.text import escape
from fresh.verdicts import Check

KINDS = {USE_BY: "Use by", BEST_BEFORE: "Best before"}
FIRST_DAY, LAST_DAY = date(2000, 1, 1), date(2099, 12, 31)
INK = (124, 58, 237)  # No grade's colour.


def show_labels(result: Check, answers: Answers) -> None:
    """Items that share a label, as the chops in one tray do, share its lines."""
    groups = defaultdict(list)
    for number, verdict in enumerate(result.verdicts, start=1):
        box, pack = tuple(verdict.piece.box), verdict.pack
        dated = pack.dated
        if dated and dated.pack_date.unplaced and not dated.asks:
            pack = replace(pack, dated=None)
        # Whether a label is this item's must be asked of each item.
        alone = number if pack.dated and pack.dated.pack_date.unplaced else None
        groups[pack.dated and pack.dated.pack_date, pack.code, box in answers.dates, alone].append(
            (number, box, pack)
        )
    pixels = cache(result.photo.sharpest)
    for group in sorted(groups.values(), key=lambda group: not _asks(group[0][2])):
        numbers, boxes, packs = zip(*group, strict=True)
        which = f"Item{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}" * (len(groups) > 1)
        with st.container(gap="xsmall"):
            _show_label(result, pixels, answers, max(packs, key=_asks), boxes, which)


def ask_date(read: PackDate | None, asks: bool, key: str, take: Callable[[PackDate], None]) -> None:
    """When it `asks`, a button for each meaning; always a form for any date. `take` must not use `st`."""
    key = f"{key}-{hash(read)}"  # A new key closes the form after an answer.
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        for words, answer in (_choices(read) if read and asks else {}).items():
            st.button(words, f"{key}-{words}", on_click=take, args=(answer,))
        is_read = bool(read and read.readings)
        title = "Add a date" if not is_read else "Another date" if asks else "Correct the date"
        with st.popover(
            title,
            type="secondary" if asks else "tertiary",
            icon=":material/edit_calendar:",
            key=f"{key}-open",
        ):
            _date_form(read, key, take)


def with_labels(picture: np.ndarray, result: Check) -> np.ndarray:
    """The picture with a line around each date that was read."""
    picture = picture.copy()
    for corners in {each.corners for verdict in result.verdicts for each in verdict.pack.dates} - {()}:
        points = (np.array(corners) * picture.shape[1::-1]).astype(np.int32)
        for ink, width in (((255, 255, 255), 7), (INK, 4)):
            cv2.polylines(picture, [points], True, ink, width, cv2.LINE_AA)
    return picture


def _show_label(
    result: Check,
    pixels: Callable[[], np.ndarray],
    answers: Answers,
    pack: Pack,
    boxes: tuple[tuple[float, ...], ...],
    which: str,
) -> None:
    read, key = pack.dated.pack_date if pack.dated else None, f"label-{result.photo.checksum}-{boxes[0]}"
    is_told = boxes[0] in answers.dates
    dated = _date_text(pack) if read else "no date" * bool(is_told or which)
    parts = [which, "You said: " * is_told + dated, pack.product.name if pack.product else pack.code]
    if any(parts):
        st.markdown(f":material/label: {escape(' · '.join(filter(None, parts)))}")
    if read and read.corners:
        words = f"Read as “{read.text}”"
        st.image(to_jpeg(close_up(pixels(), read.corners)), alt=words)
        st.caption(escape(words))
    ask_date(read, _asks(pack), key, partial(_tell, answers, boxes))
    if read and _asks(pack) and len(read.readings) > 1 and trusted():
        link_to_store("settings", "Set the store's date order", "settings")
    if is_told:
        st.button("Undo", f"{key}-undo", on_click=_tell, args=(answers, boxes, None), type="tertiary")
    if pack.code and not pack.product:
        offer_to_add(pack.code, key, result.route.food)


def _asks(pack: Pack) -> bool:
    return bool(pack.dated and pack.dated.asks)


def _date_text(pack: Pack) -> str:
    assert pack.dated
    read, day = pack.dated.pack_date, pack.dated.day
    days = " or ".join(map(day_text, [day] if day else read.readings)) or "(not readable)"
    return f"{KINDS[read.kind] if read.kind else 'Dated'} {days}" + "?" * read.unplaced


def _choices(read: PackDate) -> dict[str, PackDate]:
    if len(read.readings) == 1 and not (read.kind or read.unplaced):
        return {words: PackDate(read.readings, kind) for kind, words in KINDS.items()}
    days = {day_text(day): PackDate.told(day, read.kind) for day in read.readings}
    return days | ({"It has no date": NO_DATE} if read.unplaced else {})


def _date_form(read: PackDate | None, key: str, take: Callable[[PackDate], None]) -> None:
    def submitted(kind: DateKind) -> None:
        if day := value_of(f"{key}-day"):
            take(PackDate.told(day, kind))

    days = [day for day in (read.readings if read else ()) if FIRST_DAY <= day <= LAST_DAY]
    with st.form(f"{key}-form", border=False, enter_to_submit=False):
        st.date_input(
            "The date on the pack",
            days[0] if len(days) == 1 else None,
            FIRST_DAY,
            LAST_DAY,
            key=f"{key}-day",
            format="YYYY-MM-DD",
        )
        with st.container(horizontal=True, gap="xsmall"):
            tapped = [
                st.form_submit_button(words, on_click=submitted, args=(kind,))
                for kind, words in KINDS.items()
            ]
            if read:
                st.form_submit_button("No date", on_click=take, args=(NO_DATE,), type="tertiary")
        if any(tapped) and not value_of(f"{key}-day"):
            st.error("Pick the day first.", icon=":material/error:")


def _tell(answers: Answers, boxes: tuple[tuple[float, ...], ...], told: PackDate | None) -> None:
    others = {box: each for box, each in answers.dates.items() if box not in boxes}
    answers.dates = others | (dict.fromkeys(boxes, told) if told else {})
