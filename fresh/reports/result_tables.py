"""The tables of the Results page."""

from collections.abc import Sequence

from fresh.costs.scenario import Scenario
from fresh.evaluation.metrics import shares
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import ModelPredictions
from fresh.evaluation.outcome import RULES, Outcome, Policy
from fresh.grades import GRADES
from fresh.tables.table import Format, Table, percent, text, whole


def class_titles(predictions: ModelPredictions) -> list[str]:
    return [name[:1].upper() + name[1:] for name in predictions.classes]


def confusion_counts(answers: Answers) -> Table:
    names = class_titles(answers.predictions)
    rows = [[name, *row] for name, row in zip(names, answers.counts, strict=True)]
    return Table("Confusion matrix", {"Actual \\ predicted": text} | dict.fromkeys(names, whole), rows)


def most_confused(answers: Answers, count: int = 10) -> Table:
    names = class_titles(answers.predictions)
    rows = [
        [names[actual], names[taken], answers.counts[actual, taken], shares(answers.counts, 1)[actual, taken]]
        for actual, taken in answers.cells()[:count]
        if actual != taken
    ]
    return Table(
        "Most confused", {"Actual": text, "Taken for": text, "Photos": whole, "Share": percent}, rows
    )


def per_class(predictions: ModelPredictions) -> Table:
    scores = predictions.scores
    rows = zip(
        class_titles(predictions), scores.counts.sum(axis=1), scores.precisions, scores.recalls, strict=True
    )
    note = (
        "Precision: of the photos given this class, the share that are. "
        "Recall: of the photos of this class, the share found. Both go by the likeliest class."
    )
    return Table(
        "By class",
        {"Class": text, "Photos": whole, "Precision": percent, "Recall": percent},
        list(rows),
        note,
    )


def all_models(compared: Sequence[ModelPredictions], scenario: Scenario) -> Table:
    rules = RULES if compared[0].classes == GRADES else {}
    columns: dict[str, Format] = {"Model": text, "Photos": whole} | dict.fromkeys(
        ["Accuracy", "Precision", "Recall"], percent
    )
    tops = () if rules or len(compared[0].classes) <= 5 else (3, 5)
    columns |= {f"Top {count}": percent for count in tops}
    rows = [
        [each.title, len(each), each.scores.accuracy, each.scores.precision, each.scores.recall]
        + [each.top_share(count) for count in tops]
        + [Outcome(each, scenario, Policy(rule)).mcc for rule in rules]
        for each in compared
    ]
    note = "Precision and recall are means over the classes." + " MCC is per 451 photos." * bool(rules)
    if len(set(map(len, compared))) > 1:
        note += " Models scored on different photos do not compare like for like."
    return Table(
        "All models",
        columns | {f"MCC, {title.lower()}": scenario.money for title in rules.values()},
        rows,
        note,
    )
