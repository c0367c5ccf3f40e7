"""What the cards of shipped models record, as tables. Each takes the cards of one subject."""

import math
from collections.abc import Sequence

from fresh.cards import Card
from fresh.predictions import CROSS_VALIDATED, set_title
from fresh.reports.glossary import MCC, PER_DAY
from fresh.subjects import MEAT, PRODUCE, Subject
from fresh.tables.table import Format, Table, percent, text, whole

_STUDIES = {MEAT: "Meat Freshness Prediction", PRODUCE: "Fruit Ninjas: Kaufland Case"}
_COSTS = f"Costs are {PER_DAY}, at the default prices and risks."
_DOLLARS: Format = "${:,.0f}".format


def fairest_set(subject: Subject) -> str:
    """One whose photos the models had never seen the like of, where there is one."""
    sets = subject.evaluation_sets
    return next((name for name in sets if name in CROSS_VALIDATED), sets[0])


def line_up(cards: Sequence[Card]) -> Table:
    """The model in use first."""
    subject = cards[0].about
    set_name, cards = fairest_set(subject), sorted(cards, key=lambda card: card.name != subject.default_model)
    columns: dict[str, Format]
    if subject.grades:
        title, keys = f"Grading {subject.title.lower()}", ("mcc_per_451", "accuracy")
        columns = {"Cost of mistakes": _DOLLARS, "Right": percent}
    else:
        title, keys = "Naming produce on the scale", ("accuracy", "top_3")
        columns = {"Right": percent, "In first three": percent}
    notes = [f"Tested on {set_title(set_name).lower()}.", *[_COSTS] * bool(subject.grades)]
    if len(cards) > 1 and subject in _STUDIES:
        notes.insert(0, f"Fresh uses the first. The others are those of the study “{_STUDIES[subject]}”.")
    rows = [[_title(card), *(_figure(card, set_name, key) for key in keys)] for card in cards]
    return Table(title, {"Model": text} | columns, rows, " ".join(notes + _partly_tested(cards)))


def scores(cards: Sequence[Card]) -> Table:
    """On every set."""
    subject = cards[0].about
    shown: dict[str, tuple[str, Format]] = {"mcc_per_451": (MCC, _DOLLARS), "accuracy": ("Right", percent)}
    if not subject.grades:
        shown = {"accuracy": ("Right", percent)} | {f"top_{n}": (f"In first {n}", percent) for n in (3, 5)}
    figures = [(name, key) for key in shown for name in subject.evaluation_sets]
    columns = {f"{shown[key][0]}: {set_title(name).lower()}": shown[key][1] for name, key in figures}
    rows = [[_title(card), *(_figure(card, *figure) for figure in figures)] for card in cards]
    notes = [f"{_COSTS} They follow the lowest-cost rule."] * bool(subject.grades) + _partly_tested(cards)
    return Table("Scores on every test", {"Model": text} | columns, rows, " ".join(notes))


def runs(cards: Sequence[Card]) -> Table:
    columns: dict[str, Format] = {"Epochs": whole, "Batch size": whole, "Learning rate": "{:g}".format}
    rows = [
        [
            card.title,
            card.run["date"],
            *(card.recipe.settings.get(key, math.nan) for key in ("epochs", "batch", "rate")),
        ]
        for card in cards
    ]
    return Table("Training runs", {"Model": text, "Trained": text} | columns, rows)


def _title(card: Card) -> str:
    return card.title + " *" * (card.recipe.lone_fold is not None)


def _figure(card: Card, set_name: str, key: str) -> float:
    return card.figures.get(set_name, {}).get(key, math.nan)


def _partly_tested(cards: Sequence[Card]) -> list[str]:
    if all(card.recipe.lone_fold is None for card in cards):
        return []
    return ["* Tested on only some of the new pieces, so its figures on those do not compare."]
