"""`fresh data`."""

import argparse

from fresh.data.sets import HOMES, PHOTO_SETS, entries
from fresh.errors import FreshError
from fresh.paths import data_dir


def register(commands: argparse._SubParsersAction) -> None:
    actions = commands.add_parser("data", help="the public photo sets").add_subparsers(required=True)
    parser = actions.add_parser("get", help="download them into FRESH_DATA; run it again to resume")
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"{', '.join(PHOTO_SETS)} (default: all)")
    parser.set_defaults(run=run)
    actions.add_parser("statistics", help="rebuild what Models shows of the photo sets").set_defaults(
        run=run_statistics
    )


def run_statistics(arguments: argparse.Namespace) -> int:
    from fresh.training.statistics import save_statistics

    for name in HOMES:
        save_statistics(name)
    return 0


def run(arguments: argparse.Namespace) -> int:
    from fresh.data.download import download

    if unknown := set(arguments.sets) - set(PHOTO_SETS):
        raise FreshError(
            f"There is no photo set named {min(unknown)!r}. Choose from: {', '.join(PHOTO_SETS)}."
        )
    for name in arguments.sets or PHOTO_SETS:
        files = list(entries(name).values())
        download(files, name)
        checked = "and checked" if all(file.checksum for file in files) else "but without checksums"
        print(f"{name}: complete {checked}, in {data_dir() / name}")
    return 0
