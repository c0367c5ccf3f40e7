"""`fresh cost`: what a model's mistakes cost, from stored or your own predictions."""

import argparse
import json
from pathlib import Path

from fresh.cards import DEFAULT_MODEL
from fresh.catalogue.cards import card
from fresh.cli.options import add_scenario, scenario_of
from fresh.errors import FreshError
from fresh.subjects import SUBJECTS


def register(commands: argparse._SubParsersAction) -> None:
    summary = "price a model's mistakes, from stored predictions or your own"
    parser = commands.add_parser("cost", help=summary, description=summary.capitalize() + ".")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--model", metavar="NAME", help=f"one of `fresh models` (default: {DEFAULT_MODEL})")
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

    scenarios = scenario_of(arguments)
    if arguments.predictions:
        predictions, set_name = load_own_predictions(arguments.predictions), None
    else:
        model = card(arguments.model or DEFAULT_MODEL)
        if not model.graded:
            raise FreshError(f"{model.name} does not grade meat, so its mistakes have no cost table.")
        set_name = arguments.set or sets_of(model)[0]
        predictions = model_predictions(model, set_name)
    if predictions.labels_only and arguments.rule == "lowest-cost":
        raise FreshError("The lowest-cost rule needs one probability column a grade. Use --rule most-likely.")
    outcome = Outcome(
        predictions,
        scenarios(predictions.subject),
        Policy("most-likely" if predictions.labels_only else arguments.rule or "lowest-cost"),
    )
    if arguments.format == "json":
        print(json.dumps(summary.as_json(outcome, set_name), allow_nan=False))
    else:
        print(summary.as_text(outcome, set_name))
    return 0
