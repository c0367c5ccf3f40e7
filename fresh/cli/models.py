"""`fresh models`."""

import argparse
import json

import msgspec

from fresh.catalogue.cards import cards


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("models", help="list the models")
    parser.add_argument("--format", choices=["table", "json"], default="table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    if arguments.format == "json":
        print(json.dumps(msgspec.to_builtins(cards()), indent=2))
    else:
        for card in cards():
            print(f"{card.name:<20}{card.summary}")
    return 0
