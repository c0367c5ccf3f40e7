"""How well labels are read: `python -m benchmarks.labels packs|drawn|bare|speed`."""

import argparse
import csv
import time
from collections import Counter
from datetime import date, timedelta
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.common import print_table, share, test_photos, timed
from benchmarks.drawn_labels import jpeg, random_label
from fresh.checking import check
from fresh.costs.dates import with_date
from fresh.costs.live import Decision
from fresh.costs.scenario import Scenario
from fresh.labels.reading import read_label, scanned
from fresh.paths import data_dir
from fresh.photos.files import photo_files
from fresh.photos.intake import Photo, open_photo, read_photo

TODAY = date(2027, 1, 6)


def as_if_fresh(photo: Photo, today: date) -> tuple[date | None, str | None, str | None]:
    """The day, its kind and the action, of a pack whose look says sell."""
    if not (dates := read_label(photo, today).dates):
        return None, None, "sell"
    dated = with_date(Decision("sell", Scenario.full_price, ""), dates, today, (), Scenario())
    return dated.day, dated.pack_date.kind, dated.decision.action


def packs(arguments: argparse.Namespace) -> None:
    """Real packs, against model-labelled dates. `--turn` and `--scale` change every photo."""
    counts: Counter[str] = Counter()
    with Path(__file__).with_name("packs.csv").open() as file:
        rows = list(csv.DictReader(file))
    for row in rows:
        photo = open_photo(data_dir() / "packs" / row["file"])
        if (arguments.turn, arguments.scale) != (0, 1):
            picture = Image.fromarray(photo.sharpest()).rotate(arguments.turn, Image.Resampling.BICUBIC, True)
            photo = read_photo(jpeg(picture.resize([round(side * arguments.scale) for side in picture.size])))
        day, kind, _ = as_if_fresh(photo, TODAY)
        outcome = "read" if str(day).endswith(row["model_labelled_date"]) else "misread" if day else "no day"
        counts.update([outcome] + ["wrong kind"] * (kind not in (None, row["model_labelled_kind"])))
        if outcome != "read":
            print(outcome, *row.values(), [each.text for each in read_label(photo, TODAY).dates], flush=True)
    columns = ["read", "no day", "misread", "wrong kind"]
    print_table(["packs", *columns], [[len(rows), *(counts[each] for each in columns)]])


def drawn(arguments: argparse.Namespace) -> None:
    """Drawn labels on fresh meat, up to 60 days past their use-by date."""
    grounds = [entry.path for entry in test_photos(10_000) if entry.label == "fresh"]
    counts: Counter[str | None] = Counter()
    for seed in range(arguments.seed, arguments.seed + arguments.count):
        random = np.random.default_rng([seed, 1])
        today = TODAY + timedelta(int(random.integers(365)))
        use_by = today - timedelta(int(random.integers(1, 61)))
        label = random_label(Image.open(grounds[seed % len(grounds)]), use_by, seed)
        day, _, action = as_if_fresh(read_photo(label.jpeg), today)
        counts.update([action] + ["misread"] * (day not in (None, use_by)))
        if action != "discard" or day not in (None, use_by):
            print(seed, action, day, label.about, flush=True)
    columns = ["discard", "inspect", "sell", "misread"]
    print_table(["labels", *columns], [[arguments.count, *(counts[each] for each in columns)]])


def bare(arguments: argparse.Namespace) -> None:
    """Food with no label: how often OCR runs all the same, and what looking for a label costs."""
    rows = []
    for folder in ("meat/test", "spoilage", "bags", "other-meat", "produce/test"):
        files = photo_files([data_dir() / folder])
        photos = [
            open_photo(files[at])
            for at in np.random.default_rng(0).permutation(len(files))[: arguments.count]
        ]
        seconds, dated = [], []
        for photo in photos:
            start = time.process_time()
            dated.append(read_label(photo, TODAY).dates)
            seconds.append((time.process_time() - start, scanned(photo).has_print))
        times, ran = zip(*seconds, strict=True)
        rows.append([folder, share(ran), share(dated), f"{1000 * np.median(times):.0f}"])
    print_table(["photos", "OCR ran", "a date found", "median CPU ms"], rows)


def speed(arguments: argparse.Namespace) -> None:
    """The whole check, warm."""
    sets = {
        "meat with a label": sorted((data_dir() / "faults").glob("use-by-*")),
        "real packs": photo_files([data_dir() / "packs"]),
    }
    meat = Image.open(test_photos(1)[0].path)
    for warming in (random_label(meat, TODAY, 1).jpeg, jpeg(Image.open(sets["real packs"][0]))):
        check(read_photo(warming))
    rows = []
    for name, files in sets.items():
        seconds = [timed(lambda file: check(open_photo(file)), file)[0] for file in files]
        rows.append([name, len(files), *(f"{each:.2f}" for each in np.percentile(seconds, [50, 90, 100]))])
    print_table(["photos", "count", "median s", "90th percentile s", "slowest s"], rows)


if __name__ == "__main__":
    parts = {each.__name__: each for each in (packs, drawn, bare, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--turn", type=float, default=0, metavar="DEGREES")
    parser.add_argument("--scale", type=float, default=1)
    arguments = parser.parse_args()
    parts[arguments.part](arguments)
