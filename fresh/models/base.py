"""What every model offers: a photo in, graded pieces out, each with the game that explains it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.special import expit

from fresh.cards import Card
from fresh.explain.game import Game
from fresh.finders.base import Detections, Finder
from fresh.photos.intake import Photo
from fresh.photos.shapes import share_box
from fresh.predictions import HELD
from fresh.records import Status
from fresh.runtime.inference import Runtime
from fresh.runtime.weights import Tensors, fold_name, load_weights

Correction = Callable[[np.ndarray, np.ndarray], np.ndarray]  # Log-odds and features, a row each, to log-odds.


def uncorrected(log_odds: np.ndarray, features: np.ndarray) -> np.ndarray:
    return log_odds


@dataclass(frozen=True, eq=False)
class Traits:
    """What teaching builds on."""

    features: np.ndarray  # (width,) of about length one
    embedding: np.ndarray  # Of length one: says which taught photos it is like.
    looks: np.ndarray  # Its light, colour and sharpness. Empty where they matter little.


@dataclass(frozen=True, eq=False)
class Piece:
    outline: np.ndarray  # Mask over the whole photo.
    log_odds: np.ndarray  # (classes,) calibrated
    status: Status
    doubt: str  # Why the status is not ok.
    make_game: Callable[..., Game]  # With `traits`, it also takes a Correction.
    rot: np.ndarray | None = None  # The part of the outline that looks rotten, from a model that marks it.
    bad_patch: np.ndarray | None = None  # The part that keeps a piece off sale, where the rest is sound.
    traits: Traits | None = None  # From a model that can be taught.
    hold: str = ""  # Why it must not go on sale, whatever its grade.
    abstains: bool = False  # There is no evidence behind its log-odds, so they are shown to nobody.
    likeness: float = 0.0  # To the nearest photo that the store taught.
    vouched: bool = False  # The store's own photos back the answer, whatever the base model knew.
    least_shown: float = 0.0  # The chance from which a class makes the shortlist.

    @property
    def probabilities(self) -> np.ndarray:
        return expit(self.log_odds)

    def without_evidence(self, why: str) -> Piece:
        """The piece as one for a person to judge."""
        return replace(self, status="unfamiliar", doubt=why, hold="", abstains=True)

    @property
    def standing(self) -> str:
        """Its status as the live action and stored predictions take it."""
        return HELD if self.hold else self.status

    @property
    def box(self) -> list[float]:
        """Left, top, right and bottom, as shares of the upright photo."""
        return list(share_box(self.outline))

    @property
    def rot_share(self) -> float | None:
        return None if self.rot is None else float(self.rot.sum() / max(self.outline.sum(), 1))

    def corrected(self, correct: Correction) -> Piece:
        """With its answer and its game changed alike. Only a piece with `traits` can be."""
        assert self.traits

        def game(then: Correction = uncorrected) -> Game:
            return self.make_game(lambda log_odds, features: then(correct(log_odds, features), features))

        return replace(
            self, log_odds=correct(self.log_odds[None], self.traits.features[None])[0], make_game=game
        )

    @cached_property
    def game(self) -> Game:
        return self.make_game()


@dataclass(frozen=True, eq=False)
class Prediction:
    pieces: list[Piece]  # Never empty.
    food_mask: np.ndarray  # Over the whole photo.
    scene_embedding: np.ndarray


class Model(ABC):
    # Stored models record this. Count it up, and keep the old code for them, when the features change.
    features_version = 1
    teachable = False  # Its pieces have `traits`.
    grades_items = False  # Given a Crop, it judges that item alone, as one piece.

    def __init__(
        self, card: Card, finder: Finder, runtime: Runtime, held_out_fold: int | None = None
    ) -> None:
        self.card = card
        self.finder = finder
        self.runtime = runtime
        self.held_out_fold = held_out_fold
        self.path = card.fit_path(held_out_fold)

    @cached_property
    def weights(self) -> Tensors:
        return load_weights(self.path, fold_name(self.held_out_fold))

    def predict(self, photo: Photo, trust: bool = False) -> Prediction:
        """With `trust`, the photo is taken to show the subject, whatever the finder says."""
        found = replace(self.finder.find(photo), found=True) if trust else self.finder.find(photo)
        return Prediction(self.classify(photo, found), found.food_mask, found.scene_embedding)

    @abstractmethod
    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        """At least one piece, with probabilities even when the photo is refused."""

    def status(self, found: Detections, doubt: str) -> tuple[Status, str]:
        """A piece's status, and why it is not ok."""
        if not found.found:
            return "refused", self.card.about.not_found
        return ("unfamiliar" if doubt else "ok"), doubt
