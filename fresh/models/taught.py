"""A model that a user taught: a base model, a correction of its scores, and the photos that it now knows."""

from dataclasses import replace

import numpy as np
from scipy.special import log_expit

from fresh.costs.proof import CONDITION, is_proven
from fresh.finders.base import Detections
from fresh.finders.familiarity import CROWDED, look_doubt
from fresh.grades import SPOILED
from fresh.models.base import Correction, Model, Piece
from fresh.models.frozen import NOT_TAUGHT, FrozenBackbone
from fresh.models.logits import binary_logits, softmax_log_odds, to_log_odds
from fresh.models.regions import UNEVEN
from fresh.photos.intake import Photo
from fresh.runtime.heads import INVERSE_TEMPERATURE
from fresh.runtime.weights import load_weights

ADAPTATION = "lesson"  # Its prefix in stored files.
NEW_CLASS_SCORE = -4.0  # Where a class that the base model lacks starts, as a log-probability.
OTHER_SUBJECT_LIKENESS = 0.3
UNPROVEN = f"Nothing like this goes on sale {CONDITION}."


def corrected_scores(weight: np.ndarray, log_odds: np.ndarray, features: np.ndarray) -> np.ndarray:
    """(n, classes). The base model's classes come first, and keep its log-probabilities as their start."""
    new_classes = (0, 0), (0, weight.shape[1] - log_odds.shape[1])
    return np.pad(log_expit(log_odds), new_classes, constant_values=NEW_CLASS_SCORE) + features @ weight


def stricter(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Of two (n, 3) log-odds, the worse answer to each question: spoiled, and if not, half-fresh."""
    return to_log_odds(np.maximum(binary_logits(log_expit(one)), binary_logits(log_expit(other))))


class TaughtModel(Model):
    def __init__(self, base: Model) -> None:
        super().__init__(base.card, base.finder, base.runtime)
        self.base = base
        self.adaptation, self.examples = (load_weights(self.path, part) for part in (ADAPTATION, "examples"))

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        pieces = [self._taught(piece) for piece in self.base.classify(photo, found)]
        if all(piece.status == "refused" for piece in pieces):
            return pieces
        # No piece may go unanswered beside one that is graded.
        return [
            replace(p, status="unfamiliar", doubt=NOT_TAUGHT) if p.status == "refused" else p for p in pieces
        ]

    def _correct(self, log_odds: np.ndarray, features: np.ndarray) -> np.ndarray:
        scores = corrected_scores(self.adaptation["weight"], log_odds, features)
        return softmax_log_odds(scores * self.adaptation[INVERSE_TEMPERATURE])

    def _corrected(self, piece: Piece, correct: Correction) -> Piece:
        return replace(piece.corrected(correct), least_shown=self.adaptation["least_shown"].item())

    def _taught(self, piece: Piece) -> Piece:
        assert piece.traits
        piece = replace(piece, likeness=float(np.max(self.examples["embeddings"] @ piece.traits.embedding)))
        assert piece.traits
        taught = self._corrected(piece, self._correct)
        unproven = (
            self.card.graded and not is_proven(self.card, self.examples, piece.traits.embedding[None])[0]
        )
        if piece.status == "ok":
            # What the base model already judges may only get stricter without proof.
            if unproven and taught.log_odds[SPOILED] < piece.log_odds[SPOILED]:
                return self._corrected(piece, lambda *row: stricter(row[0], self._correct(*row)))
            return replace(
                taught, vouched=not unproven and piece.likeness >= self.adaptation["likeness"].item()
            )
        if piece.likeness < self.adaptation["likeness"] or piece.doubt in (CROWDED, UNEVEN):
            related = isinstance(self.base, FrozenBackbone) and piece.likeness > OTHER_SUBJECT_LIKENESS
            return replace(taught, status="unfamiliar") if related else taught
        if len(piece.traits.looks) and (doubt := look_doubt(piece.traits.looks, self.adaptation["looks"])):
            return replace(taught, status="unfamiliar", doubt=doubt)
        return replace(taught, status="ok", doubt="", hold=UNPROVEN if unproven else "", vouched=not unproven)
