"""The latest photos of rounds, in memory only, so that a to-do list can show what it is about."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence

import numpy as np

from fresh.labels.close_up import close_up
from fresh.photos.pixels import fit, to_jpeg
from fresh.rounds.running import picture_of
from fresh.store.round_items import Item
from fresh.verdicts import Check, Unreadable

THUMBNAIL_SIDE = 96


class Pictures:
    def __init__(self, most_bytes: int) -> None:
        self._photos, self._thumbnails = _Latest(most_bytes * 3 // 4), _Latest(most_bytes // 4)

    def hold(self, result: Check | Unreadable, items: Sequence[Item]) -> None:
        if isinstance(result, Check):
            self._photos.put(result.photo.checksum, picture_of(result))
            for item in items:
                pixels = _cut(result.photo.pixels, item.box) if item.places > 1 else result.photo.pixels
                self._thumbnails.put((item.checksum, item.box), to_jpeg(fit(pixels, THUMBNAIL_SIDE), 80))
            if places := {item.pack_date.corners for item in items if item.pack_date} - {()}:
                pixels = result.photo.sharpest()
                for corners in places:
                    self._photos.put((result.photo.checksum, corners), to_jpeg(close_up(pixels, corners)))

    def photo(self, item: Item) -> bytes | None:
        return self._photos.get(item.checksum)

    def close_up(self, item: Item) -> bytes | None:
        """Of its date."""
        return self._photos.get((item.checksum, item.pack_date.corners)) if item.pack_date else None

    def thumbnail(self, item: Item) -> bytes | None:
        return self._thumbnails.get((item.checksum, item.box))

    @property
    def nbytes(self) -> int:
        return self._photos.nbytes + self._thumbnails.nbytes


class _Latest(OrderedDict[Hashable, bytes]):
    def __init__(self, most_bytes: int) -> None:
        super().__init__()
        self.nbytes, self._most_bytes, self._lock = 0, most_bytes, threading.Lock()

    def put(self, key: Hashable, data: bytes) -> None:
        with self._lock:
            self.nbytes += len(data) - len(self.pop(key, b""))
            self[key] = data
            while self.nbytes > self._most_bytes:
                self.nbytes -= len(self.popitem(last=False)[1])


def _cut(pixels: np.ndarray, box: Sequence[float]) -> np.ndarray:
    height, width = pixels.shape[:2]
    left, top, right, bottom = (int(edge * size) for edge, size in zip(box, (width, height) * 2, strict=True))
    return pixels[min(top, height - 1) : bottom + 1, min(left, width - 1) : right + 1]
