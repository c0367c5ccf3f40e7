"""What people do about a round's items: tick them off, say what they found, and correct a date."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import partial

from msgspec.structs import replace

from fresh.costs.dates import NO_DATE, PackDate, with_date
from fresh.costs.live import STRICTNESS, Decision
from fresh.costs.scenario import Scenario
from fresh.costs.table import ACTIONS
from fresh.grades import GRADES
from fresh.rounds.settings import settings_of
from fresh.store.checks import SavedCheck, save_checks
from fresh.store.round_items import Chore, Item
from fresh.store.rounds import Log, RoundError


def tick(log: Log, round_id: int, item_id: int, done: bool = True) -> Item:
    return tick_all(log, round_id, [item_id], done)[0]


def tick_all(log: Log, round_id: int, item_ids: Sequence[int], done: bool = True) -> list[Item]:
    """Ticking twice keeps the first time. Where a spot check is all there is to do, a tick skips it."""
    now = _now(log)

    def ticked(item: Item) -> Item:
        if done and item.action == "inspect" and (item.asks_grade or item.asks_date):
            raise RoundError("A hand check is done once you say what you found.")
        if item.action == "sell":
            return _skipped(item, done)
        return replace(item, done=(item.done or now) if done and (item.done or item.errand) else None)

    return log.change(round_id, item_ids, ticked)


def tick_as_shown(log: Log, shown: Sequence[Item]) -> list[Item]:
    """Leaves those whose action or price another phone has changed since they were shown."""
    now, seen = _now(log), {item.id: (item.errand, item.price) for item in shown}

    def ticked(item: Item) -> Item:
        return replace(item, done=now) if (item.errand, item.price) == seen[item.id] else item

    return log.change(shown[0].round, list(seen), ticked)


def skip_spot_check(log: Log, round_id: int, item_id: int, skipped: bool = True) -> Item:
    return log.change(round_id, [item_id], partial(_skipped, skipped=skipped))[0]


def record_finding(log: Log, round_id: int, item_id: int, grade: str | None) -> Item:
    return record_findings(log, round_id, [item_id], grade)[0]


def record_findings(
    log: Log, round_id: int, item_ids: Sequence[int], grade: str | None, overwrite: bool = True
) -> list[Item]:
    """None takes a finding back. Without `overwrite`, only a worse grade replaces an earlier one."""
    if grade not in (None, *GRADES):
        raise RoundError(f"What you found must be one of {', '.join(GRADES)}.")
    now = _now(log)

    def found(item: Item) -> Item:
        if item.status == "error":
            raise RoundError(f"{item.file} could not be read, so it has nothing to check.")
        if not overwrite and item.found and grade and GRADES.index(grade) <= GRADES.index(item.found):
            return item
        return decided_again(replace(_as_of(item, now.date()), found=grade, found_at=now if grade else None))

    items = log.change(round_id, item_ids, found)
    # Monitor compares answers with the model's usual error rate, which doubtful items would always exceed.
    if answers := [_answer(item) for item in items if item.spot_check and item.monitored_as and item.found]:
        save_checks(answers)
    return items


def correct_date(log: Log, round_id: int, item_id: int, told: PackDate) -> Item:
    return correct_dates(log, round_id, [item_id], told)[0]


def correct_dates(log: Log, round_id: int, item_ids: Sequence[int], told: PackDate) -> list[Item]:
    today = _now(log).date()

    def corrected(item: Item) -> Item:
        dates = (told,) * (told != NO_DATE)
        return decided_again(_as_of(replace(item, dates=dates, date_corrected=True), today))

    return log.change(round_id, item_ids, corrected)


def has_lapsed(item: Item, today: date) -> bool:
    """Whether its task was left so long that its date no longer allows it."""
    later = _as_of(item, today)
    return later is not item and decided_again(later).action not in (item.action, "discount")


def decide_for_today(log: Log, round_id: int, item_ids: Sequence[int]) -> list[Item]:
    today = _now(log).date()
    return log.change(round_id, item_ids, lambda item: decided_again(_as_of(item, today)))


def decided_again(item: Item) -> Item:
    """At the prices of its check. A tick goes when the action or the price changes."""
    look = _by_hand(item)
    decision, by, dated = look, "look" if look is item.look else "person", None
    if item.dates:
        prices = Scenario(item.currency, item.full_price, item.discount_price)
        dated = with_date(
            look, item.dates, item.today, item.markdowns, prices, item.closed and not item.found
        )
        decision, by = dated.decision, "date" if dated.decided else by
    is_same = (decision.action, decision.price) == (item.action, item.price)
    return replace(
        item.dated(dated),
        action=decision.action,
        price=decision.price,
        decided_by=by if decision.action else None,
        message=decision.reason,
        done=item.done if is_same else None,
    )


def _as_of(item: Item, today: date) -> Item:
    """An open task is judged on the day that it is done. What was done, or judged for another day, stays."""
    is_waiting = item.dates and item.errand and item.checked.date() <= item.today < today
    return replace(item, today=today) if is_waiting else item


def _skipped(item: Item, skipped: bool) -> Item:
    return replace(item, skipped=skipped and (item.skipped or Chore.SPOT_CHECK in item.chores))


def _by_hand(item: Item) -> Decision:
    """A person settles what the model left open, but never puts on sale what it held back."""
    if item.found is None:
        return item.look
    grade = GRADES.index(item.found)
    price = (item.full_price, item.discount_price, None)[grade]
    theirs = Decision(ACTIONS[grade], price, f"A hand check found it {item.found}.")
    if item.look.action in (None, "inspect"):
        return theirs
    is_stricter = STRICTNESS.index(ACTIONS[grade]) > STRICTNESS.index(item.look.action)
    return theirs if is_stricter else item.look


def _answer(item: Item) -> SavedCheck:
    day = item.checked.date().isoformat()
    return SavedCheck(
        item.model, item.version, item.monitored_as, item.status, item.label, None, item.found, day
    )


def _now(log: Log) -> datetime:
    return settings_of(log).now().replace(microsecond=0)
