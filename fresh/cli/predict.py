"""`fresh predict`."""

import argparse
import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from fresh.cli.options import add_model, add_scenario, scenario_of
from fresh.errors import FreshError
from fresh.models.catalogue import card

Records = Iterable[dict[str, Any]]


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser("predict", help="grade photos and say what to do with the meat")
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="photos, or folders to search")
    add_model(parser)
    add_scenario(parser)
    parser.add_argument("--format", choices=WRITERS, default="table")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from fresh.checking import check_files
    from fresh.photos.files import photo_files

    classes, scenario = card(arguments.model).classes, scenario_of(arguments)
    files = photo_files(arguments.paths)
    if not files:
        raise FreshError(f"There are no photos in {', '.join(map(str, arguments.paths))}.")
    statuses = set()

    def records() -> Records:
        quiet = True if sys.stdout.isatty() else None  # On a terminal the rows are the progress.
        for record in tqdm(check_files(files, arguments.model, scenario), total=len(files), disable=quiet):
            statuses.add(record["status"])
            yield record

    WRITERS[arguments.format](records(), classes)
    return int("error" in statuses)


def write_table(records: Records, classes: Sequence[str]) -> None:
    row = "{:<9}{:<12}{:<11}{:>7}  {}".format
    print(row("action", "status", "label", "chance", "file"))
    for record in records:
        chance = f"{record['probabilities'][record['label']]:.1%}" if record["label"] else "-"
        note = f"  ({record['message']})" if record["message"] else ""
        print(
            row(
                record["action"] or "-",
                record["status"],
                record["label"] or "-",
                chance,
                record["file"] + note,
            )
        )


def write_csv(records: Records, classes: Sequence[str]) -> None:
    import csv

    from fresh.evaluation.table import spreadsheet_cell

    writer = csv.writer(sys.stdout, lineterminator="\n")
    before, after = ["file", "model", "status", "label"], ["action", "price", "message"]
    writer.writerow([*before, *classes, *after])
    for record in records:
        cells = record | (record["probabilities"] or {})
        values = (cells.get(column) for column in [*before, *classes, *after])
        writer.writerow("" if value is None else spreadsheet_cell(value) for value in values)


def write_jsonl(records: Records, classes: Sequence[str]) -> None:
    for record in records:
        print(json.dumps(record), flush=True)


WRITERS = {"table": write_table, "csv": write_csv, "jsonl": write_jsonl}
