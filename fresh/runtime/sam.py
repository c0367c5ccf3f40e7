"""SAM 2.1, which outlines whatever is at a point of a picture."""

import cv2
import numpy as np

from fresh.photos.pixels import resize
from fresh.runtime.backbones import SAM
from fresh.runtime.inference import Encoder, Runtime

SIDE = 512
MASK_SIDE = SIDE // 4
LEVELS = ((32, SIDE // 4), (64, SIDE // 8), (256, SIDE // 16))  # The width and side of each feature map.
LEVEL_SIZES = [width * side**2 for width, side in LEVELS]
ENCODER, DECODER = Encoder(SAM, SIDE, "plain"), Encoder(SAM, SIDE, "masks")


class Segmenter:
    """One picture, read once. Its points and masks are on a map of `shape`."""

    def __init__(self, pixels: np.ndarray, shape: tuple[int, int], runtime: Runtime) -> None:
        self._features = runtime(ENCODER)(resize(pixels, SIDE, SIDE)[None])
        self._decode, self._shape = runtime(DECODER), shape

    def at(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For (n, 2) rows and columns: (n, 3, height, width) logits and (n, 3) qualities.

        A point gets three masks, because it may mean a spot, the fruit that has it, or the crate.
        """
        answer = self._decode(
            self._features, ((points + 0.5) * SIDE / self._shape)[:, ::-1].astype(np.float32)
        )
        masks = [
            cv2.resize(each, self._shape[::-1]) for each in answer[..., 1:].reshape(-1, MASK_SIDE, MASK_SIDE)
        ]
        return np.reshape(masks, (len(points), 3, *self._shape)), answer[..., 0]
