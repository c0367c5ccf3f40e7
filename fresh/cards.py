"""A model's card: what it is, what it was fitted on, and how it did. Shipped ones are JSON files."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np

from fresh.files import replacing
from fresh.grades import GRADES
from fresh.paths import assets_dir, cache_dir, cards_dir, home_dir
from fresh.subjects import ANY_FOOD, MEAT, SUBJECTS, Subject, Task

DEFAULT_MODEL = ANY_FOOD.default_model
Layout = Literal["nchw", "nhwc"]
Resample = Literal["bilinear", "bicubic", "nearest"]


class OnnxSettings(msgspec.Struct, frozen=True):
    """How a user's own network takes a photo, and what it answers."""

    width: int
    height: int
    layout: Layout
    mean: tuple[float, ...]  # Of each of its channels, for pixels from 0 to 1.
    std: tuple[float, ...]
    bgr: bool
    crop: float  # The central share that it sees, or 0 for the whole photo, stretched.
    resample: Resample
    output: str = ""  # The name of the one with the classes' scores.
    probabilities: bool = False  # Or else logits.


class Recipe(msgspec.Struct, frozen=True, omit_defaults=True):
    """How the weights are made. A family reads the fields that apply to it."""

    method: str = ""
    settings: dict[str, Any] = {}  # Of the training loop.
    filter: str = "none"  # One of `photos.foreground.FILTERS`.
    frozen_layers: int = 0
    views_a_photo: int = 0
    lone_fold: int | None = None  # The only fold of the grouped set that a slow model is scored on.
    explanation: dict[str, int] = {}  # The regions and masks of its game.
    base_family: str = ""  # Of a taught model, as are the next two.
    base_data: str = ""
    aliases: dict[str, str] = {}  # The user's classes that stand for grades.
    onnx: OnnxSettings | None = None  # Of a network that a user added.


class Dependencies(msgspec.Struct, frozen=True):
    """What the weights were fitted on. A model runs on exactly these, or not at all."""

    finder: str = ""  # Empty for its subject's.
    finder_version: str = ""  # The start of the SHA-256 of the finder's weights, where it has any.
    encoders: dict[str, str] = {}  # Each backbone, with its revision on the hub.
    features: int = 1  # Its family's `features_version`.


@dataclass(frozen=True)
class Card:
    name: str
    title: str
    summary: str
    family: str
    classes: list[str]
    backbone: str
    preprocessing: str
    recipe: Recipe
    data: str
    limits: list[str]
    subject: str
    depends_on: Dependencies = field(default_factory=Dependencies)
    figures: dict[str, Any] = field(default_factory=dict)
    run: dict[str, Any] = field(default_factory=dict)  # The curves of the run that made the weights.
    download_mb: int = 0  # Of a backbone so large that users are told first.
    weights_hash: str = ""  # Of a shipped model's `weight_files`.
    stored_as: str = ""  # Of a taught model: what its files under FRESH_HOME are called.
    foods: list[str] = field(default_factory=list)  # Of a taught model: those that `auto` hands it.
    grades: dict[str, str] = field(default_factory=dict)  # Of each class, where they are not GRADES.

    @property
    def about(self) -> Subject:
        return SUBJECTS[self.subject]

    @property
    def version(self) -> str:
        """Differs between two models that had one name."""
        return self.stored_as or self.weights_hash

    @property
    def graded(self) -> bool:
        """Whether its answers come with actions and costs."""
        return self.about.task is Task.GRADE

    @property
    def is_added(self) -> bool:
        """Whether it is a user's own ONNX network. It is stored as taught models are."""
        return self.recipe.onnx is not None

    @property
    def grade_matrix(self) -> np.ndarray:
        """(classes, 3): takes the chances of a graded model's classes to those of the grades."""
        return np.eye(len(GRADES))[[GRADES.index(self.grades.get(name, name)) for name in self.classes]]

    @property
    def base_family(self) -> str:
        """The family that reads the photo: its own, or for a taught model that of its base."""
        return self.recipe.base_family or self.family

    @property
    def finder(self) -> str:
        return self.depends_on.finder or self.about.finder

    @property
    def weights_path(self) -> Path:
        if self.stored_as:
            return home_dir() / "models" / f"{self.stored_as}.safetensors"
        return assets_dir() / "weights" / f"{self.name}.safetensors"

    @property
    def network_path(self) -> Path:
        """Of an added model."""
        return self.weights_path.with_suffix(".onnx")

    @property
    def weight_files(self) -> list[Path]:
        """Its own, and its finder's."""
        version = self.depends_on.finder_version
        return [self.weights_path, *[finder_path(self.finder, version)] * bool(version)]

    def fit_path(self, held_out_fold: int | None) -> Path:
        """A slow model's second fit is as large as the first, so it stays where it was trained."""
        if held_out_fold is None or self.recipe.lone_fold is None:
            return self.weights_path
        return cache_dir() / "fits" / f"{self.name}.safetensors"


def finder_path(finder: str, version: str) -> Path:
    """A released version stays for good, because stores hold models that were taught on it."""
    return assets_dir() / "weights" / f"{finder}-finder-{version}.safetensors"


def shipped_cards() -> list[Card]:
    """Those with weights of their own, the meat model first."""
    found = [msgspec.json.decode(path.read_bytes(), type=Card) for path in cards_dir().glob("*.json")]
    return sorted(found, key=lambda card: (card.name != MEAT.default_model, card.name))


def auto_card() -> Card:
    """It has no weights: it names the food, and hands the photo to another model."""
    return msgspec.json.decode((assets_dir() / "auto.json").read_bytes(), type=Card)


def built_in_cards() -> list[Card]:
    return [auto_card(), *shipped_cards()]


def shipped_card(name: str) -> Card:
    return next(card for card in shipped_cards() if card.name == name)


def save_figures(name: str, figures: dict[str, Any]) -> None:
    """Adds measured figures to a shipped card, or replaces those of the same names."""
    save_card(replace(shipped_card(name), figures=shipped_card(name).figures | figures))


def save_card(card: Card) -> None:
    with replacing(cards_dir() / f"{card.name}.json") as draft:
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(card)) + b"\n")
