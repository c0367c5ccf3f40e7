"""The freshness of produce on new sources, in a shop and on a tray: `python -m benchmarks.freshness`.

Prints its tables and writes the second into the model's card. It needs the sets that are for measuring only.
"""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from benchmarks.common import print_table, share, tray_photos
from fresh.cards import save_figures, shipped_card
from fresh.checking import check, check_files
from fresh.costs.live import live_choices
from fresh.costs.scenario import default_scenario
from fresh.costs.table import DISCARD, DISCOUNT, INSPECT
from fresh.data.sets import local_photos
from fresh.explain.engine import explain
from fresh.grades import FRESH, SPOILED
from fresh.paths import data_dir
from fresh.photos.intake import open_photo
from fresh.photos.pixels import resize_labels
from fresh.predictions import load_predictions
from fresh.subjects import PRODUCE, PRODUCE_FRESHNESS

MODEL = PRODUCE_FRESHNESS.default_model
ROT = 255  # In a mask.
Row = tuple[str, str]


def sources() -> Iterator[list[str]]:
    """By the live action. A refusal is not firm."""
    stored = load_predictions(shipped_card(MODEL), "sources")
    scenario = default_scenario(PRODUCE_FRESHNESS)
    actions = live_choices(stored.probabilities, stored.statuses, scenario, PRODUCE_FRESHNESS)
    names = np.char.partition(stored.files, "/")[:, 0]
    for title, rows in [*((f"`{name}`", names == name) for name in np.unique(names)), ("All", names != "")]:
        spoiled, fresh = (actions[rows & (stored.actual == grade)] for grade in (SPOILED, FRESH))
        on_sale = share(spoiled <= DISCOUNT) if len(spoiled) else "–"
        yield [title, share(actions[rows] != INSPECT), on_sale, share(fresh == DISCARD)]


def sound_produce() -> Iterator[Row]:
    for title, files in (
        ("Shop test photos", [entry.path for entry in local_photos(PRODUCE.photo_set, "test")]),
        ("Tray, loose", [file for file in tray_photos() if file.parent.name == "noBag"]),
        ("Tray, in a bag", [file for file in tray_photos() if file.parent.name == "bag"]),
    ):
        actions = [record["action"] for record in check_files(files, MODEL)]
        on_sale = share(action in ("sell", "discount") for action in actions)
        yield title, f"{on_sale} on sale, {actions.count('discard')} discarded"


def rot_masks() -> Iterator[Row]:
    shares, by_chance, actions = [], [], []
    for file in sorted((data_dir() / "rot-masks").glob("*.jpg")):
        result = check(open_photo(file), MODEL)
        evidence = explain(result.worst.piece.game).of(result.card.classes, "spoiled")
        mask = np.array(Image.open(file.with_name(f"{file.stem}-mask.png")).convert("L"))
        rot = resize_labels(mask, evidence.segments.shape) == ROT
        shares.append(rot[evidence.segments == evidence.shap.argmax()].mean())
        by_chance.append(rot.mean())
        actions.append(result.record()["action"])
    yield "Rotten fruit with outlines", f"{share(action == 'discard' for action in actions)} discarded"
    yield (
        "SHAP's strongest region on them",
        f"{np.mean(shares):.1%} is rot, and {np.mean(by_chance):.0%} by chance",
    )


if __name__ == "__main__":
    print_table(["Source left out", "Firm action", "Spoiled put on sale", "Fresh discarded"], list(sources()))
    results = [*sound_produce(), *rot_masks()]
    print_table(["Photos", "Result"], results)
    save_figures(MODEL, {"robustness": dict(results)})
