"""From a network that outlines what is at a point, to the separate things in a picture."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from fresh.photos.shapes import cut_at_necks, depths, solidity

Prompt = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]  # Points to masks' logits and qualities.

POINTS_AT_ONCE, MOST_POINTS = 6, 66
SIDE = 192  # The longer one, of the masks.
SMALLEST_RADIUS = 3.2
LEAST_QUALITY, CLEAR = 0.7, 0.85  # As the network rates its own masks.
LEAST_STABILITY = 0.7
LEAST_SOLIDITY = 0.4  # A banana fills only half of its hull.
SMALL, LARGE = 0.08, 0.7  # Of the frame.
UNLIKELY = -3.5  # Log-odds of food.
SAME, INSIDE, OVERLAP = 0.75, 0.8, 0.3  # Shares of two masks' pixels.


@dataclass(frozen=True, eq=False)
class Outline:
    mask: np.ndarray
    quality: float

    @cached_property
    def area(self) -> int:
        return int(np.count_nonzero(self.mask))

    @cached_property
    def solidity(self) -> float:
        return solidity(self.mask)

    @property
    def spans(self) -> bool:
        """Whether it reaches across the frame both ways, as a table does."""
        return min(np.divide(cv2.boundingRect(self.mask.astype(np.uint8))[:1:-1], self.mask.shape)) > 0.95

    @property
    def is_thing(self) -> bool:
        fits = np.pi * SMALLEST_RADIUS**2 <= self.area <= LARGE * self.mask.size
        return fits and not self.spans and self.solidity >= LEAST_SOLIDITY


def explore(prompt: Prompt, food: np.ndarray, meat: np.ndarray) -> list[Outline]:
    """Every thing that it finds, with parts and clusters. `food` is rough log-odds, for each pixel.

    It asks about the largest gaps in what is outlined so far. Even a small piece is a gap in its board.
    """
    unknown, ground, things = np.ones(food.shape, np.uint8), np.zeros(food.shape, bool), []
    for _ in range(MOST_POINTS // POINTS_AT_ONCE):
        if not len(points := _deepest(unknown, food > UNLIKELY)):
            break
        for point, logits, qualities in zip(points, *prompt(points), strict=True):
            answers = [Outline(each > 0, quality) for each, quality in zip(logits, qualities, strict=True)]
            if grounds := [each.mask for each in answers if _is_ground(each, food)]:
                ground |= grounds[0]
                unknown[grounds[0]] = 0
                continue
            best = max(answers, key=lambda each: (not each.spans, each.quality))
            parts = [
                _part_at(each, point)
                for each, values in zip(answers, logits, strict=True)
                if _is_sure(each, values)
            ]
            things += (found := [part for part in parts if part.is_thing])
            small = [each for each in found if each.area < SMALL * food.size and each.quality > CLEAR]
            unknown[max(small, key=lambda each: each.area, default=_part_at(best, point)).mask] = 0
            cv2.circle(unknown, point[::-1].tolist(), 2, (0,), -1)
    # The network often cuts a piece of meat along its fat, but it outlines the board around it exactly.
    gaps = [Outline(gap, CLEAR) for gap in cut_at_necks(~ground, SMALLEST_RADIUS)] if ground.any() else []
    things += [gap for gap in gaps if gap.is_thing and gap.solidity > 0.8]
    rough = [Outline(each, 0) for each in cut_at_necks(meat & ~ground, 2 * SMALLEST_RADIUS)]
    return _without_repeats(things + rough)


def separate(things: list[Outline], meat: np.ndarray) -> list[Outline]:
    """Whole things that do not overlap: not a fruit's spot, nor a tray or a cluster that holds several."""
    things = sorted(things, key=lambda each: -each.area)
    shared, areas = _overlaps(things)

    def chosen(rows: list[int]) -> list[int]:
        kept: list[int] = []
        for row in rows:
            if shared[row, kept].sum() > OVERLAP * areas[row]:
                continue
            inner = chosen([each for each in rows if each > row and shared[each, row] > INSIDE * areas[each]])
            parts = inner if _holds(things[row], [things[each] for each in inner], meat) else [row]
            kept += [each for each in parts if shared[each, kept].sum() <= OVERLAP * areas[each]]
        return kept

    return [things[row] for row in chosen(list(range(len(things))))]


def _holds(whole: Outline, parts: list[Outline], meat: np.ndarray) -> bool:
    """Whether `whole` is a tray or a cluster of these parts, rather than one thing that has them."""
    if not parts:
        return False
    sizes, rest = [each.area for each in parts], whole.mask & ~np.any([each.mask for each in parts], axis=0)
    clear = [each.area for each in parts if each.quality >= CLEAR and each.solidity > 0.85]
    if meat[whole.mask].mean() < 0.5 and len(clear) > 3 and sum(clear) > 0.3 * whole.area:
        return True
    if sum(sizes) > 0.75 * whole.area:  # A cluster has notches or necks, which one piece lacks.
        notched = whole.solidity < min(
            0.92, np.average([each.solidity for each in parts], weights=sizes) - 0.04
        )
        return len(parts) > 1 and (notched or len(cut_at_necks(whole.mask, SMALLEST_RADIUS)) > 1)
    return len(clear) > 1 and sum(clear) > 0.15 * whole.area and meat[rest].mean() < 0.5


def _deepest(unknown: np.ndarray, food: np.ndarray) -> np.ndarray:
    """Points well inside what is unknown, and apart. Those on food come first."""
    depth = depths(unknown)
    points: list[tuple[int, int]] = []
    depth[depth < SMALLEST_RADIUS] = 0
    depth[~food & (depth < 3 * SMALLEST_RADIUS)] = 0
    while len(points) < POINTS_AT_ONCE and depth.any():
        row, column = divmod(int(depth.argmax()), depth.shape[1])
        points.append((row, column))
        cv2.circle(depth, (column, row), int(min(2 * depth[row, column] + 2, SIDE / 3)), (0,), -1)
    return np.array(points)


def _is_ground(outline: Outline, food: np.ndarray) -> bool:
    if outline.quality < 0.6 or outline.area < SMALL * food.size:
        return False
    surest = food > min(2, food.max() - 1)
    return outline.mask[surest].mean() < 0.25 and (outline.spans or food[outline.mask].mean() < UNLIKELY)


def _is_sure(outline: Outline, logits: np.ndarray) -> bool:
    stable = np.count_nonzero(logits > 1) >= LEAST_STABILITY * np.count_nonzero(logits > -1)
    return bool(outline.quality >= LEAST_QUALITY and stable)


def _part_at(outline: Outline, point: np.ndarray) -> Outline:
    _, parts = cv2.connectedComponents(outline.mask.view(np.uint8), connectivity=4)
    return Outline(outline.mask & (parts == parts[tuple(point)]), outline.quality)


def _without_repeats(things: list[Outline]) -> list[Outline]:
    things = sorted(things, key=lambda each: -each.quality)
    shared, areas = _overlaps(things)
    alike = shared > SAME * (areas[:, None] + areas - shared)
    kept: list[int] = []
    for row in range(len(things)):
        if not alike[row, kept].any():
            kept.append(row)
    return [things[row] for row in kept]


def _overlaps(things: list[Outline]) -> tuple[np.ndarray, np.ndarray]:
    """How many pixels each pair shares, and how many each has."""
    flat = np.array([each.mask.ravel() for each in things], np.float32, ndmin=2)
    return flat @ flat.T, flat.sum(axis=1)
