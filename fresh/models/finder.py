"""Finds the raw meat in a photo. Every meat model starts here."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from fresh.models.catalogue import finder_path
from fresh.models.gate import GRID, patch_evidence, photo_tokens, shows_subject, subject_mask, unit
from fresh.models.head import Tensors, load_weights
from fresh.models.runtime import Runtime
from fresh.photos.intake import Photo
from fresh.photos.pieces import CloseUp, close_up, split_pieces
from fresh.photos.pixels import resize


@dataclass(frozen=True, eq=False)
class Survey:
    has_raw_meat: bool
    meat: np.ndarray  # The mask of all of it.
    pieces: list[CloseUp]  # The whole frame when no piece stands out.
    piece_embeddings: np.ndarray  # (pieces, width), unit length
    scene_embedding: np.ndarray  # (width,), unit length


@lru_cache(maxsize=8)  # Models that look at one photo share this.
def survey(photo: Photo, runtime: Runtime) -> Survey:
    return survey_tokens(photo.pixels, photo_tokens(photo, runtime), finder_weights())


@cache
def finder_weights(subject: str = "meat") -> Tensors:
    return load_weights(finder_path(subject))


def survey_tokens(pixels: np.ndarray, tokens: np.ndarray, weights: Tensors) -> Survey:
    mask = subject_mask(pixels, patch_evidence(tokens, weights))
    outlines = split_pieces(mask)
    meat = np.any(outlines, axis=0) if outlines else np.zeros_like(mask)
    has_raw_meat = bool(outlines) and shows_subject(tokens, weights)
    outlines = outlines or [~meat]
    shares = np.stack([resize(outline.astype(np.float32), GRID, GRID).ravel() for outline in outlines])
    pieces = [close_up(pixels, outline) for outline in outlines]
    return Survey(has_raw_meat, meat, pieces, unit(shares**2 @ tokens[1:]), unit(tokens[0]))
