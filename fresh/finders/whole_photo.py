"""For foods that no finder knows: the whole photo is the one item."""

import numpy as np

from fresh.finders.base import Detection, Detections
from fresh.photos.intake import Photo
from fresh.photos.pieces import close_up, map_shape
from fresh.runtime.inference import Runtime
from fresh.runtime.weights import Tensors


class WholePhotoFinder:
    def __init__(self, weights: Tensors, runtime: Runtime, held_out_fold: int | None = None) -> None:
        """It has learned nothing, and runs no network."""

    def find(self, photo: Photo) -> Detections:
        frame, no_embedding = np.ones(map_shape(photo.pixels), bool), np.zeros(0)
        item = Detection(frame, no_embedding, close_up(photo.pixels, frame))
        return Detections([item], True, frame, no_embedding)
