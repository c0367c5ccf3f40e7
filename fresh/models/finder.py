"""Finds the raw meat in a photo. Every meat model starts here."""

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from fresh.models.head import Tensors, load_weights, part, run_head
from fresh.models.runtime import Encoder, Runtime
from fresh.paths import assets_dir
from fresh.photos.intake import Photo
from fresh.photos.pieces import CloseUp, close_up, map_shape, split_pieces
from fresh.photos.pixels import resize

SCENE_ENCODER = Encoder("vit_small_patch14_dinov2.lvd142m", 224, "tokens")
GRID = 16  # Patches a side.
GATES = ("linear_gate", "deep_gate")
FINDER_WEIGHTS = assets_dir() / "weights" / "meat-finder.safetensors"


@dataclass(frozen=True, eq=False)
class Survey:
    has_raw_meat: bool
    meat: np.ndarray  # The mask of all of it.
    pieces: list[CloseUp]  # The whole frame when no piece stands out.
    piece_embeddings: np.ndarray  # (pieces, width), unit length
    scene_embedding: np.ndarray  # (width,), unit length


@lru_cache(maxsize=8)  # Models that look at one photo share this.
def survey(photo: Photo, runtime: Runtime) -> Survey:
    return survey_tokens(photo.pixels, scene_tokens(photo.pixels, runtime), finder_weights())


@cache
def finder_weights() -> Tensors:
    return load_weights(FINDER_WEIGHTS)


def scene_tokens(pixels: np.ndarray, runtime: Runtime) -> np.ndarray:
    """(1 + GRID², width): the class token, then the patches row by row."""
    return runtime(SCENE_ENCODER)(resize(pixels, SCENE_ENCODER.side, SCENE_ENCODER.side)[None])[0]


def survey_tokens(pixels: np.ndarray, tokens: np.ndarray, weights: Tensors) -> Survey:
    shape = map_shape(pixels)
    evidence = meat_evidence(tokens, weights)
    outlines = split_pieces(cv2.resize(evidence, shape[::-1], interpolation=cv2.INTER_CUBIC) > 0)
    meat = np.any(outlines, axis=0) if outlines else np.zeros(shape, bool)
    subject = run_head(part(weights, "subject"), subject_features(tokens, evidence)).item()
    has_raw_meat = bool(outlines) and subject > 0
    outlines = outlines or [~meat]
    shares = np.stack([resize(outline.astype(np.float32), GRID, GRID).ravel() for outline in outlines])
    pieces = [close_up(pixels, outline) for outline in outlines]
    return Survey(has_raw_meat, meat, pieces, unit(shares**2 @ tokens[1:]), unit(tokens[0]))


def meat_evidence(tokens: np.ndarray, weights: Tensors) -> np.ndarray:
    """(GRID, GRID) log-odds of meat. The linear gate carries over to other meats; the deep one is cleaner."""
    logits = np.mean([run_head(part(weights, gate), tokens[1:]) for gate in GATES], axis=0)
    return np.diff(logits).reshape(GRID, GRID).clip(-4, 4)


def subject_features(tokens: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    """The whole scene, and how much like meat its meatiest patches are."""
    return np.append(unit(tokens[0]), np.sort(evidence, axis=None)[-12:].mean() / 8)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
