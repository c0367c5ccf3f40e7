"""Which patches of a photo show a subject, and whether the photo shows it at all."""

from functools import lru_cache

import cv2
import numpy as np

from fresh.photos.intake import Photo
from fresh.photos.pieces import map_shape
from fresh.photos.pixels import resize
from fresh.runtime.heads import run_head, unit
from fresh.runtime.inference import Encoder, Runtime
from fresh.runtime.weights import Tensors, part

SCENE_ENCODER = Encoder("vit_small_patch14_dinov2.lvd142m", 224, "tokens")
GRID = 16  # Patches a side.
SURE = 4  # Log-odds beyond this say no more.
DETECTORS = ("linear_gate", "deep_gate")


@lru_cache(maxsize=16)  # The meat finder and the produce finder share this.
def photo_tokens(photo: Photo, runtime: Runtime) -> np.ndarray:
    return scene_tokens(photo.pixels, runtime)


def scene_tokens(pixels: np.ndarray, runtime: Runtime) -> np.ndarray:
    """(1 + GRID², width): the class token, then the patches row by row."""
    return runtime(SCENE_ENCODER)(resize(pixels, SCENE_ENCODER.side, SCENE_ENCODER.side)[None])[0]


def patch_evidence(tokens: np.ndarray, weights: Tensors) -> np.ndarray:
    """(GRID, GRID) log-odds. The linear detector carries over to unseen kinds; the deep one is cleaner."""
    logits = np.mean([run_head(part(weights, detector), tokens[1:]) for detector in DETECTORS], axis=0)
    return np.diff(logits).reshape(GRID, GRID)


def subject_mask(pixels: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    return cv2.resize(evidence.clip(-SURE, SURE), map_shape(pixels)[::-1], interpolation=cv2.INTER_CUBIC) > 0


def shows_subject(tokens: np.ndarray, weights: Tensors) -> bool:
    return run_head(part(weights, "subject"), subject_features(tokens, weights)).item() > 0


def subject_features(tokens: np.ndarray, weights: Tensors) -> np.ndarray:
    """The whole scene, its likeliest patches, and how likely those are."""
    evidence = patch_evidence(tokens, weights)
    likeliest = np.argsort(-evidence, axis=None)[:12]
    strength = evidence.ravel()[likeliest].clip(-SURE, SURE).mean() / 8
    return np.concatenate([unit(tokens[0]), unit(tokens[1:][likeliest[:6]].mean(axis=0)), [strength]])
