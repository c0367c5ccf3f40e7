"""What customers tapped on the scale. A tap holds the photo's embedding, and no picture."""

import numpy as np

from fresh.cards import Card
from fresh.store.database import query, transaction

MOST_TAPS = 2000  # The oldest go, so that the scale follows the seasons.


def save_tap(card: Card, checksum: str, label: str, embedding: np.ndarray) -> None:
    """A second tap on one photo replaces the first."""
    row = [_finder(card), checksum, label, embedding.astype(np.float32).tobytes()]
    with transaction() as store:
        store.execute("REPLACE INTO taps (model, checksum, label, traits) VALUES (?, ?, ?, ?)", row)
        oldest = "SELECT id FROM taps ORDER BY id DESC LIMIT -1 OFFSET ?"
        store.execute(f"DELETE FROM taps WHERE id IN ({oldest})", [MOST_TAPS])


def saved_taps(card: Card) -> tuple[np.ndarray, np.ndarray]:
    """(n,) labels and (n, width) embeddings."""
    rows = query("SELECT label, traits FROM taps WHERE model = ?", _finder(card))
    return np.array([label for label, _ in rows]), np.array(
        [np.frombuffer(each, np.float32) for _, each in rows]
    )


def count_taps() -> int:
    return sum(count for (count,) in query("SELECT count(*) FROM taps"))


def delete_taps() -> None:
    with transaction() as store:
        store.execute("DELETE FROM taps")


def _finder(card: Card) -> str:
    """It made the embedding, so taps hold for every model that shares it."""
    return f"{card.finder}-{card.depends_on.finder_version}"
