"""Mends the outlines of meat, from its colours and the detector's log-odds for each pixel."""

import cv2
import numpy as np
from scipy import ndimage

from fresh.photos.ground import off_ground
from fresh.photos.outlines import UNLIKELY
from fresh.photos.shapes import body, cut_at_necks, cut_off_knobs, depths, distances, is_round, solidity

SMALLEST_RADIUS = 4  # On a map of SIDE. A piece of a twelfth of the photo's width has twice this.
SURE_MEAT, NO_MEAT, SURE_GROUND = 2, -2, -3  # Log-odds.
SPILL = 0.04  # Of the frame: more ground than a rough outline takes in.
HALO, TRACE = 14, -2.8  # How far around a piece the detector sees meat, and log-odds that count beyond.


def by_colour(pixels: np.ndarray, meat: np.ndarray) -> list[np.ndarray]:
    """Meat in the colours of its board would fall apart, so what the detector is sure of is added."""
    things = ndimage.binary_fill_holes(off_ground(pixels, meat > SURE_MEAT, meat < SURE_GROUND) | (meat > 3))
    parts = cut_at_necks(things, SMALLEST_RADIUS)
    return [piece for each in parts for piece in cut_off_knobs(each, SMALLEST_RADIUS)]


def without_ground(masks: list[np.ndarray], things: list[np.ndarray], meat: np.ndarray) -> list[np.ndarray]:
    """An outline that has run out over a plank or a tray gives way to the things that lie on it."""
    meaty = [thing for thing in things if meat[thing].max() > UNLIKELY]

    def mended(mask: np.ndarray) -> list[np.ndarray]:
        if not (held := [thing for thing in meaty if mask[thing].mean() > 0.5]):
            return [mask]
        rest = mask & ~np.any(held, axis=0)
        is_wide = rest.sum() > max(SPILL * mask.size, mask.sum() / 3)
        return held if is_wide and np.median(meat[rest]) < SURE_GROUND else [mask]

    return [each for mask in masks for each in mended(mask)]


def missed(masks: list[np.ndarray], things: list[np.ndarray], meat: np.ndarray) -> list[np.ndarray]:
    """What may be meat, by its colour, and has no outline yet."""
    taken = ndimage.binary_dilation(np.any([np.zeros(meat.shape, bool), *masks], axis=0))
    rests = [thing & ~taken for thing in things if taken[thing].mean() < 0.5]
    return [
        rest
        for rest in rests
        if depths(rest).max() >= SMALLEST_RADIUS and meat[rest].max() > UNLIKELY and solidity(rest) > 0.6
    ]


def traces(masks: list[np.ndarray], meat: np.ndarray) -> list[np.ndarray]:
    """Where the detector sees some meat beyond these: a small piece in the colours of its board."""
    away = distances(np.any([np.zeros(meat.shape, bool), *masks], axis=0))
    count, parts = cv2.connectedComponents(((meat > TRACE) & (away > HALO)).view(np.uint8))
    return [(distances(parts == part) < HALO / 2) & (away > 1) for part in range(1, count)]


def rejoined(masks: list[np.ndarray], meat: np.ndarray) -> list[np.ndarray]:
    """The network cuts a piece of meat along its fat. A scrap that rounds a piece off is part of it."""
    masks = sorted(masks, key=np.sum, reverse=True)
    if not masks or meat[masks[0]].mean() < 0:
        return masks
    meaty = np.any([each for each in masks if meat[each].mean() > NO_MEAT], axis=0)
    joined = ndimage.binary_closing(np.pad(meaty, 3), iterations=2)[3:-3, 3:-3]
    for whole in cut_at_necks(ndimage.binary_fill_holes(joined), SMALLEST_RADIUS):
        trunk = body(whole)
        if not (rows := [row for row, each in enumerate(masks) if _is_set_in(each, whole, trunk)]):
            continue
        main = masks[rows[0]]
        scraps = [row for row in rows[1:] if not _stands_alone(masks[row], main)]
        masks[rows[0]] = np.any([main, *(masks[row] for row in scraps)], axis=0)
        masks = [each for row, each in enumerate(masks) if row not in scraps]
    return masks


def budded_off(masks: list[np.ndarray], things: list[np.ndarray]) -> list[np.ndarray]:
    """A small round thing that sticks out of a piece only touches it, though one outline took in both."""
    pieces = []
    for mask in masks:
        trunk = body(mask)
        for thing in sorted(things, key=np.sum, reverse=True):
            if mask[thing].mean() > 0.4 and trunk[thing].mean() < 0.3 and _is_bud(thing, mask):
                pieces.append(thing)
                mask = mask & (trunk | (distances(thing) > SMALLEST_RADIUS)) & ~thing
        pieces.append(mask)
    return pieces


def _is_bud(thing: np.ndarray, mask: np.ndarray) -> bool:
    is_small = depths(thing).max() >= SMALLEST_RADIUS and thing.sum() < 0.2 * mask.sum()
    return bool(is_small and is_round(thing, 0.6) and solidity(thing) > 0.9)


def _is_set_in(mask: np.ndarray, whole: np.ndarray, trunk: np.ndarray) -> bool:
    """Whether it lies in the trunk of a shape, or is a corner of it. A knob only touches it."""
    if whole[mask].mean() < 0.6:
        return False
    around = ndimage.binary_dilation(mask, iterations=2) & ~mask
    return bool(trunk[mask].mean() > 0.6 or whole[around].mean() > 0.3)


def _stands_alone(mask: np.ndarray, beside: np.ndarray) -> bool:
    """As a steak beside another does, or a small piece on top of a large one."""
    size = mask.sum() / beside.sum()
    if size > 0.35:
        return solidity(mask) > 0.8
    return size > 0.025 and is_round(mask, 0.65) and solidity(mask) > 0.93
