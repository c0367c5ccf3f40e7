"""An item as other programs get it."""

from typing import TypedDict

from fresh.store.round_items import Item


class ItemRecord(TypedDict):
    id: int
    round: int
    photo: int
    place: int
    box: list[float]
    file: str
    checked: str
    status: str
    food: str | None
    product: str | None
    code: str | None
    date: str | None
    date_kind: str | None
    label: str | None
    advised: str | None  # The action before any hand check or corrected date.
    action: str | None
    decided_by: str | None
    message: str
    currency: str
    full_price: float | None
    price: float | None
    task: str | None  # What is still to be done: pull, check, mark-down or spot-check.
    spot_check: bool
    found: str | None
    done: str | None


def item_record(item: Item) -> ItemRecord:
    return {
        "id": item.id,
        "round": item.round,
        "photo": item.photo,
        "place": item.place,
        "box": list(item.box),
        "file": item.file,
        "checked": item.checked.isoformat(),
        "status": item.status,
        "food": item.food,
        "product": item.product,
        "code": item.code,
        "date": item.day.isoformat() if item.day else None,
        "date_kind": item.date_kind,
        "label": item.label,
        "advised": item.advised,
        "action": item.action,
        "decided_by": item.decided_by,
        "message": item.message,
        "currency": item.currency,
        "full_price": item.full_price if item.action else None,
        "price": item.price,
        "task": item.chore and item.chore.value,
        "spot_check": item.spot_check,
        "found": item.found,
        "done": item.done.isoformat() if item.done else None,
    }
