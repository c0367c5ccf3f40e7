"""The region family: each superpixel of the meat is judged alone, and the judgements are pooled."""

import numpy as np
from scipy.special import expit

from fresh.costs.live import MAX_SPOILED_ON_SALE
from fresh.explain.game import Game
from fresh.grades import GRADES, SPOILED
from fresh.models.base import Correction, Piece, Traits
from fresh.models.familiarity import MOST_PIECES, UNEVEN
from fresh.models.finder import Survey
from fresh.models.gate import SCENE_ENCODER
from fresh.models.head import Tensors, run_head
from fresh.models.margins import calibrated, to_log_odds, to_margins
from fresh.models.meat import MeatModel, outcome
from fresh.models.runtime import Encoder, Runtime
from fresh.models.whole import placed_labels
from fresh.photos.intake import Photo
from fresh.photos.pieces import CloseUp
from fresh.photos.regions import region_means, superpixels, tiles, to_lab

REGION_ENCODER = Encoder(SCENE_ENCODER.backbone, 70, "blocks", blocks=(1, 3, 5, 7))
REGIONS = 20
# How far pooling leans from the mean towards the worst region, for spoilage and for a grey or green patch.
SPOILED_PULL, PATCH_PULL = 0.25, 1.0
UNEVEN_PULL, UNEVEN_CONTRAST = 0.5, 0.3  # These caught the most small spoiled parts, out of fold.
PRIOR_PULL = 0.2  # How fast the answer fades to the class prior as meat is hidden.
MASKS = 2048


class RegionModel(MeatModel):
    def grade(self, photo: Photo, found: Survey) -> list[Piece]:
        return [self._piece(found, number) for number in range(min(len(found.pieces), MOST_PIECES))]

    def _piece(self, found: Survey, number: int) -> Piece:
        piece = found.pieces[number]
        labels, features, areas = describe_regions(piece, self.runtime)
        margins, scaled = region_margins(self.weights, features), against_usual(self.weights, features)

        def game(correct: Correction | None = None) -> Game:
            def play(masks: np.ndarray) -> np.ndarray:
                log_odds = pooled_log_odds(self.weights, margins, areas, masks)
                return correct(log_odds, (masks * areas).astype(np.float32) @ scaled) if correct else log_odds

            return Game(
                placed_labels(labels, piece.outline.shape, piece.box), play, budget=MASKS, batch=MASKS
            )

        traits = Traits(areas.astype(np.float32) @ scaled, found.piece_embeddings[number], piece.looks)
        strange = strangeness(self.weights, traits.features) > self.weights["strangest"]
        doubt = self.familiarity.piece_doubt(found, number) or (
            self.familiarity.why_unlike(piece.looks) if strange else ""
        )
        log_odds = pooled_log_odds(self.weights, margins, areas, np.ones((1, len(areas)), bool))[0]
        sound = expit(log_odds[SPOILED]) <= MAX_SPOILED_ON_SALE
        if sound and unevenness(margins, areas) > self.weights["most_uneven"]:
            doubt = doubt or UNEVEN
        return Piece(piece.outline, log_odds, *outcome(found, doubt), game, traits=traits)


def cut_regions(piece: CloseUp) -> np.ndarray:
    return superpixels(piece.pixels, REGIONS, piece.mask)


def describe_regions(piece: CloseUp, runtime: Runtime) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The label map over the close-up, (n, width) features, and (n,) shares of the area."""
    labels = cut_regions(piece)
    texture = runtime(REGION_ENCODER)(tiles(piece.pixels, labels, REGION_ENCODER.side))
    lab = to_lab(piece.pixels)
    mean, square = np.split(region_means(np.dstack([lab, lab**2]), labels), 2, axis=1)
    features = np.column_stack([texture, mean, np.sqrt((square - mean**2).clip(0))]).astype(np.float32)
    areas = np.bincount(labels[labels >= 0])
    return labels, features, areas / areas.sum()


def region_margins(head: Tensors, features: np.ndarray) -> np.ndarray:
    """(n, 3): the two questions of a grade, and whether the region is a grey or green patch."""
    grades, patch = np.split(run_head(head, features), [len(GRADES)], axis=1)
    return np.column_stack([to_margins(grades), patch[:, 0] - np.logaddexp.reduce(grades, axis=1)])


def pool(margins: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(n, 3) margins and (m, n) weights to (m, 3). Ageing is averaged, but a bad patch is not."""
    shares = weights / weights.sum(axis=1, keepdims=True)
    spoiled, half_fresh, patch = margins.T
    return np.column_stack(
        [_leaning(spoiled, shares, SPOILED_PULL), shares @ half_fresh, _leaning(patch, shares, PATCH_PULL)]
    )


def unevenness(margins: np.ndarray, areas: np.ndarray) -> float:
    """How spoiled the worst regions look, beside the rest. It catches a part too small to sway the pool."""
    spoiled = margins[:, 0]
    return float(_leaning(spoiled, areas, UNEVEN_PULL) - UNEVEN_CONTRAST * areas @ spoiled)


def _leaning(values: np.ndarray, shares: np.ndarray, pull: float) -> np.ndarray:
    return np.log(shares @ np.exp(pull * values.clip(-300, 300))) / pull


def pooled_log_odds(head: Tensors, margins: np.ndarray, areas: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """(m, 3) for (m, n) masks. A piece with a grey or green patch is spoiled."""
    shown = (masks * areas).sum(axis=1, keepdims=True)
    pooled = pool(margins, np.where(shown > 0, masks * areas, areas))
    spoiled, half_fresh, patch = calibrated(pooled, head["calibration"]).T
    answer = np.column_stack([np.logaddexp(spoiled, patch), half_fresh])
    trust = shown * (1 + PRIOR_PULL) / (shown + PRIOR_PULL)
    return to_log_odds(trust * answer + (1 - trust) * head["prior"])


def against_usual(head: Tensors, features: np.ndarray) -> np.ndarray:
    """Features as steps away from the usual piece, scaled to a length of about one."""
    return (features - head["usual.centre"]) / head["usual.spread"]


def strangeness(head: Tensors, scaled: np.ndarray) -> np.ndarray:
    """How much of a piece's texture the main ways in which training pieces differ cannot account for."""
    return np.linalg.norm(scaled - scaled @ head["usual.ways"].T @ head["usual.ways"], axis=-1)
