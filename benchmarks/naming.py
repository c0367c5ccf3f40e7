"""How well the food is named, and what is refused: `python -m benchmarks.naming`.

It needs the sets that are for measuring only.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.common import print_table, share, test_photos, tray_photos
from fresh.catalogue.naming import name_food
from fresh.data.plu import trained_products
from fresh.data.sets import local_photos
from fresh.data.shifted import shifted_photo
from fresh.finders.scene import Naming
from fresh.foods import FOODS
from fresh.paths import data_dir
from fresh.photos.files import photo_files
from fresh.photos.intake import open_photo, read_photo
from fresh.workers import two_at_a_time

# Model-labelled, in the order of the files' names: each food, and how many photos in a row show it.
WEB_MEAT = [
    *[("pork", 11), ("lamb", 14), ("beef", 2), ("chicken", 3), ("beef", 1), ("chicken", 1), ("beef", 3)],
    *[("pork", 1), ("beef", 15), ("chicken", 9), ("beef", 1), ("pork", 14)],
]
PORK_PHOTOS = 150
Case = tuple[str, list[Naming], list[str | None]]  # A title, the answers and the right foods.


def named(files: Iterable[Path]) -> list[Naming]:
    return list(two_at_a_time(lambda file: name_food(open_photo(file)), files))


def folder(name: str) -> list[Path]:
    return sorted(photo_files([data_dir() / name]))


def cases() -> Iterator[Case]:
    spoilage, shop, trays = local_photos("spoilage"), local_photos("produce", "test"), tray_photos()
    files = [entry.path for entry in spoilage]
    yield "Sound and rotten produce", named(files), [file.name.partition("-")[0] for file in files]
    products = trained_products()
    yield "Shop produce", named(each.path for each in shop), [products[each.label].food for each in shop]
    yield "Fruit on a tray", named(trays), [file.parent.parent.name for file in trays]
    web: list[str | None] = [food for food, count in WEB_MEAT for _ in range(count)]
    yield "Raw meat from the web", named(folder("outside/raw-meat")), web
    for title, files, food in (
        ("Beef", folder("other-meat/beef-on-black") + folder("other-meat/beef-web"), "beef"),
        ("Whole chickens", folder("other-meat/whole-chickens"), "chicken"),
        ("Patches of chicken", folder("other-meat/chicken-patches"), "chicken"),
        ("Chicken surface, from very close", folder("chicken")[::20], "chicken"),
        ("Fish", folder("other-meat/fish"), "fish"),
        ("Everyday things, refused", folder("outside/everyday"), None),
        ("Cooked food, refused", folder("outside/cooked"), None),
    ):
        yield title, named(files), [food] * len(files)
    pork = [entry.path for entry in test_photos(PORK_PHOTOS)]
    yield "Pork, `paper`", named(pork), ["pork"] * len(pork)
    shifted = two_at_a_time(lambda file: name_food(read_photo(shifted_photo(open_photo(file)))), pork)
    yield "Pork, `shifted`", list(shifted), ["pork"] * len(pork)


def row(title: str, namings: list[Naming], foods: list[str | None]) -> list[str]:
    pairs = [(naming.food, food) for naming, food in zip(namings, foods, strict=True)]
    others = [each for each, food in zip(namings, foods, strict=True) if food != "pork"] or namings
    return [
        title,
        share(said == food for said, food in pairs),
        share(FOODS.get(said or "") == FOODS.get(food or "") for said, food in pairs),
        share(naming.could_be_pork for naming in others),
    ]


if __name__ == "__main__":
    print_table(["Photos", "Right food", "Right kind", "Could be pork"], [row(*case) for case in cases()])
