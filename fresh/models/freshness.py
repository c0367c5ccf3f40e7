"""The freshness of fruit and vegetables, from the embedding that named them."""

from functools import cached_property

import numpy as np
from scipy.special import logsumexp

from fresh.explain.game import Game
from fresh.finders.base import Detections
from fresh.finders.scene import photo_patches
from fresh.models.base import Correction, Model, Piece, Traits, uncorrected
from fresh.models.logits import calibrated, ordinal_log_odds
from fresh.models.patch_game import patch_game
from fresh.photos.intake import Photo
from fresh.photos.pixels import EVERYTHING
from fresh.runtime.heads import run_head
from fresh.runtime.siglip import LOGIT_SCALE
from fresh.runtime.weights import Tensors, fold_name, load_weights

PROMPTS = f"{fold_name(None)}.prompts"  # Every fold shares them, and a taught model inherits them.


class FreshnessModel(Model):
    teachable = True

    @cached_property
    def prompts(self) -> Tensors:
        return load_weights(self.path, PROMPTS)

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        patches = photo_patches(photo, self.runtime)

        def game(correct: Correction = uncorrected) -> Game:
            def score(shown: np.ndarray) -> np.ndarray:
                embeddings = patches.pooled(shown)
                return correct(self._log_odds(embeddings), embeddings)

            return patch_game(photo.pixels, [(patches, EVERYTHING)], score)

        traits = Traits(patches.embedding, found.scene_embedding, np.zeros(0))
        log_odds = self._log_odds(patches.embedding[None])[0]
        return [Piece(found.food_mask, log_odds, *self.status(found, found.scene_doubt), game, traits=traits)]

    def _log_odds(self, embeddings: np.ndarray) -> np.ndarray:
        return grade_log_odds(self.weights, with_prompts(embeddings, self.prompts))


def with_prompts(embeddings: np.ndarray, prompts: Tensors) -> np.ndarray:
    """(n, width + 1): each embedding, and the log-odds that it shows a rotten food and not a sound one."""
    rotten, sound = (logsumexp(LOGIT_SCALE * embeddings @ prompts[key].T, 1) for key in ("rotten", "sound"))
    return np.column_stack([embeddings, rotten - sound])


def grade_log_odds(head: Tensors, features: np.ndarray) -> np.ndarray:
    """The head gives one score of decay, which is calibrated into the three grades."""
    return ordinal_log_odds(calibrated(run_head(head, features).astype(float), head["calibration"]))
