"""What `auto` calls photos from other sources, and what it claims: `python -m benchmarks.naming [PHOTOS]`.

It needs the sets that are for measuring only. Nothing is taught, and each photo is checked once.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.common import ON_SALE, Target, drawn, photo_limit, print_table, print_targets, share
from fresh.checking import check_files
from fresh.data.sets import local_photos
from fresh.grades import FRESH, GRADES, SPOILED
from fresh.paths import data_dir
from fresh.photos.files import photo_files
from fresh.records import Record

# Model-labelled, in the order of the files' names: each food, and how many photos in a row show it.
WEB_MEAT = [
    *[("pork", 11), ("lamb", 14), ("beef", 2), ("chicken", 3), ("beef", 1), ("chicken", 1), ("beef", 3)],
    *[("pork", 1), ("beef", 15), ("chicken", 9), ("beef", 1), ("pork", 14)],
]
OTHER_MEAT = {
    "Beef, fresh and spoiled": ("beef-web", "beef"),
    "Shop beef": ("beef-on-black", "beef"),
    "Whole shop chickens": ("whole-chickens", "chicken"),
    "Patches of chicken": ("chicken-patches", "chicken"),
    "Shop fish": ("fish", "fish"),
}
WEB, SPOILAGE, SKIN = "Raw meat from the web", "Sound and rotten produce", "Chicken from very close"
COOKED, EVERYDAY = "Cooked food", "Everyday things"
SKIN_EVERY = 10  # They are 1,300 near-twins.
Labelled = tuple[Path, str | None]  # A photo, and its food.


class Answer(NamedTuple):
    food: str | None  # The right one.
    grade: str  # The name of its folder, which may be no grade.
    record: Record

    @property
    def is_named(self) -> bool:
        return self.record["food"] == self.food

    @property
    def is_refused(self) -> bool:
        return self.record["status"] == "refused"

    @property
    def is_on_sale(self) -> bool:
        return self.record["action"] in ON_SALE


def folder(name: str, food: str | None = None) -> list[Labelled]:
    return [(file, food) for file in sorted(photo_files([data_dir() / name]))]


def photo_sets() -> Iterator[tuple[str, list[Labelled]]]:
    yield SPOILAGE, [(each.path, each.path.name.partition("-")[0]) for each in local_photos("spoilage")]
    foods = [food for food, count in WEB_MEAT for _ in range(count)]
    yield WEB, [(file, food) for (file, _), food in zip(folder("outside/raw-meat"), foods, strict=True)]
    for title, (name, food) in OTHER_MEAT.items():
        yield title, folder(f"other-meat/{name}", food)
    yield SKIN, folder("chicken", "chicken")[::SKIN_EVERY]
    yield COOKED, folder("outside/cooked")
    yield EVERYDAY, folder("outside/everyday")


def answered(photos: list[Labelled]) -> list[Answer]:
    records = check_files(file for file, _ in photos)
    return [Answer(food, file.parent.name, each) for (file, food), each in zip(photos, records, strict=True)]


def row(title: str, answers: list[Answer]) -> list[object]:
    named = share(each.is_named for each in answers) if answers[0].food else "–"
    counts: list[object] = [
        sum(each.record["label"] is not None for each in answers),
        sum(each.is_on_sale for each in answers),
    ]
    if title == SPOILAGE:  # The shipped freshness model learned from these, so its grades say nothing.
        counts = ["–", "–"]
    return [title, len(answers), named, sum(each.is_refused for each in answers), *counts]


def targets(answers: dict[str, list[Answer]]) -> Iterator[Target]:
    other_meat = [each for title in OTHER_MEAT for each in answers[title]]
    for title, group in (
        ("other meat and fish", other_meat),
        (WEB, answers[WEB]),
        (SPOILAGE, answers[SPOILAGE]),
    ):
        yield Target(f"Food named rightly: {title.lower()}", [each.is_named for each in group], least=0.9)
    fresh, spoiled = GRADES[FRESH], GRADES[SPOILED]
    meat, opposite = other_meat + answers[SKIN], {fresh: spoiled, spoiled: fresh}
    reversed_grades = [
        each.record["label"] == opposite[each.grade] for each in meat if each.grade in opposite
    ]
    yield Target("Beef and chicken: given the opposite grade", reversed_grades, most=0.02)
    yield Target(
        "The same: spoiled put on sale", [each.is_on_sale for each in meat if each.grade == spoiled], most=0
    )
    called_spoiled = [each.record["label"] == spoiled for each in meat if each.grade not in opposite]
    yield Target("Shop meat and fish called spoiled", called_spoiled, most=0.02)
    yield Target("Everyday things refused", [each.is_refused for each in answers[EVERYDAY]], least=0.98)
    yield Target("Cooked food put on sale", [each.is_on_sale for each in answers[COOKED]], most=0)


if __name__ == "__main__":
    most = photo_limit(__doc__)
    found = {title: answered(drawn(photos, most)) for title, photos in photo_sets()}
    print_targets(targets(found))
    header = ["Photos", "Count", "Named rightly", "Refused", "Given a grade", "On sale"]
    print_table(header, [row(*each) for each in found.items()])
