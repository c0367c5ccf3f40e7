"""Computes what the Models page shows about a public set."""

import json
from collections import defaultdict
from dataclasses import asdict

import numpy as np

from fresh.data.lookalikes import TWIN_LIKENESS
from fresh.data.sets import local_photos
from fresh.data.statistics import BINS, Statistics, statistics_path
from fresh.photos.intake import open_photo
from fresh.training.tokens import set_embeddings

SHOWN_TWINS = 12


def save_statistics(photo_set: str) -> None:
    training, test = (local_photos(photo_set, split) for split in ("train", "test"))
    counts: dict[str, np.ndarray] = defaultdict(lambda: np.zeros((3, BINS)))
    for entry in training:
        values = open_photo(entry.path).pixels[::4, ::4].reshape(-1, 3) // (256 // BINS)
        counts[entry.label] += [np.bincount(channel, minlength=BINS) for channel in values.T]
    known, unseen = (set_embeddings(photo_set, split) for split in ("train", "test"))
    likeness, nearest = (unseen @ known.T).max(axis=1), (unseen @ known.T).argmax(axis=1)
    shown = np.argsort(-likeness)[:: len(test) // SHOWN_TWINS][:SHOWN_TWINS]
    statistics = Statistics(
        pixels={label: (each / each[0].sum()).round(4).tolist() for label, each in counts.items()},
        twins=[
            (test[row].file, training[nearest[row]].file, round(float(likeness[row]), 3)) for row in shown
        ],
        twin_share=round(float(np.mean(likeness > TWIN_LIKENESS)), 4),
        copying_accuracy=round(
            float(
                np.mean([one.label == training[row].label for one, row in zip(test, nearest, strict=True)])
            ),
            4,
        ),
    )
    statistics_path(photo_set).write_text(json.dumps(asdict(statistics)) + "\n", encoding="utf-8")
