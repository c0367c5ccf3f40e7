"""What the live camera draws over and beside a frame."""

from collections import Counter
from typing import Any

from fresh.api.tiles import tiles_of
from fresh.costs.live import STRICTNESS
from fresh.photos.shapes import polygons
from fresh.ui.text import title_of
from fresh.ui.verdict import ACTION_LOOKS, UNJUDGED
from fresh.verdicts import Check, Verdict

Drawing = dict[str, Any]


def graded_frame(result: Check) -> Drawing:
    worst, record = result.worst, result.record()
    price = worst.decision.price
    colour, _, words = ACTION_LOOKS[worst.decision.action]
    at_price = "" if price is None else f" {'at' if words == 'Sell' else 'to'} {worst.scenario.money(price)}"
    named = record.get("product") or record["food"] or ""
    finding = _counts(result) if result.several else title_of(worst.label or "")
    return {
        "headline": words + at_price,
        "colour": colour,
        "finding": " · ".join(filter(None, [title_of(str(named)), finding])),
        "message": record["message"] if result.unjudged is None else f"{UNJUDGED} {record['message']}",
        "strictness": _strictness(worst),
        "on_sale": price is not None,
        "items": [_item(each, result.several) for each in result.verdicts if each.decision.action],
        "tiles": [],
    }


def scale_frame(result: Check, use_store: bool) -> Drawing:
    worst = result.worst
    return {
        "headline": "Tap your product" if worst.shortlist else "No guess",
        "message": worst.piece.doubt,
        "strictness": 0 if worst.shortlist else -1,
        "items": [{"outline": polygons(worst.piece.outline), "colour": "blue"}] if worst.shortlist else [],
        "tiles": tiles_of(result.card, worst.shortlist, use_store),
    }


def _item(verdict: Verdict, tagged: bool) -> Drawing:
    colour, _, words = ACTION_LOOKS[verdict.decision.action]
    return {
        "outline": polygons(verdict.piece.outline),
        "box": verdict.piece.box,
        "colour": colour,
        "words": words if tagged else "",
        "strictness": _strictness(verdict),
        "on_sale": verdict.decision.price is not None,
    }


def _strictness(verdict: Verdict) -> float:
    """From 1 for selling. A frame with no grade outranks a sale, and hides no warning."""
    action = verdict.decision.action
    return STRICTNESS.index(action) + 1 if action else STRICTNESS.index("inspect") + 0.5


def _counts(result: Check) -> str:
    counts = Counter(each.decision.action for each in result.verdicts)
    return ", ".join(
        f"{counts[action]} to {ACTION_LOOKS[action][2].lower()}"
        for action in STRICTNESS[::-1]
        if counts[action]
    )
