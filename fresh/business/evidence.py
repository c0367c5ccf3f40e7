"""What a model does in a store: its live actions on stored photos that it never learned from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from fresh.cards import Card
from fresh.costs.live import STRICTNESS, live_choices_at
from fresh.costs.table import ACTIONS
from fresh.evaluation.model_predictions import ModelPredictions, model_predictions
from fresh.foods import FOODS, Kind
from fresh.grades import GRADES
from fresh.predictions import CROSS_VALIDATED, OWN_SET, sets_of
from fresh.subjects import MEAT, PRODUCE_FRESHNESS

MOST_GROUPS = 100  # More are merged, which keeps 5,000 products' counts small.
LEAST_GROUPS, LEAST_PHOTOS = 5, 30  # Of each grade. With fewer, resampling cannot show how they vary.
_AT_ONCE = 64  # Products a call.
_BY_STRICTNESS = [ACTIONS.index(action) for action in STRICTNESS]
_SHIPPED_FOR = {"pork": MEAT.default_model} | {
    food: PRODUCE_FRESHNESS.default_model for food, kind in FOODS.items() if kind is Kind.PRODUCE
}


@dataclass(frozen=True, eq=False)
class Evidence:
    predictions: ModelPredictions
    set_name: str

    @cached_property
    def sizes(self) -> np.ndarray:
        """(groups, 3) photos of each grade."""
        groups = min(self.predictions.group_indices.max() + 1, MOST_GROUPS)
        return np.bincount(self._cells, minlength=groups * len(GRADES)).reshape(-1, len(GRADES))

    @property
    def thin_grade(self) -> int | None:
        """The first grade with too few photos, or groups of them, for an interval."""
        thin = (np.count_nonzero(self.sizes, axis=0) < LEAST_GROUPS) | (self.sizes.sum(axis=0) < LEAST_PHOTOS)
        return int(thin.argmax()) if thin.any() else None

    def counts(self, costs: np.ndarray) -> np.ndarray:
        """(products, 3, 4) action costs to (products, groups, 3, 4) photos by grade and live action."""
        return _counts(self, costs.tobytes())

    @cached_property
    def _cells(self) -> np.ndarray:
        return self.predictions.group_indices % MOST_GROUPS * len(GRADES) + self.predictions.actual

    def _count(self, costs: np.ndarray) -> np.ndarray:
        """Only a photo whose action differs between the bounds of these costs is decided for each product."""
        photos, width = self.predictions, self.sizes.size * len(ACTIONS)
        lenient, strict = live_choices_at(
            photos.probabilities, photos.statuses, _bounds(costs), photos.subject
        )
        places, free = self._cells * len(ACTIONS), lenient != strict
        chosen = live_choices_at(photos.probabilities[free], photos.statuses[free], costs, photos.subject)
        chosen += places[free] + width * np.arange(len(costs))[:, None]
        counts = np.bincount(chosen.ravel(), minlength=width * len(costs)).reshape(-1, width)
        counts += np.bincount((places + strict)[~free], minlength=width)
        return counts.reshape(len(costs), *self.sizes.shape, len(ACTIONS)).astype(np.float32)


def evidence_of(card: Card) -> Evidence | None:
    """None unless the model was scored on unseen photos of all three grades."""
    unseen = [name for name in sets_of(card) if name in (*CROSS_VALIDATED, OWN_SET)] if card.graded else []
    return _evidence(model_predictions(card, unseen[0]), unseen[0]) if unseen else None


def model_for(food: str | None, cards: Sequence[Card]) -> Card | None:
    """The measured model for a food: one that the store taught for it, else the shipped one, if any."""
    taught = [card for card in cards if food in card.foods and evidence_of(card)]
    shipped = [card for card in cards if card.name == _SHIPPED_FOR.get(food or "")]
    return next(iter(taught + shipped), None)


@lru_cache(maxsize=32)
def _evidence(predictions: ModelPredictions, set_name: str) -> Evidence | None:
    evidence = Evidence(predictions, set_name)
    return evidence if evidence.sizes.sum(axis=0).all() else None


@lru_cache(maxsize=8)
def _counts(evidence: Evidence, costs: bytes) -> np.ndarray:
    """Products that cost the same are decided once."""
    rows = np.frombuffer(costs).reshape(-1, len(GRADES) * len(ACTIONS))
    distinct, of_product = np.unique(rows, axis=0, return_inverse=True)
    tables = distinct.reshape(-1, len(GRADES), len(ACTIONS))  # Sorted, so neighbours are alike.
    blocks = np.split(tables, range(_AT_ONCE, len(tables), _AT_ONCE))
    return np.concatenate([evidence._count(block) for block in blocks])[of_product]


def _bounds(costs: np.ndarray) -> np.ndarray:
    """(products, 3, 4) to (2, 3, 4): each step to a stricter action at its dearest, and at its cheapest."""
    steps, bounds = np.diff(costs[..., _BY_STRICTNESS]), np.zeros((2, *costs.shape[1:]))
    bounds[..., _BY_STRICTNESS[1:]] = np.cumsum([steps.max(axis=0), steps.min(axis=0)], axis=-1)
    return bounds
