"""Red meat against three photos of it when fresh."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.checking import check, check_files
from fresh.cli.main import main
from fresh.data.sets import local_photos
from fresh.explain.engine import explain
from fresh.grades import FRESH
from fresh.models.reference import share_kept
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize, to_jpeg
from fresh.store.models import taught_cards
from tests.pictures import ON_SALE, first_test_photo, write_classes

BOARD = (150, 155, 160)


@pytest.fixture
def beef(data):
    return {grade: sorted((data / "other-meat/beef-web" / grade).iterdir()) for grade in ("fresh", "spoiled")}


def train(tmp_path, files, name="counter"):
    write_classes(tmp_path / name, {"fresh": files})
    return main(["train", str(tmp_path / name), "--name", name, "--from", "meat"])


def on_the_board(file, place=0, gain=(1, 1, 1), ground=BOARD):
    """One store's set-up: the middle of a photo of beef, on one board."""
    board = np.full((480, 640, 3), ground, float)
    pixels = open_photo(file).pixels
    top, left = np.array(pixels.shape[:2]) // 4
    board[70:410, 100 + place : 500 + place] = resize(pixels[top:-top, left:-left], 400, 340)
    return to_jpeg((board * gain).clip(0, 255).astype(np.uint8))


def test_three_fresh_photos_grade_beef_under_auto_with_overlays(beef, tmp_path, capsys):
    first, second, third, _, fifth = beef["fresh"]
    assert check(open_photo(fifth)).route.needs_reference
    assert train(tmp_path, [file.read_bytes() for file in (first, second, third)]) == 0
    assert "uses it for beef" in capsys.readouterr().out
    assert check(open_photo(fifth)).record()["action"] == "sell"
    actions = [record["action"] for record in check_files(beef["spoiled"])]
    assert "discard" in actions
    assert not set(ON_SALE) & set(actions)

    piece = check(open_photo(fifth), "counter").worst.piece
    explanation = explain(piece.game)
    assert explanation.value == pytest.approx(piece.log_odds, abs=1e-3)
    assert explanation.shap[FRESH].sum() > 0
    assert main(["cost", "--model", "counter", "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out)["photos"] == 3


def test_other_light_or_another_ground_sells_no_spoiled_beef(beef, tmp_path):
    fresh = beef["fresh"][0]
    assert train(tmp_path, [on_the_board(fresh, place) for place in (0, 20, 40)]) == 0
    assert check(read_photo(on_the_board(fresh, 10)), "counter").record()["action"] == "sell"
    for change in (
        {"gain": (1.2, 1, 0.8)},
        {"gain": (1.15, 0.9, 1)},
        {"gain": (1.4, 1.4, 1.4)},
        {"ground": (40, 90, 60)},
    ):
        for file in (fresh, *beef["spoiled"][::2]):
            record = check(read_photo(on_the_board(file, **change)), "counter").record()
            assert record["label"] is None
            assert record["action"] not in ON_SALE


def test_a_brown_patch_on_red_beef_is_not_sold(beef, tmp_path):
    assert train(tmp_path, [on_the_board(beef["fresh"][0], place) for place in (0, 20, 40)]) == 0
    pixels = read_photo(on_the_board(beef["fresh"][0])).pixels.copy()
    pixels[70:410, 100:200] = pixels[70:410, 100:200].mean(axis=2, keepdims=True) * (0.95, 0.82, 0.72)
    assert check(read_photo(to_jpeg(pixels)), "counter").record()["action"] not in ON_SALE


def test_a_reference_that_is_not_fresh_is_refused(beef, tmp_path, capsys):
    pork = [entry.path for entry in local_photos("meat", "test") if entry.label == "spoiled"][::40]
    for name, files in (("beef", beef["spoiled"]), ("pork", pork)):
        assert train(tmp_path, [file.read_bytes() for file in files], name) == 1
        assert "too brown or grey" in capsys.readouterr().err
    assert taught_cards() == []


def test_a_reference_of_pork_sells_no_beef_however_red(beef, tmp_path):
    pork = [entry.path for entry in local_photos("meat", "train") if entry.label == "fresh"][::230]
    assert train(tmp_path, [file.read_bytes() for file in pork]) == 0
    assert check(open_photo(first_test_photo("fresh")), "counter").record()["action"] == "sell"
    for model in ("counter", "auto"):
        assert not set(ON_SALE) & {record["action"] for record in check_files(beef["spoiled"], model)}


lab = st.tuples(st.floats(5, 90), st.floats(-10, 70), st.floats(-10, 50))


@given(
    st.lists(lab.filter(lambda colour: colour[1] > 5), min_size=3, max_size=3),
    lab,
    st.floats(0, 20),
    st.floats(0, 20),
)
def test_less_red_meat_or_a_redder_light_never_keeps_more(references, lean, faded, cast):
    references, lean = np.array(references), np.array([lean])
    kept = share_kept(references, np.zeros(7), lean)
    assert share_kept(references, np.full(7, cast), lean - (0, faded, 0)) <= kept + 1e-9
