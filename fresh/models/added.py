"""A user's own ONNX classifier, on the whole photo. Like a taught model, it sells nothing without proof."""

from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from fresh.costs.proof import SPOILED_PIECES, is_proven
from fresh.errors import FreshError
from fresh.files import damaged_file
from fresh.finders.base import Detections
from fresh.finders.detector import photo_tokens
from fresh.finders.familiarity import look_doubt
from fresh.models.base import Model, Piece
from fresh.models.logits import softmax_log_odds
from fresh.models.whole import painting_game
from fresh.photos.intake import Photo
from fresh.runtime.classifier.running import Classifier, view_box, view_of
from fresh.runtime.heads import unit
from fresh.runtime.inference import Runtime
from fresh.runtime.weights import Tensors, load_weights

LEAST_SHOWN = 0.02
CONDITION = (
    f"until the model has been scored on spoiled photos like it, of {SPOILED_PIECES} separate pieces, "
    "and has caught them"
)
UNPROVEN = f"Nothing like this goes on sale {CONDITION}."
OTHER_LOOK = "The light, colour or focus is unlike that of the photos that the model was scored on."
NO_ANSWER = "The model answered this photo with something that is not a number."


class AddedModel(Model):
    @cached_property
    def network(self) -> Classifier:
        try:
            return Classifier(self.card.network_path)
        except FreshError as error:
            raise damaged_file(self.card.network_path) from error

    @cached_property
    def examples(self) -> Tensors:
        """What scoring showed about each photo. Empty until a model of grades is scored."""
        return load_weights(self.path, "examples")

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        piece = self.answer(photo, found)
        if not self.card.graded or piece.abstains:
            return [piece]
        if not (
            self.examples and is_proven(self.card, self.examples, scene_of(photo, self.runtime)[None])[0]
        ):
            return [replace(piece, hold=UNPROVEN)]
        if look_doubt(found.items[0].looks, self.examples["look_limits"]):
            return [replace(piece, status="unfamiliar", doubt=OTHER_LOOK)]
        return [piece]

    def answer(self, photo: Photo, found: Detections) -> Piece:
        """The network's own, before any guard."""
        settings, frame = self.card.recipe.onnx, found.food_mask
        assert settings

        def log_odds(views: np.ndarray) -> np.ndarray:
            return softmax_log_odds(np.nan_to_num(self.network.logits(views, settings)))

        view = view_of(photo.pixels, settings)
        logits = self.network.logits(view[None], settings)
        game = partial(painting_game, view, log_odds, frame.shape, view_box(frame.shape, settings))
        piece = Piece(
            frame, softmax_log_odds(np.nan_to_num(logits))[0], "ok", "", game, least_shown=LEAST_SHOWN
        )
        return piece.without_evidence(NO_ANSWER) if np.isnan(logits).any() else piece


def scene_of(photo: Photo, runtime: Runtime) -> np.ndarray:
    """Says which photos are alike, by the backbone that teaching uses for that."""
    return unit(photo_tokens(photo, runtime)[0])
