"""Stores as release 0.1.0 wrote them. Never regenerate them: add a step to MIGRATIONS."""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from fresh.cards import finder_path
from fresh.catalogue.cards import card
from fresh.catalogue.loading import build_base
from fresh.checking import check
from fresh.cli.main import main
from fresh.data.examples import synthetic
from fresh.errors import FreshError
from fresh.paths import assets_dir
from fresh.photos.intake import open_photo, read_photo
from fresh.predictions import HELD, OWN_SET, load_predictions
from fresh.store.checks import SavedCheck, check_counts, saved_checks
from fresh.store.database import FILE
from fresh.store.migrations import MIGRATIONS
from fresh.store.photos import kept_photos
from fresh.subjects import MEAT
from fresh.training.detectors import shipped_finder
from fresh.training.recipes import train_recipe
from tests.pictures import drawn, first_test_photo, write_classes

HERE = Path(__file__).parent
ANSWERS = json.loads((HERE / "format-1-answers.json").read_bytes())  # The three likeliest, from that release.


@pytest.fixture
def old_store(home):
    """Taught from meat (counter), from produce (our-scale), and as a new food (crate)."""
    return shutil.copytree(HERE / "format-1-models", home)


def photo(title):
    return open_photo(first_test_photo(title)) if title.islower() else read_photo(synthetic(title).data)


def test_photos_checks_and_predictions_open_whole(home):
    shutil.copytree(HERE / "format-1", home)
    assert check(photo("Apples"), "fruit").record()["label"] == "4011 Äpfel grün"
    assert len(load_predictions(card("fruit"), OWN_SET).files) == 10
    assert [(each.label, read_photo(each.read()).pixels.shape) for each in kept_photos()] == [
        ("Lime", (64, 64, 3))
    ]
    assert saved_checks(card("meat")) == [
        SavedCheck("meat", card("meat").version, "1", "ok", "fresh", 0.25, "spoiled", "2027-01-04")
    ]


@pytest.mark.parametrize("model", ANSWERS)
def test_taught_models_answer_as_they_did(old_store, data, model):
    for title, then in ANSWERS[model].items():
        now = check(photo(title), model).worst
        assert (now.piece.status, now.decision.action) == (then["status"], then["action"])
        # Processors round the scale's int8 backbone differently.
        tolerance = {"rel": 0.02, "abs": 1e-4} if card(model).graded else {"abs": 0.1}
        chances = {name: now.probabilities[name] for name in then["probabilities"]}
        assert chances == pytest.approx(then["probabilities"], **tolerance)


def test_a_retrained_finder_changes_no_taught_model(old_store, data, tmp_path, monkeypatch):
    assets = shutil.copytree(
        assets_dir(),
        tmp_path / "assets",
        copy_function=shutil.copyfile,
        ignore=shutil.ignore_patterns("*-ft*", "predictions"),
    )
    monkeypatch.setattr("fresh.paths.app_root", lambda: assets.parent)
    blind = {name: 0 * values for name, values in shipped_finder(MEAT).items()}
    monkeypatch.setattr("fresh.training.meat_finder.train", lambda: blind)
    before = card("meat").depends_on.finder_version
    train_recipe("meat-finder")
    assert card("counter").depends_on.finder_version == before != card("meat").depends_on.finder_version
    assert build_base(card("counter")).predict(photo("fresh")).pieces[0].status == "ok"


@pytest.mark.parametrize(
    "change", [{"finder_version": "00000000"}, {"features": 99}, {"encoders": {"resnet18.tv_in1k": "0"}}]
)
def test_a_model_never_runs_on_other_parts_than_it_was_fitted_on(old_store, change):
    counter = card("counter")
    with pytest.raises(FreshError, match="this Fresh does not have"):
        build_base(replace(counter, depends_on=msgspec.structs.replace(counter.depends_on, **change)))


@pytest.mark.parametrize(("finder", "version"), [("meat", "3c79eee4"), ("produce", "0a55d0c4")])
def test_released_finders_stay(finder, version):
    assert hashlib.sha256(finder_path(finder, version).read_bytes()).hexdigest().startswith(version)


def test_checks_go_to_the_model_that_made_them_and_none_is_lost(old_store):
    assert [each.checksum for each in saved_checks(card("counter"))] == ["1"]
    assert sum(check_counts().values()) == 5


def test_costs_holds_what_the_store_would_be_told_to_hold(old_store):
    statuses = load_predictions(card("counter"), OWN_SET).statuses
    assert HELD in statuses
    assert "ok" not in statuses


def test_an_old_model_can_be_taught_more(old_store, tmp_path):
    folder = write_classes(tmp_path, {"chop": drawn("Half-fresh", 2)})
    assert main(["train", str(folder), "--name", "our-scale", "--from", "our-scale", "--replace"]) == 0
    assert check(photo("Oranges"), "our-scale").record()["label"] == "Orange"


def test_a_failed_migration_leaves_the_old_format(old_store, monkeypatch):
    def fail(_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr("fresh.store.migrations._mark_holds", fail)
        with pytest.raises(FreshError, match="Nothing was changed"):
            kept_photos()
    with closing(sqlite3.connect(old_store / FILE)) as store:
        assert store.execute("PRAGMA user_version").fetchone() == (1,)
        assert len(kept_photos()) == 1
        assert store.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
