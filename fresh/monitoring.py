"""Saved checks beside what the model did when it was measured, and whether it has gone stale."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import bdtrc

from fresh.cards import Card
from fresh.errors import FreshError
from fresh.predictions import HELD, load_predictions, sets_of
from fresh.store.checks import SavedCheck, saved_checks

RECENT = 20  # Whole days count as recent, from the last backwards, until they hold at least this many.
WATCHED_DAYS = 60  # Of those with checks. Older ones say nothing about today, and would crowd the charts.
LEAST_VALUES = 5
LEAST_RISE = 0.15  # Above the reference, so that a busy store is not alarmed by a trifle.
BY_CHANCE = 0.01
# The all-clear waits for so many values that a rise of this size would raise the notice this often.
CLEAR_RISE, CAUGHT = 0.30, 0.9
MOST_NEEDED = 100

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

    @cached_property
    def needed(self) -> int:
        """The count from which the test has that power. It does not rise evenly, so the last miss decides."""
        counts, totals = np.arange(1, MOST_NEEDED), np.arange(MOST_NEEDED)[:, None]
        most_unnoticed = np.sum((totals <= counts) & ~self._alarms(totals, counts), axis=0) - 1
        power = bdtrc(most_unnoticed, counts, min(self.reference + CLEAR_RISE, 1))
        return int(counts[power < CAUGHT].max()) + 1

    @property
    def missing(self) -> int:
        """How many more values it takes before no notice means that all is well."""
        return max(0, self.needed - len(self.recent))

    @property
    def recent(self) -> list[float]:
        values: list[float] = []
        for day in reversed(self.by_day.values()):
            values += day if len(values) < max(RECENT, self.needed) else []
        return values

    @property
    def share(self) -> float:
        return float(np.mean(self.recent)) if self.recent else np.nan

    @property
    def daily_shares(self) -> list[float]:
        return [float(np.mean(values)) for values in self.by_day.values()]

    @property
    def raised(self) -> bool:
        return bool(self.recent) and bool(
            self._alarms(np.array(sum(self.recent)), np.array(len(self.recent)))
        )

    def _alarms(self, total: np.ndarray, count: np.ndarray) -> np.ndarray:
        """A one-sided binomial test. A share of evidence varies less than a coin, so it errs towards calm."""
        chance = bdtrc(np.round(total) - 1, count, max(self.reference, 0.02))
        return (count >= LEAST_VALUES) & (total / count >= self.reference + LEAST_RISE) & (chance < BY_CHANCE)


@dataclass(frozen=True)
class Drift:
    signals: list[Signal]
    mix_by_day: dict[str, np.ndarray]  # The share of each class among the photos that got one.
    reference_mix: np.ndarray

    @property
    def missing(self) -> int:
        """Checks until an all-clear. Each one counts for the first signal; the others may never have any."""
        return self.signals[0].missing

    @property
    def headline(self) -> str:
        if self.causes:
            return "Time to teach it again"
        return "Too few checks to tell" if self.missing else "No sign that it has gone stale"

    @property
    def details(self) -> list[str]:
        """The causes of the notice, or else what cannot be judged yet."""
        if self.causes:
            return self.causes
        if self.missing:
            return [f"Save {self.missing} more to reach the {self.signals[0].needed} that it needs."]
        return [
            f"{each.title}: not judged yet, {each.missing} more needed."
            for each in self.signals
            if each.missing
        ]

    @property
    def causes(self) -> list[str]:
        return [
            f"{signal.title}: {signal.share:.0%} lately, against {signal.reference:.0%} when it was measured."
            for signal in self.signals
            if signal.raised
        ]


def saved_drift(card: Card) -> Drift:
    return drift(card, saved_checks(card, WATCHED_DAYS))


def drift(card: Card, checks: Sequence[SavedCheck]) -> Drift:
    if not sets_of(card):
        raise FreshError(f"{card.name} has not been scored, so there is nothing to compare its checks with.")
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
