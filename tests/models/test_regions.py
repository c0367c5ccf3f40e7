"""What the default model adds: pieces, patches, other grounds and honest doubt."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.special import expit

from fresh.catalogue.loading import load_model
from fresh.checking import check
from fresh.data.sets import photos_of
from fresh.explain.engine import explain
from fresh.finders.detector import GRID
from fresh.grades import SPOILED
from fresh.models.logits import binary_logits, to_log_odds
from fresh.models.pooling import pool
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import resize, resize_labels, to_png
from fresh.subjects import MEAT
from tests.pictures import ON_SALE, first_test_photo


@pytest.fixture
def fresh(data):
    return open_photo(first_test_photo("fresh")).pixels


@pytest.fixture
def spoiled(data):
    return open_photo(first_test_photo("spoiled")).pixels


def checked(pixels):
    return check(read_photo(to_png(np.asarray(pixels).clip(0, 255).astype(np.uint8))), "meat")


def on_a_board(*pieces):
    board = np.full((480, 400 * len(pieces), 3), (60, 100, 160), np.uint8)
    for number, piece in enumerate(pieces):
        board[100:380, 400 * number + 60 : 400 * number + 340] = resize(piece[60:-60, 60:-60], 280, 280)
    return board


def test_each_piece_is_graded_and_the_worst_decides(fresh, spoiled):
    result = checked(on_a_board(fresh, spoiled))
    record = result.record()
    assert [piece["label"] for piece in record["pieces"]] == ["fresh", "spoiled"]
    assert record["pieces"][0]["box"] == pytest.approx([0.075, 0.21, 0.425, 0.79], abs=1.5 / GRID)
    assert record["label"] == "spoiled"
    assert record["action"] not in ON_SALE
    explanation = explain(result.worst.piece.game)
    assert not explanation.shap[SPOILED][explanation.segments[:, :190]].any()


def test_spoiled_meat_that_touches_fresh_is_not_averaged_away(fresh, spoiled):
    assert checked(np.hstack([fresh, spoiled[:, 140:280]])).record()["label"] == "spoiled"


def test_a_spoiled_strip_that_the_pool_outvotes_gets_a_hand_check(data):
    fresh, spoiled = (
        [open_photo(entry.path).pixels for entry in photos_of("meat", "test") if entry.label == grade][::7][
            :16
        ]
        for grade in ("fresh", "spoiled")
    )
    records = [
        checked(np.hstack([good, bad[:, 170:240]])).record() for good, bad in zip(fresh, spoiled, strict=True)
    ]
    outvoted = [each for each in records if each["probabilities"]["spoiled"] <= MEAT.max_spoiled_on_sale]
    caught = [each["action"] for each in outvoted if each["message"].startswith("One part looks spoiled")]
    assert len(caught) >= len(outvoted) / 2 > 0
    assert set(caught) == {"inspect"}


def test_a_planted_green_patch_is_kept_found_and_can_be_switched_off(fresh):
    patch = np.zeros(fresh.shape[:2], bool)
    patch[220:350, 60:190] = True
    result = checked(
        np.where(patch[..., None], fresh.mean(axis=2, keepdims=True) * (0.85, 1.08, 0.78), fresh)
    )
    assert resize_labels(result.prediction.food_mask, patch.shape)[patch].mean() > 0.9
    assert result.record()["action"] not in ON_SALE

    game = result.worst.piece.game
    explanation = explain(game)
    segments = resize_labels(explanation.segments, patch.shape)
    for values in (explanation.lime, explanation.shap):
        assert patch[segments == values[SPOILED].argmax()].mean() > 0.5
    assert expit(game.without(np.unique(segments[patch]).tolist()))[SPOILED] < 0.1


def test_with_everything_hidden_the_answer_is_the_class_prior(fresh):
    prior = to_log_odds(load_model("meat").weights["prior"].astype(float))
    assert explain(checked(fresh).worst.piece.game).base == pytest.approx(prior)
    assert expit(prior) == pytest.approx([675 / 1815, 630 / 1815, 510 / 1815], abs=0.01)


@pytest.mark.parametrize(
    ("cause", "spoil"),
    [
        ("darker", lambda pixels: pixels * 0.3),
        ("blurred", lambda pixels: cv2.GaussianBlur(pixels, (0, 0), 4)),
        ("colour", lambda pixels: pixels * (1.15, 1.0, 0.55)),
        ("too small", lambda pixels: resize(pixels, 70, 70)),
    ],
)
def test_a_poor_photo_is_checked_by_hand_and_told_why(fresh, cause, spoil):
    record = checked(spoil(fresh)).record()
    assert (record["status"], record["action"]) == ("unfamiliar", "inspect")
    assert cause in record["message"]


@given(arrays(float, 3, elements=st.floats(-30, 30)))
def test_the_two_logits_lose_nothing_of_the_three_scores(logits):
    assert expit(to_log_odds(binary_logits(logits))) == pytest.approx(np.exp(logits) / np.exp(logits).sum())


@given(arrays(float, (6, 3), elements=st.floats(-20, 20)), arrays(float, (1, 6), elements=st.floats(0.01, 1)))
def test_pooled_spoilage_lies_between_the_mean_and_the_worst(logits, areas):
    spoiled = pool(logits, areas)[0, 0]
    assert np.average(logits[:, 0], weights=areas[0]) - 1e-9 <= spoiled <= logits[:, 0].max() + 1e-9
