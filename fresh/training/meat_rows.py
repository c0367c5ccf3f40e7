"""The meat training photos as rows, split as the study splits them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from fresh.data.sets import Entry, local_photos
from fresh.grades import GRADES
from fresh.subjects import MEAT

VALIDATION_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class MeatRows:
    photos: list[Entry]
    grades: np.ndarray
    folds: np.ndarray

    def split(self, left_out_folds: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
        """The rows that train, and the random fifth that validates."""
        usable = ~np.isin(self.folds, left_out_folds)
        validates = np.random.default_rng(0).permutation(len(usable)) < VALIDATION_SHARE * len(usable)
        return np.flatnonzero(usable & ~validates), np.flatnonzero(usable & validates)


@cache
def meat_rows() -> MeatRows:
    photos = local_photos(MEAT.photo_set, "train")
    grades = np.array([GRADES.index(entry.label) for entry in photos])
    return MeatRows(photos, grades, np.array([entry.fold for entry in photos]))
