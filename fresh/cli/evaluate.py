"""`fresh evaluate`."""

import argparse


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("evaluate", help="rebuild the stored predictions and the cards' figures")
    parser.add_argument("--model", action="append", metavar="NAME", help="only this model; may be repeated")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.evaluation.rebuild import rebuild
    from fresh.models.catalogue import card, cards

    rebuild([card(name) for name in arguments.model] if arguments.model else cards())
    return 0
