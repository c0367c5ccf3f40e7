"""Tables with a row for each class, or for each pair of classes."""

from collections.abc import Sequence

import numpy as np

from fresh.evaluation.metrics import Scores, shares
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import Priced
from fresh.reports.glossary import MCC, PER_DAY
from fresh.tables.table import Format, Table, percent, text, whole


def class_titles(predictions: ModelPredictions) -> list[str]:
    return [name[:1].upper() + name[1:] for name in predictions.classes]


def counted_as(predictions: ModelPredictions) -> str:
    """With sampling weights, a count is of the items that the checked ones stand for."""
    return "Photos" if predictions.sample_weights is None else "Items"


def confusion_counts(answers: Answers) -> Table:
    return _square("Confusion matrix", answers.predictions, answers.counts, whole)


def costs(outcome: Priced) -> Table:
    """As `read_cost_sheet` reads it."""
    return _square("Cost table", outcome.predictions, outcome.costs, outcome.scenario.money)


def costliest(answers: Answers, count: int = 10) -> Table:
    names, outcome = class_titles(answers.predictions), answers.outcome
    rows = [
        [names[cell[0]], names[cell[1]], answers.counts[cell], outcome.costs[cell], answers.spent[cell]]
        for cell in answers.cells()[:count]
        if cell[0] != cell[1]
    ]
    columns: dict[str, Format] = {"Actual": text, "Taken for": text, counted_as(answers.predictions): whole}
    return Table(
        "Costliest mistakes", columns | dict.fromkeys(["Each", "In all"], outcome.scenario.money), rows
    )


def most_confused(answers: Answers, count: int = 10) -> Table:
    names, of_class = class_titles(answers.predictions), shares(answers.counts, 1)
    commonest = sorted(
        (cell for cell in answers.cells() if cell[0] != cell[1]), key=lambda cell: -answers.counts[cell]
    )
    rows = [
        [names[cell[0]], names[cell[1]], answers.counts[cell], of_class[cell]] for cell in commonest[:count]
    ]
    return Table(
        "Most confused", {"Actual": text, "Taken for": text, "Photos": whole, "Share": percent}, rows
    )


def all_models(compared: Sequence[Answers]) -> Table:
    first = compared[0].outcome
    tops = top_counts(first.predictions)
    columns: dict[str, Format] = {"Model": text, MCC: first.scenario.money, "Photos": whole}
    columns |= dict.fromkeys(["Accuracy", "Precision", "Recall", *(f"Top {each}" for each in tops)], percent)
    rows = [
        [each.predictions.title, each.outcome.mcc, len(each.predictions)]
        + [each.scores.accuracy, each.scores.precision, each.scores.recall]
        + [each.predictions.top_share(count) for count in tops]
        for each in compared
    ]
    note = f"Costs are {PER_DAY}. Precision and recall are means over the classes."
    if len({len(each.predictions) for each in compared}) > 1:
        note += " Models scored on different photos do not compare like for like."
    return Table("All models", columns, rows, note)


def top_counts(predictions: ModelPredictions) -> tuple[int, ...]:
    """The lengths of shortlist that are worth scoring."""
    return (3, 5) if len(predictions.classes) > 5 else ()


def per_class(predictions: ModelPredictions, scores: Scores) -> Table:
    rows = zip(
        class_titles(predictions), scores.counts.sum(axis=1), scores.precisions, scores.recalls, strict=True
    )
    note = (
        "Precision: of the photos given this class, the share that are. "
        "Recall: of the photos of this class, the share found."
    )
    columns = {"Class": text, counted_as(predictions): whole, "Precision": percent, "Recall": percent}
    return Table("By class", columns, list(rows), note)


def _square(title: str, predictions: ModelPredictions, cells: np.ndarray, show: Format) -> Table:
    names = class_titles(predictions)
    rows = [[name, *row] for name, row in zip(names, cells, strict=True)]
    return Table(title, {"Actual \\ predicted": text} | dict.fromkeys(names, show), rows)
