"""The pictures that the meat finder and the meat model learn from, with their patch tokens.

The set has no masks, so the meat in each training photo is model-labelled: tokens are clustered, those
that keep to the edge of the frame are taken for tray and table, and a linear probe labels every token.
"""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.cluster import MiniBatchKMeans
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize

from fresh.data.sets import Entry, local_photos
from fresh.finders.base import Detections
from fresh.finders.detector import GRID
from fresh.finders.meat import detect_meat
from fresh.photos.files import photo_files
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pieces import CloseUp
from fresh.photos.pixels import resize, to_jpeg
from fresh.runtime.weights import Tensors
from fresh.subjects import MEAT, PRODUCE
from fresh.training.augmentation import View, empty_view, store_view
from fresh.training.checkpoints import resumable_map
from fresh.training.tokens import set_tokens, tokens_of

TAINTED_SHARE = 0.12
EMPTY_VIEWS = 500
# A quarter of the frame is central, so that is the share of an evenly spread cluster.
MOST_CENTRAL_GROUND = 0.07
LEAST_CENTRAL_MEAT = 0.13


@dataclass(frozen=True, eq=False)
class Scene:
    source: Entry | None  # None when there is no meat in it.
    augmented: bool
    jpeg: bytes
    tokens: np.ndarray  # (1 + GRID², width) float16
    meat: np.ndarray  # (GRID, GRID): the share of each patch that is meat
    taint: np.ndarray  # (4 GRID, 4 GRID): where a grey or green patch was painted

    def detect(self, finder: Tensors) -> Detections:
        """What a finder with these weights sees in it, the largest piece first."""
        found = detect_meat(read_photo(self.jpeg).pixels, self.tokens.astype(np.float32), finder)
        return replace(found, items=sorted(found.items, key=lambda item: -item.mask.sum()))

    def largest_piece(self, finder: Tensors) -> CloseUp:
        piece = self.detect(finder).items[0].close_up
        assert piece
        return piece


@cache
def meat_scenes(views_a_photo: int) -> list[Scene]:
    """Each training photo as it is, and then its store views."""
    photos = local_photos(MEAT.photo_set, "train")
    tokens = set_tokens(MEAT.photo_set, "train")
    masks = _label_meat(np.stack(tokens)[:, 1:])
    untainted = np.zeros((4 * GRID, 4 * GRID), np.float32)
    plain = [
        Scene(entry, False, entry.path.read_bytes(), photo_tokens, mask, untainted)
        for entry, photo_tokens, mask in zip(photos, tokens, masks, strict=True)
    ]
    backdrops = _backdrops()

    def view(number: int) -> Scene:
        rng = np.random.default_rng([1, number])
        entry, mask = photos[number % len(photos)], masks[number % len(photos)]
        tainted = rng.uniform() < TAINTED_SHARE
        return _scene(entry, store_view(rng, open_photo(entry.path).pixels, mask, backdrops, tainted), True)

    return plain + resumable_map("store-views", view, range(views_a_photo * len(photos)))


@cache
def meatless_scenes() -> list[Scene]:
    backdrops = _backdrops()

    def scene(number: int) -> Scene:
        if number >= len(backdrops):
            return _scene(None, empty_view(np.random.default_rng([2, number]), backdrops), True)
        nothing = np.zeros((GRID, GRID), np.float32)
        return _scene(None, View(backdrops[number], nothing, nothing), False)

    return resumable_map("meatless", scene, range(len(backdrops) + EMPTY_VIEWS))


def negative_photos() -> list[Path]:
    """Everyday things and cooked food: the public ones, and any that were put beside them."""
    return photo_files([local_photos("negatives")[0].path.parent])


@cache
def _backdrops() -> list[np.ndarray]:
    paths = [*negative_photos(), *(entry.path for entry in local_photos(PRODUCE.photo_set, "train")[::5])]
    return [open_photo(path).pixels for path in paths]


def _scene(source: Entry | None, view: View, augmented: bool) -> Scene:
    meat, taint = resize(view.meat, GRID, GRID), resize(view.taint, 4 * GRID, 4 * GRID)
    return Scene(source, augmented, to_jpeg(view.pixels, 95), tokens_of(view.pixels), meat, taint)


def _label_meat(patches: np.ndarray) -> np.ndarray:
    """(photos, GRID², width) tokens to (photos, GRID, GRID) chances of meat."""
    tokens = normalize(patches.reshape(-1, patches.shape[-1]).astype(np.float32))
    clusters = MiniBatchKMeans(32, batch_size=4096, random_state=0).fit(tokens[::9]).predict(tokens)
    central = np.tile(np.pad(np.ones((GRID // 2, GRID // 2)), GRID // 4).ravel(), len(patches))
    centrality = (np.bincount(clusters, central) / np.bincount(clusters))[clusters]
    clear = np.flatnonzero((centrality < MOST_CENTRAL_GROUND) | (centrality > LEAST_CENTRAL_MEAT))[::7]
    probe = LogisticRegression(max_iter=200).fit(tokens[clear], centrality[clear] > LEAST_CENTRAL_MEAT)
    return probe.predict_proba(tokens)[:, 1].reshape(-1, GRID, GRID).astype(np.float32)
