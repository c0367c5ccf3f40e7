"""The regions of the main piece of every training picture, as the meat model sees them."""

from dataclasses import dataclass

import numpy as np

from fresh.finders.detector import DETECTORS
from fresh.grades import GRADES
from fresh.models.regions import REGION_ENCODER, describe_regions
from fresh.photos.pixels import resize
from fresh.photos.regions import region_means
from fresh.runtime.inference import fast
from fresh.subjects import MEAT
from fresh.training.checkpoints import resumable_map, step_name
from fresh.training.detectors import shipped_finder
from fresh.training.scenes import Scene, meat_scenes


@dataclass(frozen=True, eq=False)
class Sample:
    features: np.ndarray  # (regions, width) float16
    areas: np.ndarray  # (regions,) shares of the piece
    meat: np.ndarray  # (regions,) the share of each that is meat
    taint: np.ndarray  # (regions,) the share of each that was painted grey or green
    grade: int  # Of the source photo.
    fold: int
    augmented: bool


def samples(views_a_photo: int) -> list[Sample]:
    detectors = b"".join(
        shipped_finder(MEAT)[f"{detector}.output.weight"].tobytes() for detector in DETECTORS
    )
    return resumable_map(step_name("regions", detectors, REGION_ENCODER), _sample, meat_scenes(views_a_photo))


def _sample(scene: Scene) -> Sample:
    assert scene.source
    piece = scene.largest_piece(shipped_finder(MEAT))
    labels, features, areas = describe_regions(piece, fast)
    maps = [resize(drawn, *piece.outline.shape[::-1])[piece.box] for drawn in (scene.meat, scene.taint)]
    meat, taint = region_means(resize(np.dstack(maps), *labels.shape[::-1]), labels).T
    grade = GRADES.index(scene.source.label)
    return Sample(features.astype(np.float16), areas, meat, taint, grade, scene.source.fold, scene.augmented)
