"""Saved checks beside what the model did when it was measured, and whether it has gone stale."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtrc

from fresh.cards import Card
from fresh.predictions import HELD, load_predictions, sets_of
from fresh.store.checks import SavedCheck

RECENT = 20  # Whole days count as recent, from the last backwards, until they hold this many values.
LEAST_VALUES = 5
LEAST_RISE = 0.15  # Above the reference, so that a busy store is not alarmed by a trifle.
BY_CHANCE = 0.01

_MEASURES: dict[str, Callable[[SavedCheck], float | None]] = {
    "Unfamiliar photos": lambda check: check.status != "ok",
    "Evidence on the background": lambda check: check.background,
    "Corrections": lambda check: None if check.answer is None else check.answer != check.label,
}


@dataclass(frozen=True)
class Signal:
    """A share that rises as a model goes stale."""

    title: str
    by_day: dict[str, list[float]]  # The oldest first.
    reference: float

    @property
    def recent(self) -> list[float]:
        values: list[float] = []
        for day in reversed(self.by_day.values()):
            values += day if len(values) < RECENT else []
        return values

    @property
    def share(self) -> float:
        return float(np.mean(self.recent)) if self.recent else np.nan

    @property
    def daily_shares(self) -> list[float]:
        return [float(np.mean(values)) for values in self.by_day.values()]

    @property
    def raised(self) -> bool:
        """A one-sided binomial test. A share of evidence varies less than a coin, so it errs towards calm."""
        count = len(self.recent)
        if count < LEAST_VALUES or self.share < self.reference + LEAST_RISE:
            return False
        return bool(bdtrc(round(sum(self.recent)) - 1, count, max(self.reference, 0.02)) < BY_CHANCE)


@dataclass(frozen=True)
class Drift:
    signals: list[Signal]
    mix_by_day: dict[str, np.ndarray]  # The share of each class among the photos that got one.
    reference_mix: np.ndarray

    @property
    def causes(self) -> list[str]:
        return [
            f"{signal.title}: {signal.share:.0%} lately, against {signal.reference:.0%} when it was measured."
            for signal in self.signals
            if signal.raised
        ]


def drift(card: Card, checks: Sequence[SavedCheck]) -> Drift:
    measured = load_predictions(card, "grouped" if "grouped" in sets_of(card) else sets_of(card)[0])
    likeliest = measured.probabilities.argmax(axis=1)
    references = (
        np.mean(~np.isin(measured.statuses, ("ok", HELD))),
        card.figures["background"],
        np.mean(likeliest != measured.actual),
    )

    def by_day(measure: Callable[[SavedCheck], float | None]) -> dict[str, list[float]]:
        days = defaultdict(list)
        for check in sorted(checks, key=lambda check: check.day):
            if (value := measure(check)) is not None:
                days[check.day].append(value)
        return dict(days)

    def mix(labels: Sequence[float] | np.ndarray) -> np.ndarray:
        return np.bincount(np.array(labels, int), minlength=len(card.classes)) / len(labels)

    labels = by_day(lambda check: card.classes.index(check.label) if check.label in card.classes else None)
    signals = zip(_MEASURES.items(), references, strict=True)
    return Drift(
        [Signal(title, by_day(measure), float(reference)) for (title, measure), reference in signals],
        {day: mix(values) for day, values in labels.items()},
        mix(likeliest),
    )
