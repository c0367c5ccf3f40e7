"""`fresh cost`: what a model's mistakes cost, from stored or your own predictions."""

import argparse
import json
from pathlib import Path

from fresh.catalogue.cards import card
from fresh.cli.options import add_scenario
from fresh.costs.files import load_scenario_file
from fresh.costs.rules import RULES
from fresh.predictions import EVALUATION_SETS
from fresh.subjects import DEFAULT_SUBJECTS, Task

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
        help="CSV or XLSX with the column `actual`, and `predicted` or one probability column a class",
    )
    parser.add_argument(
        "--set",
        choices=EVALUATION_SETS,
        help="default: the scenario file's, or else the model's first (paper, for meat)",
    )
    parser.add_argument(
        "--rule",
        choices=RULES,
        help="default: the scenario file's, or else lowest-cost; most-likely for a scale or a file of labels",
    )
    parser.add_argument(
        "--hand-checks",
        action=argparse.BooleanOptionalAction,
        help="let a person check doubtful photos (default: as the scenario file says, or else no)",
    )
    parser.add_argument(
        "--costs",
        type=Path,
        metavar="FILE",
        help="a cost table as CSV or XLSX, with a row for each actual class and a column for each predicted",
    )
    parser.add_argument(
        "--own-classes",
        action="store_true",
        help="price a model's own classes, not the three grades that they stand for",
    )
    add_scenario(parser)
    parser.add_argument("--format", choices=("table", "json"), default="table", help="default: table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.evaluation.own_predictions import load_own_predictions
    from fresh.reports.summary import price

    summary = price(
        load_own_predictions(arguments.predictions)
        if arguments.predictions
        else card(arguments.model or MODEL),
        load_scenario_file(arguments.scenario) if arguments.scenario else None,
        arguments.set,
        arguments.rule,
        arguments.hand_checks,
        (arguments.costs.name, arguments.costs.read_bytes()) if arguments.costs else None,
        use_store=True,
        own_classes=arguments.own_classes,
    )
    print(json.dumps(summary.as_json(), allow_nan=False) if arguments.format == "json" else summary.as_text())
    return 0
