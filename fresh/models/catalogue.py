"""The models on offer, read from their JSON cards. Importing this loads no network library."""

import json
from dataclasses import asdict, dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from fresh.errors import FreshError
from fresh.files import replacing
from fresh.grades import GRADES
from fresh.paths import assets_dir, cache_dir, home_dir
from fresh.store.database import query

DEFAULT_MODEL = "meat"
DEFAULT_MODELS = {"meat": DEFAULT_MODEL, "produce": "produce"}  # By subject.


@dataclass(frozen=True)
class Card:
    name: str
    title: str
    summary: str
    family: str
    classes: list[str]
    backbone: str
    preprocessing: str
    recipe: dict[str, Any]
    data: str
    limits: list[str]
    figures: dict[str, Any] = field(default_factory=dict)
    run: dict[str, Any] = field(default_factory=dict)  # The curves of the run that made the weights.
    subject: str = "meat"  # Or "produce", which is every model without grades.
    download_mb: int = 0  # Of a backbone so large that users are told first.
    stored_as: str = ""  # Of a taught model: what its files under FRESH_HOME are called.
    grades: dict[str, str] = field(default_factory=dict)  # Of each class, where they are not GRADES.

    @property
    def graded(self) -> bool:
        """Whether its answers come with actions and costs."""
        return self.subject == "meat"

    @property
    def grade_matrix(self) -> np.ndarray:
        """(classes, 3): takes the chances of a graded model's classes to those of the grades."""
        return np.eye(len(GRADES))[[GRADES.index(self.grades.get(name, name)) for name in self.classes]]

    @property
    def weights_path(self) -> Path:
        if self.stored_as:
            return home_dir() / "models" / f"{self.stored_as}.safetensors"
        return assets_dir() / "weights" / f"{self.name}.safetensors"

    @property
    def lone_fold(self) -> int | None:
        """The only fold of the grouped set that a slow model is scored on."""
        return self.recipe.get("lone_fold")

    def fit_path(self, held_out_fold: int | None) -> Path:
        """A slow model's second fit is as large as the first, so it stays where it was trained."""
        if held_out_fold is None or self.lone_fold is None:
            return self.weights_path
        return cache_dir() / "fits" / f"{self.name}.safetensors"


def finder_path(subject: str) -> Path:
    """The weights that every model of a subject shares."""
    return assets_dir() / "weights" / f"{subject}-finder.safetensors"


def cards() -> list[Card]:
    """Every model: the default, the others that come with Fresh, and the taught ones."""
    return shipped_cards() + taught_cards()


def taught_cards() -> list[Card]:
    return [Card(**json.loads(text)) for (text,) in query("SELECT card FROM models ORDER BY name")]


def shipped_cards() -> list[Card]:
    found = [Card(**json.loads(path.read_bytes())) for path in (assets_dir() / "cards").glob("*.json")]
    return sorted(found, key=lambda card: (card.name != DEFAULT_MODEL, card.name))


def card(name: str) -> Card:
    # A taught model keeps its name, even if a later release ships another of that name.
    for each in chain(taught_cards(), shipped_cards()):
        if each.name == name:
            return each
    raise FreshError(f"There is no model named {name!r}. `fresh models` lists them.")


def save_figures(name: str, figures: dict[str, Any]) -> None:
    """Adds measured figures to a card, or replaces those of the same names."""
    save_card(replace(card(name), figures=card(name).figures | figures))


def save_card(card: Card) -> None:
    with replacing(assets_dir() / "cards" / f"{card.name}.json") as draft:
        draft.write_text(json.dumps(asdict(card), indent=2) + "\n", encoding="utf-8")
