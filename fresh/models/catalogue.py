"""The models on offer, read from their JSON cards. Importing this loads no network library."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from fresh.errors import FreshError
from fresh.files import replacing
from fresh.paths import assets_dir, cache_dir

DEFAULT_MODEL = "meat"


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
    subject: str = "meat"  # Or "produce".
    download_mb: int = 0  # Of a backbone so large that users are told first.

    @property
    def weights_path(self) -> Path:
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


def cards() -> list[Card]:
    """Every model, the default first."""
    found = [Card(**json.loads(path.read_bytes())) for path in (assets_dir() / "cards").glob("*.json")]
    return sorted(found, key=lambda card: (card.name != DEFAULT_MODEL, card.name))


def card(name: str) -> Card:
    by_name = {card.name: card for card in cards()}
    if name not in by_name:
        raise FreshError(f"There is no model named {name!r}. Choose from: {', '.join(by_name)}.")
    return by_name[name]


def save_figures(name: str, figures: dict[str, Any]) -> None:
    """Adds measured figures to a card, or replaces those of the same names."""
    save_card(replace(card(name), figures=card(name).figures | figures))


def save_card(card: Card) -> None:
    with replacing(assets_dir() / "cards" / f"{card.name}.json") as draft:
        draft.write_text(json.dumps(asdict(card), indent=2) + "\n", encoding="utf-8")
