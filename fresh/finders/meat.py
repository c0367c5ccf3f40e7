"""Finds the pieces of raw meat in a photo."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from fresh.finders.base import Detection, Detections
from fresh.finders.detector import GRID, patch_evidence, photo_tokens, shows_subject, subject_mask
from fresh.finders.familiarity import Familiarity
from fresh.photos.crops import Crop, frame_of
from fresh.photos.intake import Photo
from fresh.photos.pieces import close_up, split_pieces
from fresh.photos.pixels import resize
from fresh.runtime.heads import unit
from fresh.runtime.inference import Runtime
from fresh.runtime.weights import Tensors

LEAST_MEAT_IN_ITEM = 0.3


class MeatFinder:
    def __init__(self, weights: Tensors, runtime: Runtime, held_out_fold: int | None = None) -> None:
        self.weights, self.runtime = weights, runtime
        self.familiarity = Familiarity(weights, held_out_fold)
        self._found = lru_cache(maxsize=8)(self._find)

    def find(self, photo: Photo) -> Detections:
        return self._found(photo)

    def _find(self, photo: Photo) -> Detections:
        outline = photo.mask if isinstance(photo, Crop) else None
        found = detect_meat(photo.pixels, photo_tokens(frame_of(photo), self.runtime), self.weights, outline)
        found = replace(
            found, items=[self.familiarity.judged(item, len(found.items)) for item in found.items]
        )
        return replace(found, scene_doubt=self.familiarity.scene_doubt(found))


def detect_meat(
    pixels: np.ndarray, tokens: np.ndarray, weights: Tensors, outline: np.ndarray | None = None
) -> Detections:
    """The whole frame is the one item when no piece stands out. With an `outline`, that is."""
    mask = subject_mask(pixels, patch_evidence(tokens, weights))
    outlines = split_pieces(mask) if outline is None else [_meat_within(outline, mask)]
    meat = np.any(outlines, axis=0) if outlines else np.zeros_like(mask)
    has_raw_meat = bool(outlines) and shows_subject(tokens, weights)
    outlines = outlines or [~meat]
    shares = np.stack([resize(each.astype(np.float32), GRID, GRID).ravel() for each in outlines])
    pieces = zip(outlines, unit(shares**2 @ tokens[1:]), strict=True)
    items = [Detection(each, embedding, close_up(pixels, each)) for each, embedding in pieces]
    return Detections(items, has_raw_meat, meat, unit(tokens[0]))


def _meat_within(outline: np.ndarray, meat: np.ndarray) -> np.ndarray:
    """An item may be a pack, with its tray and its pad."""
    return outline & meat if meat[outline].mean() > LEAST_MEAT_IN_ITEM else outline
