"""`fresh cost`: what a model's mistakes cost, from stored or your own predictions."""

import argparse
import json
from pathlib import Path

from fresh.cli.options import add_scenario, scenario_of
from fresh.errors import FreshError
from fresh.models.catalogue import DEFAULT_MODEL, card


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
        choices=("paper", "grouped", "shifted"),
        help="default: paper, or a taught model's own photos",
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
    from fresh.evaluation import summary
    from fresh.evaluation.entrants import stored_entrant
    from fresh.evaluation.outcome import Outcome, Policy
    from fresh.evaluation.stored import sets_of
    from fresh.evaluation.upload import load_own_predictions

    scenario = scenario_of(arguments)
    if arguments.predictions:
        entrant, set_name = load_own_predictions(arguments.predictions), None
    else:
        model = card(arguments.model or DEFAULT_MODEL)
        if not model.graded:
            raise FreshError(f"{model.name} does not grade meat, so its mistakes have no cost table.")
        set_name = arguments.set or sets_of(model)[0]
        entrant = stored_entrant(model, set_name)
    if entrant.labels_only and arguments.rule == "lowest-cost":
        raise FreshError("The lowest-cost rule needs one probability column a grade. Use --rule most-likely.")
    outcome = Outcome(
        entrant, scenario, Policy("most-likely" if entrant.labels_only else arguments.rule or "lowest-cost")
    )
    if arguments.format == "json":
        print(json.dumps(summary.as_json(outcome, set_name), allow_nan=False))
    else:
        print(summary.as_text(outcome, set_name))
    return 0
