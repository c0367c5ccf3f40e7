"""`fresh models`."""

import argparse
import json
from dataclasses import asdict

from fresh.models.catalogue import cards


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("models", help="list the models")
    parser.add_argument("--format", choices=["table", "json"], default="table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    if arguments.format == "json":
        print(json.dumps([asdict(card) for card in cards()], indent=2))
    else:
        for card in cards():
            print(f"{card.name:<20}{card.summary}")
    return 0
