"""Trains the produce finder. Its masks come from the code that drew each tray, or from the photo's middle."""

from functools import cache

import numpy as np
from sklearn.cluster import KMeans

from fresh.cards import Card
from fresh.data.sets import Entry, kind_of, local_photos
from fresh.finders.base import Detections
from fresh.finders.detector import GRID
from fresh.finders.produce import ProduceFinder
from fresh.photos.foreground import filtered
from fresh.photos.intake import open_photo
from fresh.photos.pixels import resize
from fresh.runtime.heads import unit
from fresh.runtime.inference import fast
from fresh.runtime.weights import Tensors
from fresh.subjects import MEAT, PRODUCE
from fresh.training.checkpoints import resumable_map
from fresh.training.detectors import fit_detectors, shipped_finder
from fresh.training.scenes import negative_photos
from fresh.training.tokens import set_embeddings, set_tokens, tokens_of
from fresh.training.trays import cut_outs, tray_view

FULL_TRAYS = 900
OTHER_TRAYS = 400  # Half are empty, and half hold something else.
PROTOTYPES = 500
UNLIKE_SHARE = 0.02  # Of the validation photos.
MIDDLE = np.pad(np.ones((GRID // 2, GRID // 2)), GRID // 4, constant_values=np.nan)


def train() -> Tensors:
    shop, others = local_photos(PRODUCE.photo_set, "train"), negative_photos()
    others += [entry.path for entry in local_photos(MEAT.photo_set, "train")[::9]]

    def tray(number: int) -> tuple[np.ndarray, np.ndarray]:
        rng = np.random.default_rng([3, number])
        entry, other = shop[rng.integers(len(shop))], others[rng.integers(len(others))]
        full = number < FULL_TRAYS
        source = open_photo(entry.path if full else other).pixels
        things = cut_outs(rng, source, np.nan_to_num(MIDDLE) + 0.6, kind_of(entry.file))
        pixels, mask = tray_view(rng, things if full or number % 2 else [])
        return tokens_of(pixels), full * resize(mask, GRID, GRID)

    pictures = [(tokens, MIDDLE) for tokens in set_tokens(PRODUCE.photo_set, "train")]
    pictures += resumable_map("produce-trays", tray, range(FULL_TRAYS + OTHER_TRAYS))
    no_produce = resumable_map("produce-others", lambda path: tokens_of(open_photo(path).pixels), others)
    pictures += [(tokens, np.zeros((GRID, GRID))) for tokens in no_produce]
    tokens, shares = zip(*pictures, strict=True)
    weights = fit_detectors(tokens, shares, [bool(np.nansum(share)) for share in shares])

    known, unseen = (set_embeddings(PRODUCE.photo_set, split) for split in ("train", "val"))
    scenes = unit(KMeans(PROTOTYPES, random_state=0).fit(known).cluster_centers_)
    likeness = np.quantile((unseen @ scenes.T).max(axis=1), [UNLIKE_SHARE])
    return weights | {"scenes": scenes, "scene_likeness": likeness}


@cache
def shop_detections(split: str) -> list[tuple[Entry, Detections]]:
    finder = ProduceFinder(shipped_finder(PRODUCE), fast)
    pairs = zip(local_photos(PRODUCE.photo_set, split), set_tokens(PRODUCE.photo_set, split), strict=True)
    return [
        (entry, finder.detect(open_photo(entry.path).pixels, tokens.astype(np.float32)))
        for entry, tokens in pairs
    ]


def pictures_of(split: str, filter_name: str) -> list[np.ndarray]:
    return [
        filtered(open_photo(entry.path).pixels, seen.food_mask, filter_name)[0]
        for entry, seen in shop_detections(split)
    ]


def labels_of(card: Card, split: str) -> np.ndarray:
    return np.array([card.classes.index(entry.label) for entry in local_photos(PRODUCE.photo_set, split)])
