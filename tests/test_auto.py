"""The default: the user chooses nothing, and gets a grade only where there is evidence for one."""

import json
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pytest

from fresh.catalogue.cards import card
from fresh.checking import check, check_files
from fresh.cli.main import main
from fresh.data.folders import LabelledPhoto, PhotoSet
from fresh.data.sets import local_photos
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.photos.intake import open_photo
from fresh.store.checks import check_counts
from fresh.store.database import FILE
from fresh.subjects import PRODUCE_FRESHNESS
from fresh.teaching.teach import teach
from tests.pictures import ON_SALE, first_test_photo


def some(data, folder, count=3):
    files = sorted((data / folder).iterdir())
    return files[:: len(files) // count][:count]


def photo_set(**files):
    return PhotoSet(
        [LabelledPhoto(str(file), label, file.read_bytes) for label in files for file in files[label]]
    )


@pytest.mark.parametrize(("grade", "action"), [("fresh", "sell"), ("spoiled", "discard")])
def test_known_pork_gets_the_meat_models_answer(data, grade, action):
    photo = open_photo(first_test_photo(grade))
    record = check(photo).record()
    assert (record["model"], record["graded_by"], record["food"], record["action"]) == (
        "auto",
        "meat",
        "pork",
        action,
    )
    assert record["probabilities"] == check(photo, "meat").record()["probabilities"]


def test_fruit_is_graded_by_its_own_model_and_prices(data):
    sound, rotten = (
        check(open_photo(max((data / "spoilage/stock-fruit" / grade).glob("orange*")))).record()
        for grade in ("fresh", "spoiled")
    )
    assert (sound["food"], sound["action"], sound["price"]) == (
        "orange",
        "sell",
        PRODUCE_FRESHNESS.assumptions["full_price"],
    )
    assert (rotten["food"], rotten["action"]) == ("orange", "discard")


@pytest.mark.parametrize(
    ("folder", "food", "advice"),
    [
        ("other-meat/beef-web/spoiled", "beef", "Three photos"),
        ("other-meat/whole-chickens/ungraded", "chicken", "teach it"),
        ("other-meat/fish/ungraded", "fish", "gills"),
    ],
)
def test_food_with_no_measured_skill_is_named_and_gets_no_leaning(data, folder, food, advice):
    for record in check_files(some(data, folder)):
        assert (record["food"], record["action"], record["label"], record["probabilities"]) == (
            food,
            "inspect",
            None,
            None,
        )
        assert advice in record["message"]
        assert "By hand" in record["message"]


@pytest.mark.parametrize("folder", ["outside/cooked", "outside/everyday"])
def test_other_things_are_refused(data, folder):
    for record in check_files(some(data, folder, 4)[1:]):  # The first everyday photo shows a fish.
        assert (record["status"], record["food"], record["action"]) == ("refused", None, None)


def test_the_users_word_for_the_food_wins_but_lifts_no_guard(data):
    pork, chicken = first_test_photo("fresh"), some(data, "other-meat/whole-chickens/ungraded")[0]
    as_beef = check(open_photo(pork), food="Beef")
    assert (as_beef.record()["food"], as_beef.worst.label, as_beef.route.needs_reference) == (
        "beef",
        None,
        True,
    )
    assert "pork" in as_beef.route.alternatives
    for food in ("pork", "bananas"):
        assert check(open_photo(chicken), food=food).record()["action"] == "inspect"
    with pytest.raises(FreshError, match="Did you mean banana"):
        check(open_photo(pork), food="bananna")


def test_a_photo_without_colour_gets_no_grade(data):
    record = check(open_photo(data / "faults/fresh-in-greyscale.jpg")).record()
    assert (record["label"], record["action"] in ON_SALE, "no colour" in record["message"]) == (
        None,
        False,
        True,
    )


def test_a_taught_model_is_used_for_its_food_in_grades_and_for_those_who_may_see_it(data):
    good, bad = (some(data, f"chicken/training/{grade}", 80) for grade in ("fresh", "spoiled"))
    report = teach(
        photo_set(gut=good, schlecht=bad),
        "hen",
        grades={"gut": "fresh", "schlecht": "spoiled"},
        food="chicken",
    )
    assert report.card.foods == ["chicken"]
    photo = open_photo(bad[0])
    record = check(photo, food="chicken").record()
    assert (record["graded_by"], record["label"], record["action"]) == ("hen", "spoiled", "discard")
    assert list(record["probabilities"]) == list(GRADES)
    assert check(photo, food="chicken", use_taught=False).record()["label"] is None
    assert check(open_photo(first_test_photo("fresh"))).record()["graded_by"] == "meat"


def test_teaching_only_fresh_chicken_gives_auto_no_grade_to_claim(data):
    files = some(data, "other-meat/whole-chickens/ungraded", 6)
    assert teach(photo_set(fresh=files), "hen", "meat").card.foods == ["chicken"]
    record = check(open_photo(files[0])).record()
    assert (record["label"], record["action"]) == (None, "inspect")


def test_a_stricter_teaching_of_pork_holds_under_auto(data):
    files = [entry.path for entry in local_photos("meat", "train") if entry.label == "fresh"][::60]
    teach(photo_set(**{"half-fresh": files}), "strict", "meat")
    assert "sell" not in [record["action"] for record in check_files(files[:5])]


def test_a_model_once_taught_as_auto_does_not_take_over_the_default(home, data):
    shutil.copytree(Path(__file__).parent / "store/format-1-models", home)
    with sqlite3.connect(home / FILE) as store:
        store.execute("UPDATE models SET name = 'auto' WHERE name = 'crate'")
    assert card("auto (taught)").grades == {"good": "fresh", "bad": "spoiled"}
    assert check(open_photo(first_test_photo("fresh"))).record()["action"] == "sell"


def test_the_commands_default_to_it(data, tmp_path, capsys):
    orange = max((data / "spoilage/stock-fruit/spoiled").glob("orange*"))
    fish = some(data, "other-meat/fish/ungraded")[0]
    assert main(["predict", str(orange), str(fish), "--format", "jsonl", "--save"]) == 0
    assert [json.loads(line)["food"] for line in capsys.readouterr().out.splitlines()] == ["orange", "fish"]
    assert [name for name, _ in check_counts()] == ["produce-freshness"]
    assert main(["explain", str(orange), str(fish), "--out", str(tmp_path)]) == 0
    assert "no grade to explain" in capsys.readouterr().out
    assert np.load(tmp_path / orange.stem / "explanation.npz")["label"] == "spoiled"
