"""`fresh round`."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from fresh.cli.options import add_model, add_scenario, add_today, announced, photos_in, scenario_of
from fresh.errors import FreshError

if TYPE_CHECKING:
    from fresh.store.round_items import Item


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "round",
        help="check photos as a round, and export its record and labels",
        description="With photos, it runs a round over them. With --number alone, it shows or exports that "
        "round. With neither, it lists the latest rounds.",
    )
    parser.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="photos, or folders and ZIPs to search"
    )
    parser.add_argument("--number", type=int, help="an earlier round, or a stopped one to go on with")
    parser.add_argument(
        "--join", action="store_true", help="add to the round that the phones work on, and leave it open"
    )
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write the record and the labels there")
    parser.add_argument("--sheet", default="a4", choices=("a4", "letter", "roll"), help="the labels' paper")
    add_model(parser)
    add_scenario(parser)
    add_today(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from fresh.files import replacing
    from fresh.reports.round_exports import EXPORTS, export, summary_sentences
    from fresh.rounds.running import round_summary
    from fresh.rounds.words import round_title
    from fresh.store.rounds import STORE_LOG

    if arguments.join and arguments.number is not None:
        raise FreshError("Give either --join or --number.")
    if not arguments.paths and arguments.number is None:
        if arguments.out or arguments.join:
            raise FreshError("Give photos to check, or the --number of a round.")
        return _list_rounds()
    found = STORE_LOG.round(_check(arguments) if arguments.paths else arguments.number)
    if not arguments.paths:
        _print_items(STORE_LOG.items(found.id, worst_first=True))
    print(f"{round_title(found)}.", *summary_sentences(STORE_LOG, found.id))
    for kind, details in EXPORTS.items() if arguments.out else ():
        with replacing(path := arguments.out / details.file_name(found)) as draft:
            draft.write_bytes(export(STORE_LOG, found.id, kind, arguments.sheet))
        print(f"Wrote {path}")
    return int(bool(arguments.paths) and "error" in round_summary(STORE_LOG, found.id)["outcomes"])


def _check(arguments: argparse.Namespace) -> int:
    """Returns the round's number. A photo's lines are printed only once it is in the store."""
    from tqdm import tqdm

    from fresh.checking import check_each
    from fresh.rounds.running import add_result, finish_round, start_round, still_to_check
    from fresh.store.rounds import STORE_LOG

    scenario = scenario_of(arguments, announced(arguments.model))
    if not (files := photos_in(arguments.paths)):
        raise FreshError(f"There are no photos in {', '.join(map(str, arguments.paths))}.")
    checker = partial(check_each, model=arguments.model, scenario=scenario, food=arguments.food)
    checker([])  # A wrong model or food is refused before a round is started.
    is_new = arguments.number is None
    found = start_round(STORE_LOG, arguments.join) if is_new else STORE_LOG.round(arguments.number)
    wanted = still_to_check(STORE_LOG, found.id, files)
    print(f"Round {found.id}. If it stops, go on with --number {found.id}.", file=sys.stderr, flush=True)
    repeated = len(files) - len(wanted)
    quiet = True if sys.stdout.isatty() else None  # On a terminal the rows are the progress.
    for result in tqdm(checker(wanted, today=arguments.today), total=len(wanted), disable=quiet):
        logged = add_result(STORE_LOG, found.id, result)
        repeated += logged.repeated
        _print_items([] if logged.repeated else logged.items)
    if repeated:
        print(f"Already in the round, and not counted again: {repeated:,}.", file=sys.stderr)
    return found.id if found.shared else finish_round(STORE_LOG, found.id).id


def _print_items(items: list[Item]) -> None:
    from fresh.rounds.words import action_text, date_text, place_text

    for item in items:
        place = f"item {item.place}, {place_text(item)}" if item.places > 1 else ""
        notes = "; ".join(
            filter(None, [place, item.message or date_text(item), "spot check" * item.spot_check])
        )
        print(
            f"{action_text(item):<22}{item.name or '-':<20} {item.file}{f'  ({notes})' * bool(notes)}",
            flush=True,
        )


def _list_rounds() -> int:
    from fresh.reports.round_exports import summary_sentences
    from fresh.rounds.words import round_title
    from fresh.store.rounds import STORE_LOG

    for found in (rounds := STORE_LOG.rounds()):
        state = "" if found.finished else " (open)"
        print(f"{round_title(found)}{state}.", *summary_sentences(STORE_LOG, found.id))
    if not rounds:
        print("There are no rounds yet. Give photos, or a folder of them, to run one.")
    return 0
