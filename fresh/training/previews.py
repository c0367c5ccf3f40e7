"""Each set's augmentation on any photo, for the Models page. Only the studies' own need PyTorch."""

import numpy as np
from numpy.random import Generator

from fresh.data.examples import synthetic
from fresh.photos.intake import read_photo
from fresh.training.augmentation import store_view
from fresh.training.trays import cut_outs, tray_view

ALL_OF_IT = np.ones((2, 2))


def _in_a_store(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    return store_view(rng, pixels, ALL_OF_IT, [read_photo(synthetic("Empty tray").data).pixels]).pixels


def _on_a_tray(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    return tray_view(rng, cut_outs(rng, pixels, ALL_OF_IT, "Apple"))[0]


def _meat_study(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    from fresh.training.resnet import study_view

    return study_view(pixels)


def _produce_study(rng: Generator, pixels: np.ndarray) -> np.ndarray:
    import torch

    from fresh.models.produce import study_view
    from fresh.training.produce_study import augmented

    return augmented(torch.tensor(study_view(pixels))).numpy()


PREVIEWS = {
    "meat": {"Ours": _in_a_store, "The study's": _meat_study},
    "produce": {"Ours": _on_a_tray, "The study's": _produce_study},
}
