"""What `auto` answers on food of every kind, with nothing taught: `python -m benchmarks.auto`.

It needs the sets that are for measuring only. benchmarks.freshness has fruit and vegetables.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.common import print_table, share
from fresh.catalogue.cards import card
from fresh.catalogue.naming import name_food
from fresh.checking import check_each, check_files
from fresh.costs.scenario import default_scenario
from fresh.costs.table import ACTIONS
from fresh.data.gallery import evaluation_photo
from fresh.evaluation.model_predictions import model_predictions
from fresh.evaluation.outcome import LIVE, Outcome
from fresh.foods import Kind
from fresh.grades import GRADES, SPOILED
from fresh.paths import data_dir
from fresh.photos.files import photo_files
from fresh.photos.intake import read_photo
from fresh.subjects import MEAT
from fresh.workers import two_at_a_time

ON_SALE = ("sell", "discount")
GROUPED_EVERY, CHICKEN_EVERY = 5, 10


def other_food() -> Iterator[list[str]]:
    for name in (
        "other-meat/beef-web/fresh",
        "other-meat/beef-web/spoiled",
        "other-meat/chicken-patches/fresh",
        "other-meat/chicken-patches/spoiled",
        "chicken/*/fresh",
        "chicken/*/spoiled",
        "other-meat/*/ungraded",
        "outside/raw-meat",
        "outside/cooked",
        "outside/everyday",
    ):
        files = photo_files(data_dir().glob(name))[:: CHICKEN_EVERY if name.startswith("chicken") else 1]
        records = list(check_files(files))
        yield [
            f"`{name}`",
            str(len(records)),
            str(sum(record["status"] == "refused" for record in records)),
            *(str(sum(record["label"] == grade for record in records)) for grade in GRADES),
            str(sum(record["action"] in ON_SALE for record in records)),
        ]


def meat_set(set_name: str) -> list[str]:
    alone = Outcome(model_predictions(card(MEAT.default_model), set_name), default_scenario(MEAT), LIVE)
    rows = slice(None, None, GROUPED_EVERY if set_name == "grouped" else 1)
    files, spoiled = alone.predictions.files[rows], alone.predictions.actual[rows] == SPOILED
    by_meat = np.array(ACTIONS)[alone.chosen[rows]]
    sources = [(file, partial(evaluation_photo, set_name, file)) for file in files]
    if (
        set_name == "grouped"
    ):  # `auto` runs the shipped fit, which saw these. It gets each fold's stored answer.
        namings = two_at_a_time(lambda source: name_food(read_photo(source[1]())), sources)
        passed = [naming.could_be_pork and naming.kind is not Kind.PRODUCE for naming in namings]
        by_auto = np.where(passed, by_meat, "inspect")
    else:
        by_auto = np.array([result.record()["action"] or "inspect" for result in check_each(sources)])
    sold = np.isin(by_auto[spoiled], ON_SALE).sum()
    return [f"`{set_name}`", share(by_meat != "inspect"), share(by_auto != "inspect"), str(sold)]


if __name__ == "__main__":
    graded = [f"Called {grade}" for grade in GRADES]
    print_table(["Folder", "Photos", "Refused", *graded, "On sale"], list(other_food()))
    header = ["Set", "Firm actions of `meat`", "Through `auto`", "Spoiled on sale through `auto`"]
    print_table(header, list(map(meat_set, MEAT.evaluation_sets)))
