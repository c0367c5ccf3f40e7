"""Finds the produce on a scale or a shelf, as one item, and refuses other subjects."""

import numpy as np

from fresh.finders.base import Detection, Detections
from fresh.finders.detector import patch_evidence, photo_tokens, scene_tokens, shows_subject, subject_mask
from fresh.photos.foreground import coloured_part, filtered
from fresh.photos.intake import Photo
from fresh.runtime.heads import unit
from fresh.runtime.inference import Runtime
from fresh.runtime.weights import Tensors

UNLIKE = "This scale or product looks unlike the shop photos that the model learned from."


class ProduceFinder:
    def __init__(self, weights: Tensors, runtime: Runtime, held_out_fold: int | None = None) -> None:
        self.weights, self.runtime = weights, runtime

    def find(self, photo: Photo) -> Detections:
        return self.detect(photo.pixels, photo_tokens(photo, self.runtime))

    def detect(self, pixels: np.ndarray, tokens: np.ndarray) -> Detections:
        weights = self.weights
        embedding, foreground = unit(tokens[0]), subject_mask(pixels, patch_evidence(tokens, weights))
        found = bool(foreground.any()) and shows_subject(tokens, weights)
        coloured = coloured_part(pixels, foreground.shape)
        if on_tray := bool(coloured.any()):
            # On a tray colour is the sharper guide, and a small fruit in a large bag needs a closer look.
            foreground = coloured
            closer, _ = filtered(pixels, coloured, "ours")
            found = found or shows_subject(scene_tokens(closer, self.runtime), weights)
        doubt = UNLIKE if np.max(weights["scenes"] @ embedding) < weights["scene_likeness"] else ""
        item = Detection(foreground, embedding, doubt=doubt)
        return Detections([item], found, foreground, embedding, doubt, on_tray)
