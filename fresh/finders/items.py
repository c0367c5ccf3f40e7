"""Outlines each item in a photo of any food. That takes seconds, so it first asks whether it has to."""

from functools import lru_cache

import cv2
import numpy as np
from scipy import ndimage

from fresh.finders.base import Detection, Detections
from fresh.finders.detector import patch_evidence, photo_tokens
from fresh.finders.meat_outlines import (
    NO_MEAT,
    SMALLEST_RADIUS,
    SURE_GROUND,
    SURE_MEAT,
    budded_off,
    by_colour,
    missed,
    rejoined,
    traces,
    without_ground,
)
from fresh.finders.scene import photo_patches
from fresh.photos.crops import Crop, crops, frame_of
from fresh.photos.ground import PLAIN, on_plain_ground, share_alike
from fresh.photos.intake import Photo
from fresh.photos.outlines import SIDE, UNLIKELY, Outline, explore, separate
from fresh.photos.pieces import map_shape
from fresh.photos.pixels import fit, resize
from fresh.photos.regions import to_lab
from fresh.photos.shapes import (
    body,
    cut_off_knobs,
    depths,
    distances,
    in_reading_order,
)
from fresh.runtime.heads import unit
from fresh.runtime.inference import Runtime
from fresh.runtime.sam import Segmenter
from fresh.runtime.siglip import LOGIT_SCALE
from fresh.runtime.weights import Tensors, part

LEAST_GROUND = 0.35  # With less, the photo is a close-up of meat, and its regions are judged anyway.
COLOURFUL = 25  # Chroma in Lab.
SEVERAL = -2.9  # The logit of "several" against "one". It lies in the gap between training photos of each.
BARE = 5  # The most that the lightness of a bare patch of paper or board varies.
LEAST_IN_PACK = 0.15  # The share of meat in an outline that takes in the tray.
SURE_FOOD = 2  # Log-odds.
GAP = 16  # On the photo's map. The gaps between items are narrower than twice this, and pass for food.
ONE_COLOUR = 0.7  # The share of pixels that are alike.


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
        things = on_plain_ground(fit(photo.pixels, SIDE))
        parts, _ = ndimage.label(things)
        return len(np.unique(parts[depths(things) >= SMALLEST_RADIUS])) > 1

    def has_more_than_meat(self, photo: Photo) -> bool:
        """Whether there may be food beside the largest piece of meat."""
        pixels = fit(photo.pixels, SIDE)
        meat = self._evidence(photo, self._meat, pixels.shape)
        if np.mean(meat < NO_MEAT) < LEAST_GROUND:
            return False
        if not (things := sorted(by_colour(pixels, meat), key=np.sum)):
            return False
        largest, chroma = things.pop(), np.linalg.norm(to_lab(pixels)[..., 1:], axis=2)
        if any(np.median(chroma[each]) > COLOURFUL for each in things):
            return True
        suspects = [each for each in things if meat[each].max() > UNLIKELY]
        suspects += traces([body(largest), *suspects], meat)
        # A closer look tells most stickers and shadows from meat, in a tenth of the time of the search.
        closer = crops(photo, _on_map(suspects, photo)) if suspects else []
        return any(np.quantile(self._meat_in(each), 0.8) > NO_MEAT for each in closer)

    def food_beyond(self, photo: Photo, outlined: np.ndarray, of_meat: bool) -> np.ndarray:
        """What is surely meat, or else produce, and lies clear of every outline."""
        seen = self._evidence(photo, self._meat if of_meat else self._produce, outlined.shape) > SURE_FOOD
        cores = depths(seen & ~outlined) > GAP
        return (distances(cores) <= GAP) & ~outlined if cores.any() else cores

    def is_meat(self, crop: Crop, among_meat: bool) -> bool:
        """Grey or green meat is hard to know for meat, so beside other meat a trace is enough."""
        evidence = self._meat_in(crop)
        if np.mean(evidence > SURE_MEAT) > LEAST_IN_PACK:
            return True
        if (usual := np.median(evidence)) > 0 or not among_meat:
            return bool(usual > 0)
        if evidence.max() < -1 or usual < SURE_GROUND - 1:
            return False
        # A sticker, a pad or a tile is mostly of one colour.
        colours = to_lab(resize(crop.pixels, *crop.mask.shape[::-1]))[crop.mask]
        return share_alike(colours) < (ONE_COLOUR if usual < NO_MEAT else PLAIN)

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
        things = explore(segmenter.at, np.maximum(meat, produce), meat > 0)
        masks = [mask for thing in separate(things, meat > 0) for mask in _pieces(thing, meat)]
        buds = []
        if np.mean(meat < NO_MEAT) >= LEAST_GROUND and meat.max() > SURE_MEAT:
            coloured = by_colour(pixels, meat)
            masks = without_ground(masks, coloured, meat)
            masks += missed(masks, coloured, meat)
            masks += [each for each in traces(masks, meat) if to_lab(pixels)[each, 0].std() > BARE]
            buds = coloured + [thing.mask for thing in things]
        masks = _on_map(in_reading_order(budded_off(rejoined(masks, meat), buds)), photo)
        embedding, frame = unit(photo_tokens(photo, self.runtime)[0]), np.ones(shape, bool)
        items = [Detection(mask, embedding) for mask in masks or [frame]]
        food, plain = np.any([item.mask for item in items], axis=0), bool(on_plain_ground(pixels).any())
        return Detections(items, bool(masks), food, embedding, plain_ground=plain)


def _pieces(thing: Outline, meat: np.ndarray) -> list[np.ndarray]:
    """None for a ragged thing that the network is unsure of: a gap between fruit, or the edge of a shelf."""
    if np.mean(meat[thing.mask] > 0) > 0.5:
        return cut_off_knobs(thing.mask, SMALLEST_RADIUS)
    is_clear = thing.quality > 0.9 or (thing.quality > 0.75 and thing.solidity > 0.8)
    return [thing.mask] if is_clear else []


def _on_map(masks: list[np.ndarray], photo: Photo) -> list[np.ndarray]:
    return [resize(mask.astype(np.float32), *map_shape(photo.pixels)[::-1]) > 0.5 for mask in masks]
