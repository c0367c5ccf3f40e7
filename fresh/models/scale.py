"""The scale's model: linear heads on SigLIP 2, one for shelves and one for trays."""

from typing import cast

import numpy as np

from fresh.data.plu import trained_products
from fresh.explain.game import Game
from fresh.finders.base import Detections
from fresh.finders.scene import SceneFinder, photo_patches
from fresh.models.base import Correction, Model, Piece, Traits, uncorrected
from fresh.models.embedding import COLOURS, colour_bins
from fresh.models.patch_game import View, patch_game
from fresh.models.produce import head_log_odds
from fresh.photos.foreground import coloured_part, filtered
from fresh.photos.intake import Photo
from fresh.photos.pixels import EVERYTHING, resize
from fresh.runtime.siglip import ENCODER, EVERY_PATCH, GRID, Patches
from fresh.runtime.weights import part

TEMPLATES = ("a photo of {}.", "a photo of fresh {}.", "a photo of {} in a plastic bag.")
COLOUR_WEIGHT = 0.3
LEAST_KNOWN = 0.2  # The chance that it is one of the foods that the head was trained on.
UNKNOWN = "This looks like a product that the scale does not know."


class ScaleModel(Model):
    teachable = True

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        whole = photo_patches(photo, self.runtime)
        views: list[View] = [(whole, EVERYTHING)]
        coloured = coloured_part(photo.pixels, found.food_mask.shape)
        if on_tray := coloured.any():  # A small fruit in a large bag needs a second, closer look.
            closer, box = filtered(photo.pixels, coloured, "ours")
            views.append((Patches(closer, self.runtime), box))
        head, colours = part(self.weights, "tray" if on_tray else "shelf"), patch_colours(photo.pixels)

        def answer(*shown: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            embeddings = np.mean([view.pooled(each) for (view, _), each in zip(views, shown, strict=True)], 0)
            features = embeddings if on_tray else np.hstack([embeddings, surface(whole, colours, *shown)])
            return head_log_odds(head, features), embeddings

        def game(correct: Correction = uncorrected) -> Game:
            return patch_game(photo.pixels, views, lambda *shown: correct(*answer(*shown)))

        (log_odds,), (embedding,) = answer(*[EVERY_PATCH] * len(views))
        traits = Traits(embedding, found.scene_embedding, np.zeros(0))
        outline, status = coloured if on_tray else found.food_mask, self.status(found, self._doubt(photo))
        return [
            Piece(outline, log_odds, *status, game, traits=traits, least_shown=head["least_shown"].item())
        ]

    def _doubt(self, photo: Photo) -> str:
        chances = cast(SceneFinder, self.finder).name(photo).chances
        known = {product.food for product in trained_products().values()}
        return UNKNOWN if sum(chances[food] for food in known) < LEAST_KNOWN else ""


def patch_colours(pixels: np.ndarray) -> np.ndarray:
    """(patches, COLOURS): how many pixels of each colour a patch has."""
    bins = colour_bins(resize(pixels, ENCODER.side, ENCODER.side), GRID)
    return np.stack([np.bincount(patch, minlength=COLOURS) for patch in bins])


def surface(patches: Patches, colours: np.ndarray, shown: np.ndarray) -> np.ndarray:
    """The mean token and the colours of what is shown. They tell varieties apart, but not through a bag."""
    texture, hues = _direction(shown @ patches.tokens), _direction(np.sqrt(shown @ colours))
    return np.hstack([texture, COLOUR_WEIGHT * hues])


def _direction(rows: np.ndarray) -> np.ndarray:
    """Of length one, or zeros where nothing is shown."""
    return rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12)
