"""Whether a model can run with no network. Asking loads no model."""

from pathlib import Path

from fresh.cards import Card
from fresh.files import writing_in
from fresh.paths import networks_dir
from fresh.runtime.backbones import cached_file


def download_mb(card: Card) -> int:
    """What its first use will fetch, where that is large."""
    return card.download_mb if card.download_mb and cached_file(card.backbone) is None else 0


def download_notice(card: Card) -> str:
    size = download_mb(card)
    return f"{card.title} needs a download of {size} MB from huggingface.co, once." if size else ""


def is_prepared(card: Card) -> bool:
    return _marker(card).exists()


def mark_prepared(card: Card) -> None:
    with writing_in(networks_dir()):
        _marker(card).touch()


def _marker(card: Card) -> Path:
    """Beside the compiled networks, so that it goes when they go. New weights need preparing again."""
    return networks_dir() / f"{card.name}-{card.version}.prepared"
