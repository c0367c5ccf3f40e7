"""Trains the meat finder: which patches are meat, whether a photo shows any, and what counts as familiar."""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from tqdm import tqdm

from fresh.runtime.heads import unit
from fresh.runtime.weights import Tensors, fold_name, prefixed
from fresh.training.detectors import fit_detectors
from fresh.training.scenes import Scene, meat_scenes, meatless_scenes

VIEWS_A_PHOTO = 3
PROTOTYPES_A_GROUP = 24
UNLIKE_SHARE = 0.05  # Of training pictures, each compared with the other folds, that count as unfamiliar.
ODD_LOOK_SHARE = 0.002  # At each end of each look.


def train() -> Tensors:
    scenes = meat_scenes(VIEWS_A_PHOTO) + meatless_scenes()
    tokens, shares = [scene.tokens for scene in scenes], [scene.meat for scene in scenes]
    weights = fit_detectors(tokens, shares, [bool(scene.source) for scene in scenes])
    return weights | _familiarity(meat_scenes(VIEWS_A_PHOTO), weights)


def _familiarity(scenes: Sequence[Scene], finder: Tensors) -> Tensors:
    rows = []
    for scene in tqdm(scenes, desc="familiarity", mininterval=2):
        found = scene.detect(finder)
        if scene.source and found.found:
            rows.append(
                (
                    found.items[0].embedding,
                    found.items[0].looks,
                    scene.source.group,
                    scene.source.fold,
                )
            )
    pieces, looks, groups, folds = map(np.array, zip(*rows, strict=True))
    clusters = KMeans(PROTOTYPES_A_GROUP, random_state=0)
    bank = {
        "embeddings": unit(
            np.concatenate([clusters.fit(pieces[groups == g]).cluster_centers_ for g in np.unique(groups)])
        ),
        "folds": np.repeat(folds[np.unique(groups, return_index=True)[1]], PROTOTYPES_A_GROUP),
    }
    photos = [
        (scene.tokens[0], scene.source.fold) for scene in scenes if scene.source and not scene.augmented
    ]
    settings = {
        "embeddings": unit(np.array([token for token, _ in photos], np.float32)),
        "folds": np.array([fold for _, fold in photos]),
    }
    weights = prefixed("pieces", bank) | prefixed("scenes", settings)
    for held_out in (None, *np.unique(folds)):
        limits = {
            "looks": np.quantile(looks[folds != held_out], [ODD_LOOK_SHARE, 1 - ODD_LOOK_SHARE], axis=0),
            "piece_likeness": _least_likeness(pieces, folds, bank, held_out),
            "scene_likeness": _least_likeness(settings["embeddings"], settings["folds"], settings, held_out),
        }
        weights |= prefixed(fold_name(held_out), limits)
    return weights


def _least_likeness(
    embeddings: np.ndarray, folds: np.ndarray, bank: Tensors, held_out: int | None
) -> np.ndarray:
    usable = (folds[:, None] != bank["folds"]) & (bank["folds"] != held_out)
    nearest = np.where(usable, embeddings @ bank["embeddings"].T, -1).max(axis=1)
    return np.quantile(nearest[folds != held_out], [UNLIKE_SHARE])
