"""SigLIP 2's embeddings of training photos."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from fresh.models.scale import patch_colours, surface
from fresh.photos.intake import open_photo
from fresh.runtime.inference import fast
from fresh.runtime.siglip import EVERY_PATCH, WIDTH, Patches
from fresh.training.checkpoints import resumable_map, step_name


def embed_photos(files: Sequence[Path]) -> np.ndarray:
    """(n, width) unit vectors."""
    return photo_features(files)[:, :WIDTH]


def photo_features(files: Sequence[Path]) -> np.ndarray:
    """Each photo's embedding, then its `surface`."""

    def features(file: Path) -> np.ndarray:
        pixels = open_photo(file).pixels
        patches = Patches(pixels, fast)
        return np.append(patches.embedding, surface(patches, patch_colours(pixels), EVERY_PATCH))

    return np.stack(resumable_map(step_name("siglip", list(map(str, files))), features, files))
