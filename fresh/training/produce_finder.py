"""Trains the produce finder. Its masks come from the code that drew each tray, or from the photo's middle."""

from functools import cache

import numpy as np
from sklearn.cluster import KMeans

from fresh.data.sets import Entry, kind_of, local_photos
from fresh.models.catalogue import Card
from fresh.models.gate import GRID, unit
from fresh.models.head import Tensors
from fresh.models.produce import Sighting, sight
from fresh.models.runtime import fast
from fresh.photos.foreground import filtered
from fresh.photos.intake import open_photo
from fresh.photos.pixels import resize
from fresh.training.checkpoints import resumable_map
from fresh.training.gates import fit_gates
from fresh.training.scenes import negative_photos
from fresh.training.tokens import set_embeddings, set_tokens, tokens_of
from fresh.training.trays import cut_outs, tray_view

FULL_TRAYS = 900
OTHER_TRAYS = 400  # Half are empty, and half hold something else.
PROTOTYPES = 500
UNLIKE_SHARE = 0.02  # Of the validation photos.
MIDDLE = np.pad(np.ones((GRID // 2, GRID // 2)), GRID // 4, constant_values=np.nan)


def train() -> Tensors:
    shop, others = local_photos("produce", "train"), negative_photos()
    others += [entry.path for entry in local_photos("meat", "train")[::9]]

    def tray(number: int) -> tuple[np.ndarray, np.ndarray]:
        rng = np.random.default_rng([3, number])
        entry, other = shop[rng.integers(len(shop))], others[rng.integers(len(others))]
        full = number < FULL_TRAYS
        source = open_photo(entry.path if full else other).pixels
        things = cut_outs(rng, source, np.nan_to_num(MIDDLE) + 0.6, kind_of(entry.file))
        pixels, mask = tray_view(rng, things if full or number % 2 else [])
        return tokens_of(pixels), full * resize(mask, GRID, GRID)

    pictures = [(tokens, MIDDLE) for tokens in set_tokens("produce", "train")]
    pictures += resumable_map("produce-trays", tray, range(FULL_TRAYS + OTHER_TRAYS))
    no_produce = resumable_map("produce-others", lambda path: tokens_of(open_photo(path).pixels), others)
    pictures += [(tokens, np.zeros((GRID, GRID))) for tokens in no_produce]
    tokens, shares = zip(*pictures, strict=True)
    weights = fit_gates(tokens, shares, [bool(np.nansum(share)) for share in shares])

    known, unseen = (set_embeddings("produce", split) for split in ("train", "val"))
    scenes = unit(KMeans(PROTOTYPES, random_state=0).fit(known).cluster_centers_)
    likeness = np.quantile((unseen @ scenes.T).max(axis=1), [UNLIKE_SHARE])
    return weights | {"scenes": scenes, "scene_likeness": likeness}


@cache
def sightings(split: str) -> list[tuple[Entry, Sighting]]:
    pairs = zip(local_photos("produce", split), set_tokens("produce", split), strict=True)
    return [
        (entry, sight(open_photo(entry.path).pixels, tokens.astype(np.float32), fast))
        for entry, tokens in pairs
    ]


def pictures_of(split: str, filter_name: str) -> list[np.ndarray]:
    return [
        filtered(open_photo(entry.path).pixels, seen.foreground, filter_name)[0]
        for entry, seen in sightings(split)
    ]


def labels_of(card: Card, split: str) -> np.ndarray:
    return np.array([card.classes.index(entry.label) for entry in local_photos("produce", split)])
