"""The models on offer, read from their JSON cards. Importing this loads no network library."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from fresh.errors import FreshError
from fresh.paths import assets_dir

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
    figures: dict[str, Any]

    @property
    def weights_path(self) -> Path:
        return assets_dir() / "weights" / f"{self.name}.safetensors"


def cards() -> list[Card]:
    """Every model, the default first."""
    found = [Card(**json.loads(path.read_bytes())) for path in (assets_dir() / "cards").glob("*.json")]
    return sorted(found, key=lambda card: (card.name != DEFAULT_MODEL, card.name))


def card(name: str) -> Card:
    by_name = {card.name: card for card in cards()}
    if name not in by_name:
        raise FreshError(f"There is no model named {name!r}. Choose from: {', '.join(by_name)}.")
    return by_name[name]


def save_figures(card: Card, figures: dict[str, Any]) -> None:
    """Adds measured figures to the card's file, or replaces those of the same names."""
    text = json.dumps(asdict(card) | {"figures": card.figures | figures}, indent=2)
    (assets_dir() / "cards" / f"{card.name}.json").write_text(text + "\n", encoding="utf-8")
