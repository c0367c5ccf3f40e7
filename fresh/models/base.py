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
from fresh.models.familiarity import Familiarity
from fresh.models.finder import Survey, survey
from fresh.models.head import fold_name, load_weights, part
from fresh.models.runtime import Runtime
from fresh.photos.intake import Photo

Status = Literal["ok", "unfamiliar", "refused"]
NO_MEAT = "No raw meat was found in this photo. Photograph one raw piece from close by."


@dataclass(frozen=True, eq=False)
class Piece:
    outline: np.ndarray  # Mask over the whole photo.
    log_odds: np.ndarray  # (classes,) calibrated
    status: Status
    doubt: str  # Why the status is not ok.
    make_game: Callable[[], Game]

    @property
    def probabilities(self) -> np.ndarray:
        return expit(self.log_odds)

    @cached_property
    def game(self) -> Game:
        return self.make_game()


@dataclass(frozen=True, eq=False)
class Reading:
    pieces: list[Piece]  # Never empty.
    meat: np.ndarray  # Mask over the whole photo.
    scene_embedding: np.ndarray


class Model(ABC):
    def __init__(self, card: Card, runtime: Runtime, held_out_fold: int | None = None) -> None:
        self.card = card
        self.runtime = runtime
        self.weights = part(load_weights(card.weights_path), fold_name(held_out_fold))
        self.familiarity = Familiarity(held_out_fold)

    def read(self, photo: Photo) -> Reading:
        found = survey(photo, self.runtime)
        return Reading(self.grade(photo, found), found.meat, found.scene_embedding)

    @abstractmethod
    def grade(self, photo: Photo, found: Survey) -> list[Piece]:
        """At least one piece, with probabilities even when the photo is refused."""


def outcome(found: Survey, doubt: str) -> tuple[Status, str]:
    if not found.has_raw_meat:
        return "refused", NO_MEAT
    return ("unfamiliar" if doubt else "ok"), doubt
