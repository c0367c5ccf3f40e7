"""A checked photo as the items of a round."""

import dataclasses
import hashlib
import random
from collections import defaultdict
from datetime import datetime

import numpy as np
from msgspec.structs import replace

from fresh.costs.live import Decision
from fresh.costs.table import ACTIONS, DISCARD, purchase_chances
from fresh.grades import FRESH
from fresh.shelf import monitored_as
from fresh.store.round_items import Item
from fresh.store.settings import Settings
from fresh.verdicts import Check, Unreadable, Verdict

UNJUDGED = "Other food in this photo is too small or hidden to judge. Look through it by hand."


def items_of(result: Check | Unreadable, settings: Settings, lots: random.Random) -> list[Item]:
    """`lots` are drawn for the spot checks."""
    now = settings.now().replace(microsecond=0)
    if isinstance(result, Unreadable):
        return [_unreadable(result, now, settings.currency)]
    packs = defaultdict(list)
    for at, verdict in enumerate(result.verdicts if result.several else [result.worst]):
        packs[at if verdict.pack.tray is None else verdict.pack.tray].append(verdict)
    items = (
        replace(_pack(result, verdicts, now), place=place, places=len(packs))
        for place, verdicts in enumerate(packs.values(), start=1)
    )
    return [sampled(item, settings.spot_check_share, lots) for item in items]


def sampled(item: Item, share: float, lots: random.Random) -> Item:
    """Every doubtful grade is checked by hand, and `share` of the firm ones.

    Nobody is sent to look at a pack that its date has condemned.
    """
    if item.chances is None or (item.action == "discard" and item.decided_by == "date"):
        return item
    if item.look.action == "inspect":
        return replace(item, check_chance=1.0)
    return replace(item, check_chance=share, spot_check=lots.random() < share)


def _item(result: Check, verdict: Verdict, now: datetime) -> Item:
    answer, pack, card, scenario = (
        verdict.record(in_grades=True),
        verdict.pack,
        verdict.card,
        verdict.scenario,
    )
    height, width = result.photo.pixels.shape[:2]
    grades = verdict.grade_chances if verdict.label else None
    item = Item(
        file=_storable(result.photo.name),
        checksum=result.photo.checksum,
        checked=now,
        today=result.today or now.date(),
        box=tuple(verdict.piece.box),
        aspect=round(width / height, 3),
        model=card.name,
        version=card.version,
        status=verdict.piece.status,
        standing=verdict.piece.standing,
        food=verdict.food,
        label=answer["label"],
        chance=max((answer["probabilities"] or {}).values(), default=None),
        chances=None if grades is None else tuple(grades.tolist()),
        look=_in_cents(verdict.look),
        monitored_as=monitored_as(result, verdict) if verdict.is_monitored else "",
        product=pack.product.name if pack.product else None,
        code=pack.code,
        currency=scenario.currency,
        full_price=round(float(scenario.full_price), 2),
        discount_price=round(float(scenario.discount_price), 2),
        cost_price=pack.product.cost_price if pack.product else None,
        markdowns=pack.markdowns,
        dates=pack.dates,
        closed=pack.closed,
        advised=verdict.decision.action,
        action=verdict.decision.action,
        price=_in_cents(verdict.decision).price,
        decided_by=verdict.decided_by,
        message=_storable(f"{answer['message']} {UNJUDGED * (result.unjudged is not None)}".strip()),
        revenue=_revenue(verdict),
    )
    return item.dated(pack.dated)


def _pack(result: Check, verdicts: list[Verdict], now: datetime) -> Item:
    """Chops in one tray have one price and one label, and are pulled together."""
    worst = dataclasses.replace(result, verdicts=verdicts).worst
    boxes = np.array([each.piece.box for each in verdicts])
    box = (*boxes[:, :2].min(axis=0).tolist(), *boxes[:, 2:].max(axis=0).tolist())
    return replace(_item(result, worst, now), box=box, pieces=len(verdicts))


def _unreadable(result: Unreadable, now: datetime, currency: str) -> Item:
    file, message = _storable(result.file), _storable(result.message)
    return Item(
        file=file,
        checksum=hashlib.sha256(message.encode()).hexdigest(),  # The message names the file and its fault.
        checked=now,
        today=now.date(),
        status="error",
        currency=currency,
        message=message,
    )


def _revenue(verdict: Verdict) -> float:
    """Price × chance of purchase. What is not on sale brings in nothing."""
    action, price, chances = verdict.decision.action, verdict.decision.price, verdict.grade_chances
    if not price or action not in ACTIONS[:DISCARD]:
        return 0.0
    bought = purchase_chances(verdict.scenario)[:, ACTIONS.index(action)]
    return float(price * (chances @ bought if verdict.label and chances is not None else bought[FRESH]))


def _in_cents(decision: Decision) -> Decision:
    price = None if decision.price is None else round(float(decision.price), 2)
    return Decision(decision.action, price, decision.reason)


def _storable(text: str) -> str:
    """A file's name may hold bytes that are no text."""
    return text.encode(errors="replace").decode()
