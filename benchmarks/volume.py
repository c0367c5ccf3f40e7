"""Time and peak memory of the commands as photos multiply: `python -m benchmarks.volume`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.common import print_table
from fresh.data.sets import local_photos

CLASSES = 68


def fill(folder: Path, photo_set: str, count: int) -> None:
    """Uneven classes. The public photos come round again, each copy with a checksum of its own."""
    photos = local_photos(photo_set)
    classes = np.random.default_rng(0).zipf(1.4, count) % CLASSES
    classes[: 2 * CLASSES] = np.arange(2 * CLASSES) // 2
    by_label = sorted({entry.label for entry in photos})
    pools = [[entry for entry in photos if entry.label == label] for label in by_label]
    for number, label in enumerate(classes):
        pool = pools[label % len(pools)]
        path = folder / f"{4000 + label} Äpfel" / f"{number}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pool[number % len(pool)].path.read_bytes() + str(number).encode())


def usage_of(*arguments: str) -> tuple[float, float]:
    """Processor seconds, which other work on the machine hardly changes, and the peak memory in GB."""
    process = subprocess.Popen([sys.executable, "-m", "fresh", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 2**20


def main() -> None:
    rows = []
    for command, photo_set, counts in (
        ("predict", "meat", (500, 5000)),
        ("train", "produce", (1000, 10_000)),
    ):
        for count in counts:
            with tempfile.TemporaryDirectory() as folder:
                os.environ["FRESH_HOME"] = f"{folder}/.home"
                fill(Path(folder), photo_set, count)
                seconds, peak = usage_of(command, folder, *["--name", "many"] * (command == "train"))
            rows.append(
                [
                    f"`fresh {command}`",
                    f"{count:,}",
                    f"{seconds:.0f} s",
                    f"{1000 * seconds / count:.0f} ms",
                    f"{peak:.2f} GB",
                ]
            )
    print_table(["Command", "Photos", "Processor time", "A photo", "Peak memory"], rows)


if __name__ == "__main__":
    main()
