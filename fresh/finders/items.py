"""Outlines each item in a photo of any food. That takes seconds, so it first asks whether it has to."""

from functools import lru_cache

import cv2
import numpy as np
from scipy import ndimage

from fresh.finders.base import Detection, Detections
from fresh.finders.detector import patch_evidence, photo_tokens
from fresh.finders.scene import photo_patches
from fresh.photos.crops import Crop, crops, frame_of
from fresh.photos.ground import off_ground
from fresh.photos.intake import Photo
from fresh.photos.outlines import SIDE, UNLIKELY, Outline, explore, separate
from fresh.photos.pieces import map_shape
from fresh.photos.pixels import fit, resize
from fresh.photos.regions import to_lab
from fresh.photos.shapes import body, cut_at_necks, cut_off_knobs, depths, distances, is_round, solidity
from fresh.runtime.heads import unit
from fresh.runtime.inference import Runtime
from fresh.runtime.sam import Segmenter
from fresh.runtime.siglip import LOGIT_SCALE
from fresh.runtime.weights import Tensors, part

SMALLEST_RADIUS = 4  # On a map of SIDE. A piece of a twelfth of the photo's width has twice this.
LEAST_GROUND = 0.35  # With less, the photo is a close-up of meat, and its regions are judged anyway.
SURE_MEAT, NO_MEAT, SURE_GROUND = 2, -2, -3  # Log-odds.
COLOURFUL = 25  # Chroma in Lab.
SEVERAL = -2.9  # The logit of "several" against "one". It lies in the gap between training photos of each.
HALO, TRACE = 14, -2.8  # How far around a piece the detector sees meat, and log-odds that count beyond.
BARE = 5  # The most that the lightness of a bare patch of paper or board varies.
ONE_COLOUR, PLAIN = 0.7, 0.9  # Shares of pixels that are alike.


class ItemFinder:
    def __init__(self, weights: Tensors, runtime: Runtime, held_out_fold: int | None = None) -> None:
        """`weights` hold the prompts for several items, and the detectors of `meat` and of `produce`."""
        self.runtime, self._several = runtime, weights["several"]
        self._meat, self._produce = part(weights, "meat"), part(weights, "produce")
        self._found = lru_cache(maxsize=8)(self._find)

    def find(self, photo: Photo) -> Detections:
        """Things that are no food may be among them. They are in reading order."""
        return self._found(photo)

    def looks_like_several(self, photo: Photo) -> bool:
        """From the embedding that named the food, or from things that stand apart on a plain ground."""
        if LOGIT_SCALE * self._several @ photo_patches(photo, self.runtime).embedding > SEVERAL:
            return True
        things = _on_plain_ground(fit(photo.pixels, SIDE))
        parts, _ = ndimage.label(things)
        return len(np.unique(parts[depths(things) >= SMALLEST_RADIUS])) > 1

    def has_more_than_meat(self, photo: Photo) -> bool:
        """Whether there may be food beside the largest piece of meat."""
        pixels = fit(photo.pixels, SIDE)
        meat = self._evidence(photo, self._meat, pixels.shape)
        if np.mean(meat < NO_MEAT) < LEAST_GROUND:
            return False
        if not (things := sorted(_by_colour(pixels, meat), key=np.sum)):
            return False
        largest, chroma = things.pop(), np.linalg.norm(to_lab(pixels)[..., 1:], axis=2)
        if any(np.median(chroma[each]) > COLOURFUL for each in things):
            return True
        suspects = [each for each in things if meat[each].max() > UNLIKELY]
        suspects += _traces([body(largest), *suspects], meat)
        # A closer look tells most stickers and shadows from meat, in a tenth of the time of the search.
        closer = crops(photo, _on_map(suspects, photo)) if suspects else []
        return any(np.quantile(self._meat_in(each), 0.8) > NO_MEAT for each in closer)

    def is_meat(self, crop: Crop, among_meat: bool) -> bool:
        """Grey or green meat is hard to know for meat, so beside other meat a trace is enough."""
        evidence = self._meat_in(crop)
        if (usual := np.median(evidence)) > 0 or not among_meat:
            return bool(usual > 0)
        if evidence.max() < -1 or usual < SURE_GROUND - 1:
            return False
        # A sticker, a pad or a tile is mostly of one colour.
        colours = to_lab(resize(crop.pixels, *crop.mask.shape[::-1]))[crop.mask]
        return _share_alike(colours) < (ONE_COLOUR if usual < NO_MEAT else PLAIN)

    def _meat_in(self, crop: Crop) -> np.ndarray:
        """The log-odds of raw meat, from close by, for each pixel of an item."""
        return self._evidence(crop, self._meat, crop.mask.shape)[crop.mask]

    def could_be_meat(self, photo: Photo, outline: np.ndarray) -> bool:
        return bool(self._evidence(photo, self._meat, outline.shape)[outline].max() > UNLIKELY - 1)

    def _evidence(self, photo: Photo, detector: Tensors, shape: tuple[int, ...]) -> np.ndarray:
        evidence = patch_evidence(photo_tokens(frame_of(photo), self.runtime), detector)
        return cv2.resize(evidence, shape[1::-1], interpolation=cv2.INTER_CUBIC)

    def _find(self, photo: Photo) -> Detections:
        pixels, shape = fit(photo.pixels, SIDE), map_shape(photo.pixels)
        meat, produce = (self._evidence(photo, each, pixels.shape) for each in (self._meat, self._produce))
        segmenter = Segmenter(photo.pixels, pixels.shape[:2], self.runtime)
        things = separate(explore(segmenter.at, np.maximum(meat, produce), meat > 0), meat > 0)
        masks = [mask for thing in things for mask in _pieces(thing, meat)]
        if np.mean(meat < NO_MEAT) >= LEAST_GROUND and meat.max() > SURE_MEAT:
            masks += _missed(masks, _by_colour(pixels, meat), meat)
            masks += [each for each in _traces(masks, meat) if to_lab(pixels)[each, 0].std() > BARE]
        masks = _on_map(_in_reading_order(_rejoined(masks, meat)), photo)
        embedding, frame = unit(photo_tokens(photo, self.runtime)[0]), np.ones(shape, bool)
        items = [Detection(mask, embedding) for mask in masks or [frame]]
        food, plain = np.any([item.mask for item in items], axis=0), bool(_on_plain_ground(pixels).any())
        return Detections(items, bool(masks), food, embedding, plain_ground=plain)


