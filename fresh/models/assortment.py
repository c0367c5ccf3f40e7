"""A scale that offers what one store sells: products added by name alone, and others left out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from scipy.special import log_expit, logsumexp

from fresh.cards import shipped_card
from fresh.data.plu import description_of, plu_names
from fresh.errors import FreshError
from fresh.finders.base import Detections
from fresh.models.base import Model, Piece
from fresh.models.logits import softmax_log_odds
from fresh.models.scale import TEMPLATES
from fresh.photos.intake import Photo
from fresh.runtime.backbones import SIGLIP
from fresh.runtime.siglip import LOGIT_SCALE
from fresh.runtime.texts import embed_names
from fresh.runtime.weights import load_weights
from fresh.subjects import PRODUCE

TEXT_TOWER_MB = 1540


class AssortedModel(Model):
    """Its card lists the classes on offer: those of `base` that are `sold`, then the `added` ones."""

    def __init__(
        self, base: Model, added: Mapping[str, np.ndarray], sold: Collection[str] | None = None
    ) -> None:
        """`added` holds each new product's row of `name_embeddings`. With no `sold`, every class stays."""
        known = base.card.classes
        added = {name: embedding for name, embedding in added.items() if name not in known}
        if added and base.card.backbone != SIGLIP:
            raise FreshError(f"{base.card.name} cannot take products by name. Teach it photos of them.")
        classes = [*(name for name in known if sold is None or name in sold), *added]
        if len(classes) < 2:
            raise FreshError("The scale needs two products or more.")
        super().__init__(replace(base.card, classes=classes), base.finder, base.runtime)
        self.base, self._added = base, list(added.values())
        self._columns = [[*known, *added].index(name) for name in classes]

    def classify(self, photo: Photo, found: Detections) -> list[Piece]:
        return [self._assorted(piece) for piece in self.base.classify(photo, found)]

    def _assorted(self, piece: Piece) -> Piece:
        if piece.traits is None:
            raise FreshError(f"{self.card.name} cannot be limited to some products. Choose another model.")
        piece = piece.corrected(self._correct)
        is_added = self._columns[piece.log_odds.argmax()] >= len(self.base.card.classes)
        return replace(piece, status="ok", doubt="") if is_added and piece.status == "unfamiliar" else piece

    def _correct(self, log_odds: np.ndarray, features: np.ndarray) -> np.ndarray:
        scores = log_expit(log_odds)
        if self._added:
            # A name cannot compete with a head that saw photos, so it competes with that head's best name,
            # and only for the chance that taught products leave.
            names = self.weights["names"]
            lead = features @ np.transpose(self._added) - (features @ names.T).max(axis=1, keepdims=True)
            untaught = logsumexp(scores[:, : len(names)], axis=1, keepdims=True)
            scores = np.hstack([scores, untaught + LOGIT_SCALE * lead])
        return softmax_log_odds(scores[:, self._columns])


def name_embeddings(names: Sequence[str]) -> np.ndarray:
    """(n, width). A name that `is_stored` needs no download. The others need the text tower, once."""
    known = _stored()
    if new := [description_of(name) for name in names if not is_stored(name)]:
        known = known | dict(zip(new, embed_names(new, TEMPLATES), strict=True))
    return np.stack([known[description_of(name)] for name in names])


def is_stored(name: str) -> bool:
    """True of every PLU name, with or without its size."""
    return description_of(name) in _stored()


@cache
def _stored() -> dict[str, np.ndarray]:
    stored = load_weights(shipped_card(PRODUCE.default_model).weights_path, "plu")
    names = (plu_names()[str(int(code))] for code in stored["codes"])
    return dict(zip(map(description_of, names), stored["embeddings"], strict=True))
