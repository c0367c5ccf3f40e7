"""Keeps the slow steps of a training run on disk, so that a stopped run carries on where it was."""

import shutil
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import joblib
from tqdm import tqdm

from fresh.files import replacing
from fresh.paths import cache_dir

CHUNK = 64


def checkpoint_dir() -> Path:
    return cache_dir() / "training"


def step_name(title: str, *settings: object) -> str:
    """A name that changes with the settings."""
    return f"{title}-{joblib.hash(settings)[:8]}"


def resumable_map[Item, Result](
    step: str, compute: Callable[[Item], Result], items: Sequence[Item]
) -> list[Result]:
    """`compute` of each item, with progress. The name of the step must change whenever its results would."""
    results: list[Result] = []
    # Two threads: one prepares pictures while the other runs the network.
    with ThreadPoolExecutor(2) as pool, tqdm(desc=step, total=len(items), mininterval=2) as progress:
        for start in range(0, len(items), CHUNK):
            chunk = items[start : start + CHUNK]
            path = checkpoint_dir() / step / f"{start}-{len(chunk)}.joblib"
            if not path.exists():
                with replacing(path) as draft:
                    joblib.dump(list(pool.map(compute, chunk)), draft)
            results += joblib.load(path)
            progress.update(len(chunk))
    return results


def forget_checkpoints() -> None:
    shutil.rmtree(checkpoint_dir(), ignore_errors=True)