def _by_colour(pixels: np.ndarray, meat: np.ndarray) -> list[np.ndarray]:
    """Meat in the colours of its board would fall apart, so what the detector is sure of is added."""
    things = ndimage.binary_fill_holes(off_ground(pixels, meat > SURE_MEAT, meat < SURE_GROUND) | (meat > 3))
    parts = cut_at_necks(things, SMALLEST_RADIUS)
    return [piece for each in parts for piece in cut_off_knobs(each, SMALLEST_RADIUS)]


def _on_plain_ground(pixels: np.ndarray) -> np.ndarray:
    """What differs from the frame's rim. Nothing does where the rim is not one ground."""
    rim = np.pad(np.zeros(np.subtract(pixels.shape[:2], 6), bool), 3, constant_values=True)
    return off_ground(pixels, rim & False, rim) & (_share_alike(to_lab(pixels)[rim]) > PLAIN)


def _share_alike(colours: np.ndarray) -> float:
    """Of (n, 3) colours in Lab, those near the median. Shade counts for less than hue."""
    return float(np.mean(np.linalg.norm((colours - np.median(colours, axis=0)) * (0.4, 1, 1), axis=1) < 10))


def _pieces(thing: Outline, meat: np.ndarray) -> list[np.ndarray]:
    """None for a ragged thing that the network is unsure of: a gap between fruit, or the edge of a shelf."""
    if np.mean(meat[thing.mask] > 0) > 0.5:
        return cut_off_knobs(thing.mask, SMALLEST_RADIUS)
    is_clear = thing.quality > 0.9 or (thing.quality > 0.75 and thing.solidity > 0.8)
    return [thing.mask] if is_clear else []


def _missed(masks: list[np.ndarray], things: list[np.ndarray], meat: np.ndarray) -> list[np.ndarray]:
    """What may be meat, by its colour, and has no outline yet."""
    taken = ndimage.binary_dilation(np.any([np.zeros(meat.shape, bool), *masks], axis=0))
    rests = [thing & ~taken for thing in things if taken[thing].mean() < 0.5]
    return [
        rest
        for rest in rests
        if depths(rest).max() >= SMALLEST_RADIUS and meat[rest].max() > UNLIKELY and solidity(rest) > 0.6
    ]


def _traces(masks: list[np.ndarray], meat: np.ndarray) -> list[np.ndarray]:
    """Where the detector sees some meat beyond these: a small piece in the colours of its board."""
    away = distances(np.any([np.zeros(meat.shape, bool), *masks], axis=0))
    count, parts = cv2.connectedComponents(((meat > TRACE) & (away > HALO)).view(np.uint8))
    return [(distances(parts == part) < HALO / 2) & (away > 1) for part in range(1, count)]


def _rejoined(masks: list[np.ndarray], meat: np.ndarray) -> list[np.ndarray]:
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


def _on_map(masks: list[np.ndarray], photo: Photo) -> list[np.ndarray]:
    return [resize(mask.astype(np.float32), *map_shape(photo.pixels)[::-1]) > 0.5 for mask in masks]


def _in_reading_order(masks: list[np.ndarray]) -> list[np.ndarray]:
    """Row by row, and from left to right."""
    boxes = [cv2.boundingRect(mask.view(np.uint8)) for mask in masks]
    rows, row_ends = {}, -1.0
    for at in sorted(range(len(masks)), key=lambda at: boxes[at][1] + boxes[at][3] / 2):
        _, top, _, height = boxes[at]
        if top + height / 4 > row_ends:
            row_ends = top + 0.75 * height
        rows[at] = row_ends
    return [masks[at] for at in sorted(rows, key=lambda at: (rows[at], boxes[at][0]))]
