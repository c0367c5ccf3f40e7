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
from fresh.photos.crops import Crop
from fresh.photos.intake import Photo
from fresh.photos.pixels import EVERYTHING
from fresh.runtime.heads import run_head
from fresh.runtime.siglip import LOGIT_SCALE
from fresh.runtime.weights import Tensors, fold_name, load_weights

PROMPTS = f"{fold_name(None)}.prompts"  # Every fold shares them, and a taught model inherits them.
# Chosen on crates of training photos and on the shop's validation photos.
FOR_NUMBER, FOR_BLUR, SHARP_SIDE = 1.05, 12, 100


class FreshnessModel(Model):
    teachable = grades_items = True

    @cached_property
    def prompts(self) -> Tensors:
        return load_weights(self.path, PROMPTS)

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        patches = photo_patches(photo, self.runtime)
        vouched = self._vouched(photo) if isinstance(photo, Crop) else 0.0

        def game(correct: Correction = uncorrected) -> Game:
            def score(shown: np.ndarray) -> np.ndarray:
                embeddings = patches.pooled(shown)
                return correct(self._log_odds(embeddings, vouched), embeddings)

            return patch_game(photo.pixels, [(patches, EVERYTHING)], score, found.food_mask)

        traits = Traits(patches.embedding, found.scene_embedding, np.zeros(0))
        log_odds = self._log_odds(patches.embedding[None], vouched)[0]
        return [Piece(found.food_mask, log_odds, *self.status(found, found.scene_doubt), game, traits=traits)]

    def _log_odds(self, embeddings: np.ndarray, vouched: float = 0.0) -> np.ndarray:
        return grade_log_odds(self.weights, with_prompts(embeddings, self.prompts), vouched)

    def _vouched(self, crop: Crop) -> float:
        """How far the whole photo lowers one item's score of decay.

        Among many sound items one will look doubtful by chance, the more so when each has few pixels.
        No item is made better than the whole.
        """
        embeddings = np.stack([photo_patches(each, self.runtime).embedding for each in (crop, crop.whole)])
        own, whole = run_head(self.weights, with_prompts(embeddings, self.prompts))[:, 0]
        most = FOR_NUMBER * np.log(len(crop.outlines)) + FOR_BLUR * max(1 - crop.side / SHARP_SIDE, 0)
        return float(np.clip(own - whole, 0, most))


def with_prompts(embeddings: np.ndarray, prompts: Tensors) -> np.ndarray:
    """(n, width + 1): each embedding, and the log-odds that it shows a rotten food and not a sound one."""
    rotten, sound = (logsumexp(LOGIT_SCALE * embeddings @ prompts[key].T, 1) for key in ("rotten", "sound"))
    return np.column_stack([embeddings, rotten - sound])


def grade_log_odds(head: Tensors, features: np.ndarray, vouched: float = 0.0) -> np.ndarray:
    """The head gives one score of decay, which is calibrated into the three grades."""
    return ordinal_log_odds(calibrated(run_head(head, features).astype(float) - vouched, head["calibration"]))
