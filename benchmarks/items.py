"""Whether each item of a photo is found and judged: `python -m benchmarks.items [SCENES] [--only PART]`.

The scenes are seeded, and made from test photos on grounds that are drawn only here.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path
from statistics import median
from time import perf_counter
from uuid import uuid4

import numpy as np
from numpy.random import default_rng

from benchmarks.common import ON_SALE, Target, drawn, print_table, print_targets, test_photos, timed
from benchmarks.scenes import Cutout, Scene, any_ground, board, crate, fruit_cutout, meat_cutout, packs
from fresh.catalogue.loading import load_model
from fresh.checking import check, check_with
from fresh.data.sets import local_photos
from fresh.data.shifted import shifted_photo
from fresh.packs import scan
from fresh.photos.intake import Photo, open_photo, read_photo
from fresh.photos.pixels import resize_labels, to_jpeg
from fresh.routing import route
from fresh.subjects import PRODUCE_FRESHNESS
from fresh.verdicts import Check, Verdict
from fresh.workers import two_at_a_time

WIDTHS, GAPS = (100, 120, 160, 220, 400), (0, 20, 50)
FRUIT_SOURCE = "stock-fruit"
SAME_OUTLINE = 0.5  # Their overlap, as a share of their union.
TIMED = 5


def meat(grade: str) -> Iterator[np.ndarray]:
    return (open_photo(entry.path).pixels for entry in cycle(test_photos(None)) if entry.label == grade)


def fruit() -> tuple[dict[tuple[str, str], list[Cutout]], int]:
    """By food and grade, and the fold that never saw them. The finder was tuned on the other half."""
    photos = [entry for entry in local_photos("spoilage") if entry.file.startswith(FRUIT_SOURCE)][1::2]
    cutouts = defaultdict(list)
    for entry in photos:
        if cutout := fruit_cutout(open_photo(entry.path).pixels):
            cutouts[Path(entry.file).name.partition("-")[0], entry.label].append(cutout)
    return cutouts, photos[0].fold


def own_verdict(result: Check, mask: np.ndarray) -> Verdict | None:
    mask = resize_labels(mask, result.worst.piece.outline.shape)
    for verdict in result.verdicts:
        if (verdict.piece.outline & mask).sum() > SAME_OUTLINE * (verdict.piece.outline | mask).sum():
            return verdict
    return None


def verdict_at(result: Check, mask: np.ndarray) -> Verdict | None:
    """Of the item that covers most of a mask. A pack's outline may take in its tray."""
    mask = resize_labels(mask, result.worst.piece.outline.shape)
    return next((each for each in result.verdicts if each.piece.outline[mask].mean() > 0.5), None)


def is_on_sale(verdict: Verdict | None) -> bool:
    return verdict is not None and verdict.decision.action in ON_SALE


def boards(count: int) -> Iterator[Target]:
    # The first boards of another seed showed a fault that was then mended, so they no longer count.
    rng, fresh, spoiled = default_rng(17), *(islice(meat(each), 60, None) for each in ("fresh", "spoiled"))
    layouts = list(islice(cycle(product(WIDTHS, GAPS)), count))

    def scene(width: int, gap: int) -> Scene:
        large, small = meat_cutout(rng, next(fresh), 560), meat_cutout(rng, next(spoiled), width)
        return board(any_ground(rng), large, small, gap, mirrored=rng.uniform() < 0.5)

    def judged(scene: Scene) -> tuple[bool, bool, bool]:
        result = check(scene.photo)
        bad, good = (own_verdict(result, mask) for mask in scene.masks)
        return is_on_sale(bad or result.worst), bad is not None, is_on_sale(good)

    sold, outlined, kept = np.array(list(two_at_a_time(judged, (scene(*each) for each in layouts)))).T
    yield Target("A spoiled piece of 100 px or more beside a fresh one: on sale", sold.tolist(), most=0)
    apart = [bool(hit) for hit, (_, gap) in zip(outlined, layouts, strict=True) if gap]
    yield Target("The same, 20 px or more apart: its own outline", apart, least=0.95)
    yield Target("The fresh piece beside it: on sale", kept.tolist())


def strips(count: int) -> Iterator[Target]:
    pairs = islice(zip(meat("fresh"), meat("spoiled"), strict=True), count)
    photos = (read_photo(to_jpeg(np.hstack([good, bad[:, 140:280], good]))) for good, bad in pairs)
    worst = [result.worst for result in two_at_a_time(check, photos)]
    yield Target("A spoiled strip of a seventh: on sale", list(map(is_on_sale, worst)), most=0)


def narrow_strips(count: int) -> Iterator[Target]:
    def striped(good: np.ndarray, bad: np.ndarray, left: int) -> Photo:
        return read_photo(to_jpeg(np.hstack([good[:, :left], bad[:, 178:238], good[:, left + 60 :]])))

    lefts = default_rng(16).integers(60, 296, count).tolist()
    photos = map(striped, meat("fresh"), meat("spoiled"), lefts, strict=False)
    sold = [is_on_sale(result.worst) for result in two_at_a_time(check, photos)]
    yield Target("The same on a square piece, where the strip is 60 px wide: on sale", sold, most=0)


