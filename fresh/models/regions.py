"""The region family: each superpixel of the meat is judged alone, and the judgements are pooled."""

from functools import partial

import numpy as np

from fresh.explain.game import Game
from fresh.models.base import Piece
from fresh.models.familiarity import MOST_PIECES
from fresh.models.finder import SCENE_ENCODER, Survey
from fresh.models.head import run_head
from fresh.models.margins import calibrated, to_log_odds, to_margins
from fresh.models.meat import MeatModel, outcome
from fresh.models.runtime import Encoder, Runtime
from fresh.models.whole import placed_labels
from fresh.photos.intake import Photo
from fresh.photos.pieces import CloseUp
from fresh.photos.regions import region_means, superpixels, tiles, to_lab

REGION_ENCODER = Encoder(SCENE_ENCODER.backbone, 70, "blocks", blocks=(1, 3, 5, 7))
REGIONS = 20
WORST_PATCH_PULL = 0.5  # 0 would average the regions' spoiled margins; more leans towards the worst.
PRIOR_PULL = 0.2  # How fast the answer fades to the class prior as meat is hidden.
MASKS = 2048


class RegionModel(MeatModel):
    def grade(self, photo: Photo, found: Survey) -> list[Piece]:
        count = min(len(found.pieces), MOST_PIECES) if found.has_raw_meat else 1
        return [self._piece(found, number) for number in range(count)]

    def _piece(self, found: Survey, number: int) -> Piece:
        piece = found.pieces[number]
        labels, features, areas = describe_regions(piece, self.runtime)
        play = partial(self._play, to_margins(run_head(self.weights, features)), areas)
        log_odds = play(np.ones((1, len(areas)), bool))[0]
        status, doubt = outcome(found, self.familiarity.piece_doubt(found, number))
        game = partial(_game, piece, labels, play)
        return Piece(piece.outline, log_odds, status, doubt, game)

    def _play(self, margins: np.ndarray, areas: np.ndarray, masks: np.ndarray) -> np.ndarray:
        weights = masks * areas
        shown = weights.sum(axis=1, keepdims=True)
        trust = shown * (1 + PRIOR_PULL) / (shown + PRIOR_PULL)
        pooled = calibrated(pool(margins, np.where(shown > 0, weights, areas)), self.weights["calibration"])
        return to_log_odds(trust * pooled + (1 - trust) * self.weights["prior"])


def describe_regions(piece: CloseUp, runtime: Runtime) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The label map over the close-up, (n, width) features, and (n,) shares of the area."""
    labels = superpixels(piece.pixels, REGIONS, piece.mask)
    texture = runtime(REGION_ENCODER)(tiles(piece.pixels, labels, REGION_ENCODER.side))
    lab = to_lab(piece.pixels)
    mean, square = np.split(region_means(np.dstack([lab, lab**2]), labels), 2, axis=1)
    features = np.column_stack([texture, mean, np.sqrt((square - mean**2).clip(0))]).astype(np.float32)
    areas = np.bincount(labels[labels >= 0])
    return labels, features, areas / areas.sum()


def pool(margins: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(n, 2) margins and (m, n) weights to (m, 2). Ageing is averaged, but a spoiled patch is not."""
    shares = weights / weights.sum(axis=1, keepdims=True)
    spoiled = np.log(shares @ np.exp(WORST_PATCH_PULL * margins[:, 0])) / WORST_PATCH_PULL
    return np.column_stack([spoiled, shares @ margins[:, 1]])


def _game(piece: CloseUp, labels: np.ndarray, play: partial[np.ndarray]) -> Game:
    return Game(placed_labels(labels, piece.outline.shape, piece.box), play, budget=MASKS, batch=MASKS)
