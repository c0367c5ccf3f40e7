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
from fresh.models.head import fold_name, load_weights
from fresh.models.runtime import Runtime
from fresh.photos.intake import Photo

Status = Literal["ok", "unfamiliar", "refused"]


@dataclass(frozen=True, eq=False)
class Piece:
    outline: np.ndarray  # Mask over the whole photo.
    log_odds: np.ndarray  # (classes,) calibrated
    status: Status
    doubt: str  # Why the status is not ok.
    make_game: Callable[[], Game]
    rot: np.ndarray | None = None  # The part of the outline that looks rotten, from a model that marks it.

    @property
    def probabilities(self) -> np.ndarray:
        return expit(self.log_odds)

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
        self.weights = load_weights(self.path, fold_name(held_out_fold))

    @abstractmethod
    def read(self, photo: Photo) -> Reading:
        """At least one piece, with probabilities even when the photo is refused."""
