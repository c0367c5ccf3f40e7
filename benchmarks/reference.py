"""Red meat against three fresh photos: `python -m benchmarks.reference [train]`.

References are drawn at random from the fresh photos, and grade only photos of other look-alike groups. The
pork model takes no part. The limits were chosen on the training photos, so the test photos are the default.
"""

import os
import sys
import tempfile
from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from benchmarks.common import ON_SALE, Target, print_table, print_targets
from fresh.catalogue.loading import load_model
from fresh.checking import decide
from fresh.data.folders import LabelledPhoto
from fresh.data.sets import local_photos
from fresh.errors import FreshError
from fresh.grades import FRESH, GRADES, SPOILED
from fresh.paths import data_dir
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import to_jpeg
from fresh.subjects import MEAT
from fresh.teaching.reference import teach_reference

DRAWS = 40
LIGHTS = {"warm": (1.15, 1, 0.85), "pink": (1.1, 0.93, 1.03), "30% brighter": (1.3, 1.3, 1.3)}
Trial = tuple[list[Path], list[tuple[Path, str]]]  # The references, and the photos with their grades.


def pork_trials(split: str) -> list[Trial]:
    photos = local_photos(MEAT.photo_set, split)[:: 1 if split == "test" else 4]
    fresh, rng = [each for each in photos if each.label == GRADES[FRESH]], np.random.default_rng(0)
    trials = []
    for _ in range(DRAWS):
        drawn = [fresh[row] for row in rng.choice(len(fresh), 3, replace=False)]
        others = [each for each in photos if each.group not in {one.group for one in drawn}]
        trials.append(([each.path for each in drawn], [(each.path, each.label) for each in others]))
    return trials


def beef_trials() -> list[Trial]:
    photos = [(file, file.parent.name) for file in sorted(data_dir().glob("other-meat/beef-web/*/*"))]
    threes = combinations([file for file, grade in photos if grade == GRADES[FRESH]], 3)
    return [(list(three), [each for each in photos if each[0] not in three]) for three in threes]


def measured(title: str, food: str, trials: list[Trial]) -> tuple[list[str], list[Target]]:
    models, refused = [], 0
    for number, (references, graded) in enumerate(trials):
        photos = [LabelledPhoto(file.name, GRADES[FRESH], file.read_bytes) for file in references]
        try:
            model = load_model(teach_reference(photos, f"{food}-{number}", food, overwrite=False).card.name)
            models.append((model, set(graded)))
        except FreshError:
            refused += 1
    actions = defaultdict(list)
    for file, grade in sorted(set().union(*(graded for _, graded in models))):
        photo = open_photo(file)
        views = {grade: photo}
        if grade == GRADES[SPOILED]:
            lit = {name: (photo.pixels * np.array(gain)).clip(0, 255) for name, gain in LIGHTS.items()}
            views |= {name: read_photo(to_jpeg(pixels.astype(np.uint8), 95)) for name, pixels in lit.items()}
        for name, view in views.items():
            for model in (model for model, graded in models if (file, grade) in graded):
                actions[name].append(decide(view, model.card, model.predict(view)).worst.decision.action)

    def share(name: str, *wanted: str) -> str:
        hits = [action in wanted for action in actions[name]]
        return f"{np.mean(hits):.1%}" if hits else "–"

    on_sale = [share(name, *ON_SALE) for name in (*GRADES, *LIGHTS)]
    discarded = [share(GRADES[grade], "discard") for grade in (FRESH, SPOILED)]
    fresh, spoiled = ([action in ON_SALE for action in actions[GRADES[grade]]] for grade in (FRESH, SPOILED))
    return [title, *on_sale, *discarded, f"{refused} of {len(trials)}"], [
        Target(f"{title}: fresh put on sale", fresh, least=0.85),
        Target(f"{title}: spoiled put on sale", spoiled, most=0),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRESH_HOME"] = home
        split = sys.argv[1] if len(sys.argv) > 1 else "test"
        beef, beef_targets = measured("Beef from the web", "beef", beef_trials())
        pork, pork_targets = measured(f"Pork, {split} photos", "pork", pork_trials(split))
    print_targets(beef_targets + pork_targets)
    sold = [f"{name.capitalize()} on sale" for name in (*GRADES, *(f"spoiled, {each}," for each in LIGHTS))]
    print_table(["Photos", *sold, "Fresh discarded", "Spoiled discarded", "References refused"], [beef, pork])
