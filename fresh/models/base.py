"""What every model offers: a photo in, graded pieces out, each with the game that explains it."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.special import expit

from fresh.explain.game import Game
from fresh.models.catalogue import Card
from fresh.models.head import Tensors, fold_name, load_weights
from fresh.models.runtime import Runtime
from fresh.photos.intake import Photo

Status = Literal["ok", "unfamiliar", "refused"]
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
    traits: Traits | None = None  # From a model that can be taught.
    hold: str = ""  # Why it must not go on sale, whatever its grade.
    least_shown: float = 0.0  # The chance from which a class makes the shortlist.

    @property
    def probabilities(self) -> np.ndarray:
        return expit(self.log_odds)

    @property
    def rot_share(self) -> float | None:
        return None if self.rot is None else float(self.rot.sum() / max(self.outline.sum(), 1))

    @cached_property
    def game(self) -> Game:
        return self.make_game()


@dataclass(frozen=True, eq=False)
class Reading:
    pieces: list[Piece]  # Never empty.
    food: np.ndarray  # Mask over the whole photo.
    scene_embedding: np.ndarray


class Model(ABC):
    def __init__(self, card: Card, runtime: Runtime, held_out_fold: int | None = None) -> None:
        self.card = card
        self.runtime = runtime
        self.held_out_fold = held_out_fold
        self.path = card.fit_path(held_out_fold)

    @cached_property
    def weights(self) -> Tensors:
        return load_weights(self.path, fold_name(self.held_out_fold))

    @abstractmethod
    def read(self, photo: Photo) -> Reading:
        """At least one piece, with probabilities even when the photo is refused."""
