"""Stored statistics of the public sets. `fresh data statistics` computes them."""

import json
from dataclasses import dataclass
from pathlib import Path

from fresh.paths import assets_dir

BINS = 32


@dataclass(frozen=True)
class Statistics:
    pixels: dict[str, list[list[float]]]  # By class, (3, BINS): the shares of red, green and blue values.
    twins: list[tuple[str, str, float]]  # A test photo, its nearest training photo, and their likeness.
    twin_share: float  # Of test photos that have a near-twin there.
    copying_accuracy: float  # Of giving each test photo the class of its nearest training photo.


def statistics_path(photo_set: str) -> Path:
    return assets_dir() / "data" / f"{photo_set}.json"


def load_statistics(photo_set: str) -> Statistics:
    return Statistics(**json.loads(statistics_path(photo_set).read_bytes()))