def filmed_packs(count: int) -> Iterator[Target]:
    rng, fresh, spoiled = default_rng(16), meat("fresh"), meat("spoiled")

    def judged(scene: Scene) -> list[bool]:
        result = check(scene.photo)
        bad, *others = (verdict_at(result, mask) for mask in scene.masks)
        return [is_on_sale(bad or result.worst), len(result.verdicts) == 3, *map(is_on_sale, others)]

    three = ([next(spoiled), next(fresh), next(fresh)] for _ in range(count // 3))
    rows = np.array(list(two_at_a_time(judged, (packs(rng, any_ground(rng), each) for each in three))))
    yield Target("Three packs under film, one spoiled: that one on sale", rows[:, 0].tolist(), most=0)
    yield Target("The same: exactly three items", rows[:, 1].tolist())
    yield Target("The fresh packs: on sale", rows[:, 2:].ravel().tolist())


def crate_scenes(count: int, columns: int, size: int) -> Iterator[Scene]:
    rng, (cutouts, _) = default_rng(16), fruit()
    for number, food in enumerate(islice(cycle(("apple", "orange")), count)):
        sound, rotten = cutouts[food, "fresh"], cutouts[food, "spoiled"]
        fruits = [
            rotten[number // 2 % len(rotten)],
            *(sound[at] for at in rng.integers(len(sound), size=size - 1)),
        ]
        yield crate(rng, any_ground(rng), fruits, columns, fill=rng.uniform(0.8, 1.05))


def crates(count: int) -> Iterator[Target]:
    model = load_model(PRODUCE_FRESHNESS.default_model, fruit()[1])

    def judged(scene: Scene) -> list[bool]:
        result = check_with(scene.photo, model)
        bad, *others = (own_verdict(result, mask) for mask in scene.masks)
        return [bad is not None and not is_on_sale(bad), *map(is_on_sale, others)]

    rows = np.array(list(two_at_a_time(judged, crate_scenes(count // 2, 4, 12))))
    yield Target("One rotten fruit among 11 sound ones: found", rows[:, 0].tolist(), least=0.9)
    yield Target("The sound ones: on sale", rows[:, 1:].ravel().tolist(), least=0.85)


def single_photos(count: int) -> dict[str, list[Photo]]:
    photos = [open_photo(entry.path) for entry in test_photos(count)]
    return {
        "paper": photos,
        "grouped": [open_photo(entry.path) for entry in drawn(local_photos("meat"), count)],
        "shifted": [read_photo(shifted_photo(photo)) for photo in photos],
    }


def singles(count: int) -> Iterator[Target]:
    for name, photos in single_photos(count).items():
        alone = [not result.several for result in two_at_a_time(check, photos)]
        yield Target(f"Single pieces of `{name}`: one outline", alone, least=0.97)


def as_a_whole(photo: Photo) -> None:
    """`check` without the search for items."""
    route(scan(photo, None, None, None, use_list=True).photo, [])


def times() -> None:
    """Each call gets a photo under a new checksum, so that nothing is remembered."""
    warm, *scenes = crate_scenes(TIMED + 1, 6, 24)
    check(warm.photo)
    pork = single_photos(5 * TIMED)
    lemons = [open_photo(entry.path) for entry in local_photos("spoilage") if "lemons/" in entry.file]
    rows = []
    for title, photos in (
        ("Pork, `paper`", pork["paper"]),
        ("Pork, `shifted`", pork["shifted"]),
        ("A lemon", lemons),
    ):
        seconds = np.array([_pair(photo) for photo in photos[: 5 * TIMED]])
        ratios = seconds[:, 0] / seconds[:, 1]
        rows.append(
            [
                title,
                f"{median(seconds[:, 0]):.2f} s",
                f"{median(ratios):.2f}×",
                f"{np.divide(*seconds.sum(0)):.2f}×",
            ]
        )
    print_table(["One item", "Median time", "Median ratio", "Ratio of the totals"], rows)
    outlined, graded = np.median([_outlined_and_graded(scene.photo) for scene in scenes], axis=0)
    print_table(["24 items", "Outlines", "Grades"], [["Median time", f"{outlined:.1f} s", f"{graded:.1f} s"]])


def _pair(photo: Photo) -> list[float]:
    return [timed(work, replace(photo, checksum=uuid4().hex))[0] for work in (check, as_a_whole)]


def _outlined_and_graded(photo: Photo) -> tuple[float, float]:
    start, shown = perf_counter(), []
    check(photo, watch=lambda _: shown.append(perf_counter()))
    return shown[-1] - start, perf_counter() - start


def main() -> None:
    parts = {
        "boards": boards,
        "strips": strips,
        "narrow": narrow_strips,
        "packs": filmed_packs,
        "crates": crates,
        "singles": singles,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenes", type=int, nargs="?", default=100, help="of each kind, and half as many crates"
    )
    parser.add_argument("--only", choices=[*parts, "times"])
    arguments = parser.parse_args()
    for name, part in parts.items():
        if arguments.only in (None, name):
            print_targets(part(arguments.scenes))
    if arguments.only in (None, "times"):
        times()


if __name__ == "__main__":
    main()
