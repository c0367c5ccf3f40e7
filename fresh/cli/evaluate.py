"""`fresh evaluate`."""

import argparse
from functools import partial
from pathlib import Path

from fresh.cli.add_model import report, scored_on
from fresh.errors import FreshError


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "evaluate", help="score an added model on a folder, or rebuild the stored predictions"
    )
    parser.add_argument(
        "folder", nargs="?", type=Path, metavar="FOLDER", help="or a ZIP, with a folder a class"
    )
    parser.add_argument("--model", action="append", metavar="NAME", help="only this model; may be repeated")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    if arguments.folder:
        _score(arguments.folder, arguments.model or [])
    else:
        _rebuild(arguments.model or [])
    return 0


def _score(folder: Path, names: list[str]) -> None:
    from fresh.teaching.adding import added_card, score_model

    if not names:
        raise FreshError("Name the model to score with --model.")
    for card in list(map(added_card, names)):
        report(scored_on(folder, card, partial(score_model, card.name)))


def _rebuild(names: list[str]) -> None:
    from fresh.cards import shipped_cards
    from fresh.catalogue.cards import card
    from fresh.training.rebuild import rebuild

    chosen = [card(name) for name in names] or shipped_cards()
    if added := [each.name for each in chosen if each.is_added]:
        raise FreshError(f"Give a folder of labelled photos to score {added[0]} on.")
    if taught := [each.name for each in chosen if each.stored_as]:
        raise FreshError(f"{taught[0]} was validated when it was taught. The Results page shows how it did.")
    rebuild(chosen)
