"""`fresh evaluate`."""

import argparse

from fresh.errors import FreshError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("evaluate", help="rebuild the stored predictions and the cards' figures")
    parser.add_argument("--model", action="append", metavar="NAME", help="only this model; may be repeated")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.cards import shipped_cards
    from fresh.catalogue.cards import card
    from fresh.training.rebuild import rebuild

    chosen = [card(name) for name in arguments.model] if arguments.model else shipped_cards()
    if taught := [each.name for each in chosen if each.stored_as]:
        raise FreshError(f"{taught[0]} was validated when it was taught. The Results page shows how it did.")
    rebuild(chosen)
    return 0
