"""The produce models. They share a finder, which marks the foreground and refuses other subjects."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from fresh.explain.game import Game
from fresh.models.base import Correction, Model, Piece, Reading, Status, Traits, uncorrected
from fresh.models.catalogue import Card
from fresh.models.embedding import Embedding
from fresh.models.finder import finder_weights
from fresh.models.gate import patch_evidence, photo_tokens, scene_tokens, shows_subject, subject_mask, unit
from fresh.models.head import Tensors, part, run_head
from fresh.models.margins import softmax_log_odds
from fresh.models.runtime import Encoder, Runtime
from fresh.models.whole import painting_game
from fresh.photos.foreground import coloured_part, filtered
from fresh.photos.intake import Photo
from fresh.photos.pixels import Box, resize

NO_PRODUCE = "No fruit or vegetable was found in this photo. Put one product on the scale."
UNLIKE = "This scale or product looks unlike the shop photos that the model learned from."
STUDY_WIDTH, STUDY_HEIGHT = 64, 48


@dataclass(frozen=True, eq=False)
class Sighting:
    foreground: np.ndarray  # Mask over the whole photo.
    embedding: np.ndarray  # Of the scene, unit length.
    on_tray: bool  # It stands out from a plain ground.
    status: Status
    doubt: str


def sight(pixels: np.ndarray, tokens: np.ndarray, runtime: Runtime) -> Sighting:
    weights = finder_weights("produce")
    embedding, foreground = unit(tokens[0]), subject_mask(pixels, patch_evidence(tokens, weights))
    found = foreground.any() and shows_subject(tokens, weights)
    coloured = coloured_part(pixels, foreground.shape)
    if on_tray := bool(coloured.any()):
        # On a tray colour is the sharper guide, and a small fruit in a large bag needs a closer look.
        foreground = coloured
        found = found or shows_subject(scene_tokens(filtered(pixels, coloured, "ours")[0], runtime), weights)
    if not found:
        return Sighting(foreground, embedding, on_tray, "refused", NO_PRODUCE)
    if np.max(weights["scenes"] @ embedding) < weights["scene_likeness"]:
        return Sighting(foreground, embedding, on_tray, "unfamiliar", UNLIKE)
    return Sighting(foreground, embedding, on_tray, "ok", "")


class ProduceModel(Model):
    def read(self, photo: Photo) -> Reading:
        seen = sight(photo.pixels, photo_tokens(photo, self.runtime), self.runtime)
        picture, box = filtered(photo.pixels, seen.foreground, self.card.recipe["filter"])
        return Reading([self.recognise(picture, box, seen)], seen.foreground, seen.embedding)

    @abstractmethod
    def recognise(self, picture: np.ndarray, box: Box, seen: Sighting) -> Piece: ...


class EmbeddingModel(ProduceModel):
    def recognise(self, picture: np.ndarray, box: Box, seen: Sighting) -> Piece:
        embedding = Embedding(picture, self.card.backbone, self.runtime)
        head, shape = part(self.weights, "tray" if seen.on_tray else "shop"), seen.foreground.shape

        def game(correct: Correction = uncorrected) -> Game:
            return embedding.game(lambda rows: correct(head_log_odds(head, rows), rows), shape, box)

        piece = _piece(head, head_log_odds(head, embedding.features[None])[0], seen, game)
        return replace(piece, traits=Traits(embedding.features, seen.embedding, np.zeros(0)))


class StudyModel(ProduceModel):
    def recognise(self, picture: np.ndarray, box: Box, seen: Sighting) -> Piece:
        view = study_view(picture)
        game = partial(painting_game, view, self.log_odds, seen.foreground.shape, box)
        return _piece(self.weights, self.log_odds(view[None])[0], seen, game)

    def log_odds(self, views: np.ndarray) -> np.ndarray:
        return head_log_odds(self.weights, self.runtime(study_encoder(self.card, self.path))(views))


def head_log_odds(head: Tensors, features: np.ndarray) -> np.ndarray:
    return softmax_log_odds(run_head(head, features) * head["sharpness"])


def _piece(head: Tensors, log_odds: np.ndarray, seen: Sighting, game: Callable[..., Game]) -> Piece:
    return Piece(
        seen.foreground, log_odds, seen.status, seen.doubt, game, least_shown=head["least_shown"].item()
    )


def study_view(picture: np.ndarray) -> np.ndarray:
    return resize(picture, STUDY_WIDTH, STUDY_HEIGHT)


def study_encoder(card: Card, trained: Path | None = None) -> Encoder:
    return Encoder(card.backbone, STUDY_WIDTH, "plain", height=STUDY_HEIGHT, trained=trained)
