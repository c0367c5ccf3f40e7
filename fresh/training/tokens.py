"""The finders' view of every photo of a public set, computed once."""

from functools import cache

import numpy as np

from fresh.data.sets import local_photos
from fresh.finders.detector import scene_tokens
from fresh.photos.intake import open_photo
from fresh.runtime.heads import unit
from fresh.runtime.inference import fast
from fresh.training.checkpoints import resumable_map


@cache
def set_tokens(photo_set: str, split: str) -> list[np.ndarray]:
    photos = local_photos(photo_set, split)
    return resumable_map(
        f"{photo_set}-{split}", lambda entry: tokens_of(open_photo(entry.path).pixels), photos
    )


def tokens_of(pixels: np.ndarray) -> np.ndarray:
    return scene_tokens(pixels, fast).astype(np.float16)


def set_embeddings(photo_set: str, split: str) -> np.ndarray:
    """(photos, width), unit length."""
    return unit(np.array([tokens[0] for tokens in set_tokens(photo_set, split)], np.float32))
