"""The scale on DINOv2, which models that stores taught still build on, and the produce study's models."""

from functools import partial
from pathlib import Path

import numpy as np

from fresh.cards import Card
from fresh.explain.game import Game
from fresh.finders.base import Detections
from fresh.models.base import Correction, Model, Piece, Traits, uncorrected
from fresh.models.embedding import Embedding
from fresh.models.logits import softmax_log_odds
from fresh.models.whole import painting_game
from fresh.photos.foreground import filtered
from fresh.photos.intake import Photo
from fresh.photos.pixels import resize
from fresh.runtime.heads import INVERSE_TEMPERATURE, run_head
from fresh.runtime.inference import Encoder
from fresh.runtime.weights import Tensors, part

STUDY_WIDTH, STUDY_HEIGHT = 64, 48


class EmbeddingModel(Model):
    teachable = True

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        picture, box = filtered(photo.pixels, found.food_mask, self.card.recipe.filter)
        embedding = Embedding(picture, self.card.backbone, self.runtime)
        head, shape = part(self.weights, "tray" if found.plain_ground else "shop"), found.food_mask.shape

        def game(correct: Correction = uncorrected) -> Game:
            return embedding.game(lambda rows: correct(head_log_odds(head, rows), rows), shape, box)

        log_odds = head_log_odds(head, embedding.features[None])[0]
        traits = Traits(embedding.features, found.scene_embedding, np.zeros(0))
        status = self.status(found, found.scene_doubt)
        least_shown = head["least_shown"].item()
        return [Piece(found.food_mask, log_odds, *status, game, traits=traits, least_shown=least_shown)]


class StudyModel(Model):
    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        picture, box = filtered(photo.pixels, found.food_mask, self.card.recipe.filter)
        view, status = study_view(picture), self.status(found, found.scene_doubt)
        game = partial(painting_game, view, self.log_odds, found.food_mask.shape, box)
        least_shown = self.weights["least_shown"].item()
        return [Piece(found.food_mask, self.log_odds(view[None])[0], *status, game, least_shown=least_shown)]

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        return head_log_odds(self.weights, self.runtime(study_encoder(self.card, self.path))(views))


def head_log_odds(head: Tensors, features: np.ndarray) -> np.ndarray:
    return softmax_log_odds(run_head(head, features) * head[INVERSE_TEMPERATURE])


def study_view(picture: np.ndarray) -> np.ndarray:
    return resize(picture, STUDY_WIDTH, STUDY_HEIGHT)


def study_encoder(card: Card, trained: Path | None = None) -> Encoder:
    return Encoder(card.backbone, STUDY_WIDTH, "plain", height=STUDY_HEIGHT, trained=trained)
