"""The base of a new model: a frozen backbone on the whole photo. It knows no class and no photo."""

import numpy as np

from fresh.explain.game import Game
from fresh.finders.base import Detections
from fresh.finders.detector import SCENE_ENCODER
from fresh.models.base import Correction, Model, Piece, Traits, uncorrected
from fresh.models.embedding import Embedding
from fresh.photos.intake import Photo
from fresh.photos.pixels import EVERYTHING

FROZEN_BACKBONE = SCENE_ENCODER.backbone
NOT_TAUGHT = "This is unlike the photos that the model was taught."


class FrozenBackbone(Model):
    teachable = True

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        embedding = Embedding(photo.pixels, self.card.backbone, self.runtime)
        (item,) = found.items
        traits = Traits(embedding.features, embedding.scene, item.looks)

        def game(correct: Correction = uncorrected) -> Game:
            return embedding.game(lambda rows: correct(rows[:, :0], rows), item.mask.shape, EVERYTHING)

        return [Piece(item.mask, np.zeros(0), "refused", NOT_TAUGHT, game, traits=traits)]
