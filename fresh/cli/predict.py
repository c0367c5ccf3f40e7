"""`fresh predict`."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from fresh.cli.options import add_model, add_scenario, add_today, announced, photos_in, scenario_of
from fresh.errors import FreshError
from fresh.records import Record

Records = Iterable[Record]


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "predict", help="name and grade food and say what to do, or shortlist produce"
    )
    parser.add_argument(
        "paths", nargs="+", type=Path, metavar="PATH", help="photos, or folders and ZIPs to search"
    )
    add_model(parser)
    add_scenario(parser)
    add_today(parser)
    parser.add_argument("--product", metavar="CODE", help="a barcode, PLU or name from the product list")
    parser.add_argument("--format", choices=WRITERS, default="table")
    parser.add_argument(
        "--save", action="store_true", help="save the results, without the photos, for monitoring"
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from fresh.catalogue.assortment import served_card
    from fresh.checking import check_each
    from fresh.packs import listed_product
    from fresh.shelf import EXPLAINED, saved_check
    from fresh.store.checks import SavedCheck, save_checks
    from fresh.verdicts import Check

    model = announced(arguments.model)
    classes, scenario = served_card(model).classes, scenario_of(arguments, model)
    product = None if arguments.product is None else listed_product(arguments.product)
    files = photos_in(arguments.paths)
    if not files:
        raise FreshError(f"There are no photos in {', '.join(map(str, arguments.paths))}.")
    statuses = set()
    checks: list[SavedCheck] = []

    def records() -> Records:
        quiet = True if sys.stdout.isatty() else None  # On a terminal the rows are the progress.
        results = check_each(
            files, arguments.model, scenario, arguments.food, today=arguments.today, product=product
        )
        for result in tqdm(results, total=len(files), disable=quiet):
            if arguments.save and isinstance(result, Check) and result.is_monitored:
                checks.append(saved_check(result, explained=len(checks) < EXPLAINED))
            record = result.record()
            statuses.add(record["status"])
            yield record

    finished = False
    try:
        WRITERS[arguments.format](records(), classes)
        finished = True
    finally:  # After Ctrl-C or a closed pipe too.
        if checks:
            save_checks(checks)
        if arguments.save and not finished:
            print(
                f"Stopped early. Saved the results of {len(checks):,} of {len(files):,} photos.",
                file=sys.stderr,
            )
    return int("error" in statuses)


def write_table(records: Records, classes: Sequence[str]) -> None:
    row = "{:<9}{:<12}{:<20}{:>7}  {:<14}{}".format
    print(row("action", "status", "label", "chance", "food", "file"))
    for record in records:
        chance = f"{max(record['probabilities'].values()):.1%}" if record["probabilities"] else "-"
        words = ". ".join(filter(None, [record.get("instruction"), record["message"]]))
        note = f"  ({words})" if words else ""
        print(
            row(
                record["action"] or "-",
                record["status"],
                record["label"] or "-",
                chance,
                record["food"] or "-",
                record["file"] + note,
            )
        )


def write_csv(records: Records, classes: Sequence[str]) -> None:
    import csv

    from fresh.tables.table import spreadsheet_cell

    writer = csv.writer(sys.stdout, lineterminator="\n")
    before = ["file", "model", "status", "label"]
    after = ["action", "price", "message", "food", "date", "date_kind", "code", "product", "decided_by"]
    writer.writerow(map(spreadsheet_cell, [*before, *classes, *after]))
    for record in records:
        chances = map((record["probabilities"] or {}).get, classes)
        writer.writerow(map(spreadsheet_cell, [*map(record.get, before), *chances, *map(record.get, after)]))


def write_jsonl(records: Records, classes: Sequence[str]) -> None:
    for record in records:
        print(json.dumps(record), flush=True)


WRITERS = {"table": write_table, "csv": write_csv, "jsonl": write_jsonl}
