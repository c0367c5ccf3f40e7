"""Trains the meat finder: which patches are meat, whether a photo shows any, and what counts as familiar."""

from collections.abc import Sequence

import numpy as np
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from fresh.models.finder import GATES, GRID, meat_evidence, subject_features, unit
from fresh.models.head import Tensors, fold_name, prefixed
from fresh.training.heads import HeadRecipe, fit_head, tensors_of
from fresh.training.scenes import Scene, meat_scenes, meatless_scenes

GATE_RECIPES = (
    HeadRecipe(epochs=2, batch=256, rate=0.003, weight_decay=1.0, standardise=True, one_cycle=True),
    HeadRecipe(3, 256, 0.003, hidden=64, dropout=0.1, weight_decay=0.1, standardise=True, one_cycle=True),
)
PROTOTYPES_A_GROUP = 24
UNLIKE_SHARE = 0.05  # Of training pictures, each compared with the other folds, that count as unfamiliar.
ODD_LOOK_SHARE = 0.002  # At each end of each look.


def train() -> Tensors:
    scenes = meat_scenes() + meatless_scenes()
    weights = _gates(scenes)
    weights |= prefixed("subject", _subject(scenes, weights))
    return weights | _familiarity(meat_scenes(), weights)


def _gates(scenes: Sequence[Scene]) -> Tensors:
    rng = np.random.default_rng(0)
    chosen = [rng.choice(GRID**2, 16 if scene.source else 40, replace=False) for scene in scenes]
    tokens = np.concatenate([scene.tokens[1:][rows] for scene, rows in zip(scenes, chosen, strict=True)])
    meat = np.concatenate(
        [scene.meat.ravel()[rows] for scene, rows in zip(scenes, chosen, strict=True)]
    ).clip(0, 1)
    weights: Tensors = {}
    for gate, recipe in zip(GATES, GATE_RECIPES, strict=True):
        head, _ = fit_head(recipe, [tokens], np.column_stack([1 - meat, meat]), np.arange(len(meat)))
        weights |= prefixed(gate, tensors_of(head))
    return weights


def _subject(scenes: Sequence[Scene], gates: Tensors) -> Tensors:
    features = [
        subject_features(scene.tokens.astype(np.float32), meat_evidence(scene.tokens, gates))
        for scene in scenes
    ]
    fit = LogisticRegression(class_weight="balanced").fit(features, [bool(scene.source) for scene in scenes])
    return {
        "centre": np.zeros(1),
        "spread": np.ones(1),
        "output.weight": fit.coef_,
        "output.bias": fit.intercept_,
    }


def _familiarity(scenes: Sequence[Scene], finder: Tensors) -> Tensors:
    rows = []
    for scene in tqdm(scenes, desc="familiarity", mininterval=2):
        found, main = scene.survey(finder)
        if scene.source and found.has_raw_meat:
            rows.append(
                (
                    found.piece_embeddings[main],
                    found.pieces[main].looks,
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
