"""Where each item of a photo is. Without the photo, a plan of its items still shows that."""

import base64
from collections.abc import Collection, Sequence

from fresh.grades import GRADE_COLOURS
from fresh.store.round_items import Chore, Item

WIDTH = 640
_COLOURS = dict(zip(("sell", "discount", "discard"), GRADE_COLOURS.values(), strict=True))
_BY_HAND = "#1F62C4"


def sketch(items: Sequence[Item], marked: Collection[int], jpeg: bytes | None) -> str:
    """SVG. The items at the `marked` places are numbered, and the others are only outlined."""
    height = round(WIDTH / items[0].aspect)
    ground = (
        f'<image href="{data_url(jpeg)}" width="{WIDTH}" height="{height}" preserveAspectRatio="none"/>'
        if jpeg
        else f'<rect width="{WIDTH}" height="{height}" fill="#E4E9E6"/>'
    )
    shapes = [_shape(item, height, item.place in marked, filled=not jpeg) for item in items]
    numbers = [_number(item, height, len(items)) for item in items if item.place in marked]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        f'height="{height}">{ground}{"".join(shapes + numbers)}</svg>'
    )


def data_url(jpeg: bytes | None) -> str | None:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" if jpeg else None


def _edges(item: Item, height: int) -> list[float]:
    return [round(edge * size, 1) for edge, size in zip(item.box, (WIDTH, height) * 2, strict=True)]


def _colour(item: Item) -> str:
    return _BY_HAND if item.chore is Chore.SPOT_CHECK else _COLOURS.get(item.outcome, _BY_HAND)


def _shape(item: Item, height: int, is_marked: bool, filled: bool) -> str:
    left, top, right, bottom = _edges(item, height)
    box = f'x="{left}" y="{top}" width="{right - left:.1f}" height="{bottom - top:.1f}"'
    box += f' rx="{min(right - left, bottom - top) * (0.5 if filled else 0.2):.1f}"'
    if not is_marked:
        return f'<rect {box} fill="#FFF" stroke="#9AA7A3" stroke-width="2"/>' if filled else ""
    colour = _colour(item)
    return (
        f'<rect {box} fill="none" stroke="#FFF" stroke-width="9"/>'
        f'<rect {box} fill="{colour}" fill-opacity="{0.25 * filled}" stroke="{colour}" stroke-width="5"/>'
    )


def _number(item: Item, height: int, among: int) -> str:
    left, top, right, bottom = _edges(item, height)
    radius = round((28 if among <= 6 else 22) * max(1, height / WIDTH))
    # In the corner, so that it hides none of the food.
    x, y = left + min(radius, (right - left) / 2), top + min(radius, (bottom - top) / 2)
    colour = _colour(item)
    ink = "#1B2628" if colour == _COLOURS["discount"] else "#FFF"
    return (
        f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius}" fill="{colour}" stroke="#FFF" stroke-width="3"/>'
        f'<text x="{x:.1f}" y="{y + radius * 0.42:.1f}" font-size="{radius * 6 // 5}" '
        f'font-family="sans-serif" font-weight="bold" text-anchor="middle" fill="{ink}">{item.place}</text>'
    )
