"""What every finder offers: a photo in, its items out."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from fresh.photos.intake import Photo
from fresh.photos.pieces import CloseUp


@dataclass(frozen=True, eq=False)
class Detection:
    """One item. Masks cover the whole photo, at `photos.pieces.map_shape`."""

    mask: np.ndarray
    embedding: np.ndarray  # (width,) of length one
    close_up: CloseUp | None = None  # From a finder that measures light, colour and focus.
    doubt: str = ""  # Why it is unlike what the finder learned from.
    soft_focus: bool = False  # Nearly too blurred to judge.

    @property
    def looks(self) -> np.ndarray:
        return self.close_up.looks if self.close_up else np.zeros(0)


@dataclass(frozen=True, eq=False)
class Detections:
    items: list[Detection]  # In reading order. Never empty: a model answers even where it refuses.
    found: bool  # Whether the photo shows the finder's subject at all.
    food_mask: np.ndarray
    scene_embedding: np.ndarray  # (width,) of length one
    scene_doubt: str = ""  # For models that read the whole frame, and so know only their own setting.
    plain_ground: bool = False  # The food stands out from a tray or a board.


class Finder(Protocol):
    """The catalogue builds one from its weights, a runtime and the fold that it must not have seen."""

    def find(self, photo: Photo) -> Detections: ...
