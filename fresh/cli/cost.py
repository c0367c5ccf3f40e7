"""`fresh cost`: what a model's mistakes cost, from stored or your own predictions."""

import argparse
import json
from pathlib import Path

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
        "--set", choices=("paper", "grouped", "shifted"), default="paper", help="for --model (default: paper)"
    )
    parser.add_argument(
        "--rule",
        choices=("lowest-cost", "most-likely"),
        help="default: lowest-cost, or most-likely for a file without probabilities",
    )
    parser.add_argument("--scenario", type=Path, metavar="FILE", help="JSON, as the Costs page saves it")
    parser.add_argument("--format", choices=("table", "json"), default="table", help="default: table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.costs.scenario import Scenario, load_scenario
    from fresh.evaluation import summary
    from fresh.evaluation.entrants import stored_entrant
    from fresh.evaluation.outcome import Outcome, Policy
    from fresh.evaluation.upload import load_own_predictions
    from fresh.grades import GRADES

    scenario = load_scenario(arguments.scenario) if arguments.scenario else Scenario()
    if arguments.predictions:
        entrant, set_name = load_own_predictions(arguments.predictions), None
    else:
        model = card(arguments.model or DEFAULT_MODEL)
        if tuple(model.classes) != GRADES:
            raise FreshError(f"{model.name} does not grade meat, so its mistakes have no cost table.")
        entrant, set_name = stored_entrant(model, arguments.set), arguments.set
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
