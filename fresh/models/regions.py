"""The region family: each superpixel of the meat is judged alone, and the judgements are pooled."""

import numpy as np
from scipy.special import expit

from fresh.explain.game import Game
from fresh.finders.base import Detection, Detections
from fresh.finders.detector import SCENE_ENCODER
from fresh.finders.familiarity import MOST_PIECES, why_unlike
from fresh.grades import GRADES, SPOILED
from fresh.models.bad_patch import bad_patch, worst_part
from fresh.models.base import Correction, Model, Piece, Traits
from fresh.models.logits import binary_logits, calibrated, to_log_odds
from fresh.models.pooling import pool, unevenness
from fresh.models.whole import placed_labels
from fresh.photos.intake import Photo
from fresh.photos.pieces import CloseUp, close_up, cut_out, split_pieces
from fresh.photos.pixels import resize_labels
from fresh.photos.regions import region_means, superpixels, tiles, to_lab
from fresh.photos.shapes import hull, sections
from fresh.runtime.heads import run_head
from fresh.runtime.inference import Encoder, Runtime
from fresh.runtime.weights import Tensors

REGION_ENCODER = Encoder(SCENE_ENCODER.backbone, 70, "blocks", blocks=(1, 3, 5, 7))
REGIONS = 20
PRIOR_PULL = 0.2  # How fast the answer fades to the class prior as meat is hidden.
MASKS = 2048
SECOND_LOOK = -2.5, 3.0  # How far unevenness may be from its limit. Chosen out of fold.
UNEVEN = "One part looks spoiled, although the rest does not."


class RegionModel(Model):
    teachable = grades_items = True

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        return [self._piece(photo, found, item) for item in found.items[:MOST_PIECES]]

    def _piece(self, photo: Photo, found: Detections, item: Detection) -> Piece:
        piece = item.close_up
        assert piece
        labels, features, areas = describe_regions(piece, self.runtime)
        logits, scaled = region_logits(self.weights, features), against_usual(self.weights, features)

        def game(correct: Correction | None = None) -> Game:
            def play(masks: np.ndarray) -> np.ndarray:
                log_odds = pooled_log_odds(self.weights, logits, areas, masks)
                return correct(log_odds, (masks * areas).astype(np.float32) @ scaled) if correct else log_odds

            return Game(
                placed_labels(labels, piece.outline.shape, piece.box), play, budget=MASKS, batch=MASKS
            )

        traits = Traits(areas.astype(np.float32) @ scaled, item.embedding, piece.looks)
        strange = strangeness(self.weights, traits.features) > self.weights["strangest"]
        doubt = item.doubt or (why_unlike(item) if strange else "")
        log_odds = pooled_log_odds(self.weights, logits, areas, np.ones((1, len(areas)), bool))[0]
        sound = expit(log_odds[SPOILED]) <= self.card.about.max_spoiled_on_sale
        patch = None
        if not doubt and (not sound or self._has_spoiled_part(photo, piece, labels, logits, areas)):
            doubt, patch = UNEVEN if sound else "", self._bad_patch(piece, labels, logits)
        elif not doubt and found.found and (section := self._spoiled_section(photo, piece)):
            doubt, patch = UNEVEN, self._bad_patch(*section)
        return Piece(
            piece.outline, log_odds, *self.status(found, doubt), game, bad_patch=patch, traits=traits
        )

    def _bad_patch(self, piece: CloseUp, labels: np.ndarray, logits: np.ndarray) -> np.ndarray | None:
        spoiled, _, patched = calibrated(logits, self.weights["calibration"]).T
        return bad_patch(piece, labels, np.maximum(spoiled, patched))

    def _spoiled_section(self, photo: Photo, piece: CloseUp) -> tuple[CloseUp, np.ndarray, np.ndarray] | None:
        """On a long piece, a region is as wide as a bad strip. So each length is found and judged anew."""
        for section in map(hull, sections(piece.outline)):
            pixels, box = cut_out(photo.pixels, section)
            meat = self.finder.find(Photo(photo.name, f"{photo.checksum}{box}", pixels)).food_mask
            section[box] &= resize_labels(meat, section[box].shape)
            if not split_pieces(section):
                continue
            closer = close_up(photo.pixels, section)
            labels, features, areas = describe_regions(closer, self.runtime)
            if (
                unevenness(logits := region_logits(self.weights, features), areas)
                > self.weights["most_uneven"]
            ):
                return closer, labels, logits
        return None

    def _has_spoiled_part(
        self, photo: Photo, piece: CloseUp, labels: np.ndarray, logits: np.ndarray, areas: np.ndarray
    ) -> bool:
        """Too small a part to sway the pool. In doubt, it gets a second look: alone, and from close by."""
        excess = unevenness(logits, areas) - self.weights["most_uneven"].item()
        if not SECOND_LOOK[0] < excess < SECOND_LOOK[1]:
            return excess > 0
        if not (part := worst_part(piece, labels, logits[:, 0])).any():
            return excess > 0
        _, features, shares = describe_regions(close_up(photo.pixels, part), self.runtime)
        alone = pooled_log_odds(self.weights, region_logits(self.weights, features), shares, shares[None] > 0)
        return excess + alone[0, SPOILED] > 0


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


def region_logits(head: Tensors, features: np.ndarray) -> np.ndarray:
    """(n, 3): the two questions of a grade, and whether the region is a grey or green patch."""
    grades, patch = np.split(run_head(head, features), [len(GRADES)], axis=1)
    return np.column_stack([binary_logits(grades), patch[:, 0] - np.logaddexp.reduce(grades, axis=1)])


def pooled_log_odds(head: Tensors, logits: np.ndarray, areas: np.ndarray, masks: np.ndarray) -> np.ndarray:
    """(m, 3) for (m, n) masks. A piece with a grey or green patch is spoiled."""
    shown = (masks * areas).sum(axis=1, keepdims=True)
    pooled = pool(logits, np.where(shown > 0, masks * areas, areas))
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
