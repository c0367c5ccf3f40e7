"""How `auto` grades produce and the pork that it knows: `python -m benchmarks.auto [PHOTOS]`.

It needs the sets that are for measuring only. A run on all photos also writes to the freshness model's card.
"""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.common import (
    ON_SALE,
    Target,
    drawn,
    photo_limit,
    print_table,
    print_targets,
    share,
    test_photos,
    tray_sets,
)
from fresh.cards import save_figures, shipped_card
from fresh.catalogue.naming import name_food
from fresh.checking import check, check_each, check_files
from fresh.costs.live import live_choices
from fresh.costs.scenario import default_scenario
from fresh.costs.table import ACTIONS
from fresh.data.gallery import evaluation_photo
from fresh.explain.engine import explain
from fresh.foods import Kind
from fresh.grades import FRESH, SPOILED
from fresh.paths import data_dir
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize_labels
from fresh.predictions import Predictions, load_predictions
from fresh.subjects import MEAT, PRODUCE, PRODUCE_FRESHNESS, Subject
from fresh.workers import two_at_a_time

ROT = 255  # In a mask.
SET_PHOTOS = 451  # `grouped` is five times as large as the other two.
FIRM_WITHIN = 0.02  # Of the meat model's own share of firm actions.
Row = tuple[str, str]


def stored_actions(subject: Subject, set_name: str) -> tuple[Predictions, np.ndarray]:
    stored = load_predictions(shipped_card(subject.default_model), set_name)
    chosen = live_choices(stored.probabilities, stored.statuses, default_scenario(subject), subject)
    return stored, np.array(ACTIONS)[chosen]


def sources() -> tuple[list[list[str]], list[Target]]:
    """From the stored predictions, because the shipped fit has seen every source. A refusal is not firm."""
    stored, actions = stored_actions(PRODUCE_FRESHNESS, "sources")

    def hits(rows: np.ndarray) -> list[list[bool]]:
        spoiled, fresh = (actions[rows & (stored.actual == grade)] for grade in (SPOILED, FRESH))
        return [
            each.tolist()
            for each in (actions[rows] != "inspect", np.isin(spoiled, ON_SALE), fresh == "discard")
        ]

    names = np.char.partition(stored.files, "/")[:, 0]
    table = [
        [f"`{name}`", *(share(each) if each else "–" for each in hits(names == name))]
        for name in np.unique(names)
    ]
    firm, sold, discarded = hits(names != "")
    return table, [
        Target("Produce, each source left out: firm actions", firm, least=0.85),
        Target("The same: spoiled put on sale", sold, most=0.02),
        Target("The same: fresh discarded", discarded, most=0.02),
    ]


def sound_produce(title: str, files: list[Path], least: float) -> tuple[Row, Target]:
    actions = [record["action"] for record in check_files(files)]
    sold = [action in ON_SALE for action in actions]
    result = f"{share(sold)} on sale, {actions.count('discard')} discarded"
    return (title, result), Target(f"Sound produce put on sale: {title.lower()}", sold, least)


def rot_masks(most: int | None) -> tuple[list[Row], Target]:
    """A photo that gets no grade has no explanation, and counts as a miss."""
    shares, by_chance, discarded = [], [], []
    for file in drawn(sorted((data_dir() / "rot-masks").glob("*.jpg")), most):
        result = check(open_photo(file))
        mask = np.array(Image.open(file.with_name(f"{file.stem}-mask.png")).convert("L"))
        by_chance.append(np.mean(mask == ROT))
        discarded.append(result.record()["action"] == "discard")
        if not result.worst.label:
            shares.append(0.0)
            continue
        evidence = explain(result.worst.piece.game).of(result.card.classes, "spoiled")
        rot = resize_labels(mask, evidence.segments.shape) == ROT
        shares.append(rot[evidence.segments == evidence.shap.argmax()].mean())
    strongest = f"{np.mean(shares):.1%} is rot, and {np.mean(by_chance):.0%} by chance"
    rows = [
        ("Rotten fruit with outlines", f"{share(discarded)} discarded"),
        ("SHAP's strongest region on them", strongest),
    ]
    return rows, Target("Share of SHAP's strongest region that is rot", shares, least=0.85)


def meat_set(set_name: str, most: int | None) -> Iterator[Target]:
    stored, actions = stored_actions(MEAT, set_name)
    rows = drawn(range(len(actions)), most or SET_PHOTOS)
    by_meat, spoiled = actions[rows], stored.actual[rows] == SPOILED
    photos = [(file, partial(evaluation_photo, set_name, file)) for file in stored.files[rows]]
    if set_name == "grouped":
        # The shipped fit has seen these, so `auto` only names them, and gets each fold's stored answer.
        namings = two_at_a_time(lambda photo: name_food(read_photo(photo[1]())), photos)
        passed = [naming.could_be_pork and naming.kind is not Kind.PRODUCE for naming in namings]
        by_auto = np.where(passed, by_meat, "inspect")
    else:
        by_auto = np.array([result.record()["action"] or "inspect" for result in check_each(photos)])
    alone = float(np.mean(by_meat != "inspect"))
    title = f"Pork, `{set_name}`"
    yield Target(
        f"{title}: firm actions (`meat` alone: {alone:.1%})",
        (by_auto != "inspect").tolist(),
        alone - FIRM_WITHIN,
    )
    if spoiled.any():
        yield Target(f"{title}: spoiled put on sale", np.isin(by_auto[spoiled], ON_SALE).tolist(), most=0)


def main() -> None:
    most = photo_limit(__doc__)
    by_source, source_targets = sources()
    shop = [entry.path for entry in test_photos(most, PRODUCE.photo_set)]
    sound = [
        sound_produce("Shop test photos", shop, least=0.97),
        *(sound_produce(title, files, least=0.85) for title, files in tray_sets(most).items()),
    ]
    rot_rows, rot_target = rot_masks(most)
    pork = [target for set_name in MEAT.evaluation_sets for target in meat_set(set_name, most)]
    print_targets([*source_targets, *(target for _, target in sound), rot_target, *pork])
    print_table(["Source left out", "Firm action", "Spoiled put on sale", "Fresh discarded"], by_source)
    results = [*(row for row, _ in sound), *rot_rows]
    print_table(["Photos", "Result"], results)
    if most is None:
        save_figures(PRODUCE_FRESHNESS.default_model, {"robustness": dict(results)})


if __name__ == "__main__":
    main()
