"""`fresh store`."""

import argparse

from fresh.errors import FreshError
from fresh.paths import home_dir


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("store", help="list what is saved under FRESH_HOME, or delete some of it")
    parser.add_argument("--delete-model", metavar="NAME", help="a taught model")
    parser.add_argument(
        "--delete-photo", type=int, nargs="+", default=[], metavar="NUMBER", help="kept photos"
    )
    parser.add_argument("--delete-checks", metavar="MODEL", help="the checks saved with a model")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.catalogue.cards import cards
    from fresh.monitoring import saved_drift
    from fresh.predictions import sets_of
    from fresh.store.checks import check_counts, delete_checks
    from fresh.store.models import damaged_models, delete_model, taught_cards
    from fresh.store.photos import delete_photos, kept_photos

    if unknown := set(arguments.delete_photo) - {photo.number for photo in kept_photos()}:
        raise FreshError(f"There is no kept photo {min(unknown)}. Nothing was deleted.")
    if arguments.delete_model:
        delete_model(arguments.delete_model)
    if arguments.delete_photo:
        delete_photos(arguments.delete_photo)
    if arguments.delete_checks:
        delete_checks(arguments.delete_checks)
    print(f"Saved in {home_dir()}")
    for card in taught_cards():
        made = "added" if card.is_added else "taught"
        print(f"Model {card.name}: {len(card.classes)} classes, {made} {card.run['date']}")
    for name in damaged_models():
        print(f"Model {name}: damaged. Delete it, and teach it again.")
    for photo in kept_photos():
        print(f"Photo {photo.number}: {photo.label}, kept {photo.day} with {photo.model}")
    for card in cards():
        if sets_of(card) and (count := check_counts().get((card.name, card.version))):
            found = saved_drift(card)
            print(f"Checks with {card.name}: {count:,}. {found.headline}.", *found.details)
    in_use = {(card.name, card.version) for card in cards()}
    for (name, version), count in check_counts().items():
        if (name, version) not in in_use:
            print(f"Checks with an earlier model named {name}: {count:,}. They count for no other.")
    return 0
