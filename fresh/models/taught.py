"""A model that a user taught: a base model, a correction of its scores, and the photos that it now knows."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.special import log_expit

from fresh.explain.game import Game
from fresh.grades import SPOILED
from fresh.models.base import Correction, Model, Piece, Reading, Traits, uncorrected
from fresh.models.catalogue import Card
from fresh.models.embedding import Embedding
from fresh.models.familiarity import CROWDED, UNEVEN, look_doubt
from fresh.models.gate import SCENE_ENCODER
from fresh.models.head import Tensors, load_weights
from fresh.models.loading import family_of
from fresh.models.margins import softmax_log_odds
from fresh.models.runtime import Runtime
from fresh.photos.intake import Photo
from fresh.photos.pieces import close_up, map_shape
from fresh.photos.pixels import EVERYTHING

FROZEN_BACKBONE = SCENE_ENCODER.backbone
NEW_CLASS_SCORE = -4.0  # Where a class that the base model lacks starts, as a log-probability.
OTHER_SUBJECT_LIKENESS = 0.3
SAME_KIND_LIKENESS = 0.72
SPOILED_PIECES = 3
CAUGHT_SHARE = 0.98
UNLIKE = "This is unlike the photos that the model was taught."
UNPROVEN = (
    f"Nothing like this goes on sale until spoiled examples of it, from {SPOILED_PIECES} separate pieces, "
    "have been taught and are caught in validation."
)


class FrozenBackbone(Model):
    """The base of a new model. It knows no class and no photo."""

    def read(self, photo: Photo) -> Reading:
        embedding = Embedding(photo.pixels, self.card.backbone, self.runtime)
        frame = np.ones(map_shape(photo.pixels), bool)
        traits = Traits(embedding.features, embedding.scene, close_up(photo.pixels, frame).looks)

        def game(correct: Correction = uncorrected) -> Game:
            return embedding.game(lambda rows: correct(rows[:, :0], rows), frame.shape, EVERYTHING)

        return Reading(
            [Piece(frame, np.zeros(0), "refused", UNLIKE, game, traits=traits)], frame, embedding.scene
        )


def corrected_scores(weight: np.ndarray, log_odds: np.ndarray, features: np.ndarray) -> np.ndarray:
    """(n, classes). The base model's classes come first, and keep its log-probabilities as their start."""
    new_classes = (0, 0), (0, weight.shape[1] - log_odds.shape[1])
    return np.pad(log_expit(log_odds), new_classes, constant_values=NEW_CLASS_SCORE) + features @ weight


class TaughtModel(Model):
    def __init__(self, card: Card, runtime: Runtime, held_out_fold: int | None = None) -> None:
        super().__init__(card, runtime)
        # The file carries its base's own head, so a later release of that base changes nothing here.
        self.base = family_of(card.recipe["base_family"])(card, runtime)
        self.lesson, self.examples = (load_weights(self.path, prefix) for prefix in ("lesson", "examples"))

    def read(self, photo: Photo) -> Reading:
        reading = self.base.read(photo)
        pieces = [self._taught(piece) for piece in reading.pieces]
        if any(piece.status != "refused" for piece in pieces):  # Then no piece may go unanswered.
            pieces = [
                replace(p, status="unfamiliar", doubt=UNLIKE) if p.status == "refused" else p for p in pieces
            ]
        return replace(reading, pieces=pieces)

    def _correct(self, log_odds: np.ndarray, features: np.ndarray) -> np.ndarray:
        scores = corrected_scores(self.lesson["weight"], log_odds, features)
        return softmax_log_odds(scores * self.lesson["sharpness"])

    def _taught(self, piece: Piece) -> Piece:
        assert piece.traits
        likeness = self.examples["embeddings"] @ piece.traits.embedding
        taught = replace(
            piece,
            log_odds=self._correct(piece.log_odds[None], piece.traits.features[None])[0],
            make_game=partial(piece.make_game, self._correct),
            least_shown=self.lesson["least_shown"].item(),
        )
        same_kind = likeness >= SAME_KIND_LIKENESS
        unproven = self.card.graded and not spoiled_is_known(self.card, self.examples, same_kind)
        if piece.status == "ok":
            # What the base model already judges may only get stricter without proof.
            more_lenient = unproven and taught.log_odds[SPOILED] < piece.log_odds[SPOILED]
            return piece if more_lenient else taught
        if likeness.max() < self.lesson["likeness"] or piece.doubt in (CROWDED, UNEVEN):
            related = isinstance(self.base, FrozenBackbone) and likeness.max() > OTHER_SUBJECT_LIKENESS
            return replace(taught, status="unfamiliar") if related else taught
        if len(piece.traits.looks) and (doubt := look_doubt(piece.traits.looks, self.lesson["looks"])):
            return replace(taught, status="unfamiliar", doubt=doubt)
        return replace(taught, status="ok", doubt="", hold=UNPROVEN if unproven else "")


def spoiled_is_known(card: Card, examples: Tensors, among: np.ndarray | bool = True) -> bool:
    """Whether enough separate spoiled pieces were taught, of the examples that `among` marks, and caught."""
    spoiled = among & (card.grade_matrix[examples["labels"].astype(int), SPOILED] > 0)
    pieces = np.unique(examples["groups"][spoiled])
    return len(pieces) >= SPOILED_PIECES and examples["caught"][spoiled].mean() >= CAUGHT_SHARE
