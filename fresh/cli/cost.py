"""`fresh cost`: what a model's mistakes cost, from stored or your own predictions."""

import argparse
import json
from pathlib import Path

from fresh.catalogue.cards import card
from fresh.cli.options import add_scenario
from fresh.costs.files import load_scenario_file
from fresh.costs.scenario import default_scenario
from fresh.errors import FreshError
from fresh.subjects import DEFAULT_SUBJECTS, SUBJECTS, Task

MODEL = DEFAULT_SUBJECTS[Task.GRADE].default_model


def register(commands: argparse._SubParsersAction) -> None:
    summary = "price a model's mistakes, from stored predictions or your own"
    parser = commands.add_parser("cost", help=summary, description=summary.capitalize() + ".")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--model", metavar="NAME", help=f"one of `fresh models` (default: {MODEL})")
    source.add_argument(
        "--predictions",
        type=Path,
        metavar="FILE",
        help="CSV or XLSX with the column `actual`, and `predicted` or one probability column a grade",
    )
    parser.add_argument(
        "--set",
        choices=[name for subject in SUBJECTS.values() if subject.grades for name in subject.evaluation_sets],
        help="default: the model's first (paper, for meat), or a taught model's own photos",
    )
    parser.add_argument(
        "--rule",
        choices=("lowest-cost", "most-likely"),
        help="default: lowest-cost, or most-likely for a file without probabilities",
    )
    add_scenario(parser)
    parser.add_argument("--format", choices=("table", "json"), default="table", help="default: table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.evaluation.model_predictions import model_predictions
    from fresh.evaluation.outcome import Outcome, Policy
    from fresh.evaluation.own_predictions import load_own_predictions
    from fresh.predictions import sets_of
    from fresh.reports import summary

    file = load_scenario_file(arguments.scenario) if arguments.scenario else None
    if arguments.predictions:
        subject = (file and file.subject) or DEFAULT_SUBJECTS[Task.GRADE]
        predictions, set_name = load_own_predictions(arguments.predictions, subject), None
    else:
        model = card(arguments.model or MODEL)
        if not model.graded:
            raise FreshError(f"{model.name} gives no grades, so its mistakes have no cost table.")
        if not sets_of(model):
            raise FreshError(f"{model.name} has no stored predictions to price. Name one food's model.")
        set_name = arguments.set or sets_of(model)[0]
        predictions = model_predictions(model, set_name)
    if predictions.labels_only and arguments.rule == "lowest-cost":
        raise FreshError("The lowest-cost rule needs one probability column a grade. Use --rule most-likely.")
    outcome = Outcome(
        predictions,
        (file.scenario if file else default_scenario)(predictions.subject),
        Policy("most-likely" if predictions.labels_only else arguments.rule or "lowest-cost"),
    )
    if arguments.format == "json":
        print(json.dumps(summary.as_json(outcome, set_name), allow_nan=False))
    else:
        print(summary.as_text(outcome, set_name))
    return 0
