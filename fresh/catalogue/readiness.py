"""Whether a model can run with no network. Asking loads no model."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from fresh.cards import DEFAULT_MODEL, Card, shipped_card
from fresh.files import writing_in
from fresh.paths import networks_dir
from fresh.runtime.backbones import SAM, arrived_bytes, backbone_file, cached_file
from fresh.subjects import PRODUCE_FRESHNESS

SAM_MB = 156
ITEM_FINDER_NOTICE = f"Outlining several items needs a download of {SAM_MB} MB from huggingface.co, once."

_downloads = ThreadPoolExecutor(1)


def download_mb(card: Card) -> int:
    """What its first use will fetch, where that is large."""
    card = _first_to_run(card)
    return card.download_mb if card.download_mb and cached_file(card.backbone) is None else 0


def download_progress(card: Card) -> Iterator[float]:
    """Fetches its backbone, yielding the share that has arrived. A caller who leaves does not stop it."""
    card = _first_to_run(card)
    return _progress(card.backbone, card.download_mb)


def item_finder_progress() -> Iterator[float]:
    """As `download_progress`. It yields nothing once the network is here."""
    return iter(()) if cached_file(SAM) else _progress(SAM, SAM_MB)


def _progress(backbone: str, size_mb: int) -> Iterator[float]:
    download = _downloads.submit(backbone_file, backbone)
    while wait([download], timeout=0.3).not_done:
        yield min(arrived_bytes(backbone) / 1e6 / size_mb, 1)
    download.result()


def download_notice(card: Card) -> str:
    size = download_mb(card)
    return f"The model {card.name} needs a download of {size} MB from huggingface.co, once." if size else ""


def is_prepared(card: Card) -> bool:
    return _marker(card).exists()


def mark_prepared(card: Card) -> None:
    with writing_in(networks_dir()):
        _marker(card).touch()


def _first_to_run(card: Card) -> Card:
    """`auto` names the food with that model's backbone."""
    return shipped_card(PRODUCE_FRESHNESS.default_model) if card.name == DEFAULT_MODEL else card


def _marker(card: Card) -> Path:
    """Beside the compiled networks, so that it goes when they go. New weights need preparing again."""
    return networks_dir() / f"{card.name}-{card.version}.prepared"
