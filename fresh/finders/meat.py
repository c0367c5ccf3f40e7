"""Finds the pieces of raw meat in a photo."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from fresh.finders.base import Detection, Detections
from fresh.finders.detector import GRID, patch_evidence, photo_tokens, shows_subject, subject_mask
from fresh.finders.familiarity import Familiarity
from fresh.photos.intake import Photo
from fresh.photos.pieces import close_up, split_pieces
from fresh.photos.pixels import resize
from fresh.runtime.heads import unit
from fresh.runtime.inference import Runtime
from fresh.runtime.weights import Tensors


class MeatFinder:
    def __init__(self, weights: Tensors, runtime: Runtime, held_out_fold: int | None = None) -> None:
        self.weights, self.runtime = weights, runtime
        self.familiarity = Familiarity(weights, held_out_fold)
        self._found = lru_cache(maxsize=8)(self._find)

    def find(self, photo: Photo) -> Detections:
        return self._found(photo)

    def _find(self, photo: Photo) -> Detections:
        found = detect_meat(photo.pixels, photo_tokens(photo, self.runtime), self.weights)
        found = replace(
            found, items=[self.familiarity.judged(item, len(found.items)) for item in found.items]
        )
        return replace(found, scene_doubt=self.familiarity.scene_doubt(found))


def detect_meat(pixels: np.ndarray, tokens: np.ndarray, weights: Tensors) -> Detections:
    """The whole frame is the one item when no piece stands out."""
    mask = subject_mask(pixels, patch_evidence(tokens, weights))
    outlines = split_pieces(mask)
    meat = np.any(outlines, axis=0) if outlines else np.zeros_like(mask)
    has_raw_meat = bool(outlines) and shows_subject(tokens, weights)
    outlines = outlines or [~meat]
    shares = np.stack([resize(outline.astype(np.float32), GRID, GRID).ravel() for outline in outlines])
    pieces = zip(outlines, unit(shares**2 @ tokens[1:]), strict=True)
    items = [Detection(outline, embedding, close_up(pixels, outline)) for outline, embedding in pieces]
    return Detections(items, has_raw_meat, meat, unit(tokens[0]))
