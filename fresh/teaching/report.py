"""What teaching tells the user."""

from dataclasses import dataclass

from fresh.cards import Card


@dataclass(frozen=True)
class Report:
    card: Card
    counts: dict[str, int]  # Photos learned, by class.
    basis: str  # What the accuracies were measured on.
    before: float | None  # None for a new model.
    after: float
    warnings: list[str]
    skipped: list[str]
