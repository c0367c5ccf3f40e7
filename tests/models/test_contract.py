"""What every model in the catalogue must do."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.special import logit

from fresh.checking import check
from fresh.data.examples import synthetic
from fresh.data.sets import entries
from fresh.evaluation.rebuild import figures, grade_row, weights_hash
from fresh.evaluation.stored import EVALUATION_SETS, load_predictions
from fresh.explain.engine import explain, sharpen
from fresh.models.catalogue import cards
from fresh.models.loading import load_model
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import fit, to_jpeg
from tests.pictures import ON_SALE, first_test_photo


@pytest.fixture(params=cards(), ids=lambda card: card.name)
def card(request):
    return request.param


@pytest.fixture(scope="module")
def wide_photo():
    return read_photo(to_jpeg(fit(read_photo(synthetic("Spoiled").data).pixels[130:770], 600)))


def test_the_explanation_is_of_the_answer_that_was_given(card, wide_photo):
    verdict = check(wide_photo, card.name).worst
    assert list(verdict.probabilities) == card.classes
    assert sum(verdict.probabilities.values()) == pytest.approx(1)
    explanation = explain(verdict.piece.game)
    assert explanation.value == pytest.approx(logit(verdict.piece.probabilities), abs=1e-3)
    assert explanation.shap.sum(axis=1) == pytest.approx(explanation.value - explanation.base)
    count = explanation.shap.shape[1]
    assert explanation.lime.shape == (len(card.classes), count)
    assert np.unique(explanation.segments).tolist() == list(range(count))
    height, width = explanation.segments.shape
    assert width / height == pytest.approx(900 / 640, rel=0.01)


def test_two_users_at_once_get_the_same_answer_and_overlays(card, wide_photo):
    def alone(_):
        return next(sharpen(load_model(card.name).read(wide_photo).pieces[0].game))

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(alone, range(2))
    assert np.array_equal(one.shap, other.shap)
    assert np.array_equal(one.lime, other.lime)


def test_a_wrong_subject_gets_no_grade(card):
    record = check(read_photo(synthetic("Not meat").data), card.name).record()
    assert (record["status"], record["label"], record["probabilities"], record["action"]) == (
        "refused",
        None,
        None,
        None,
    )
    assert "No raw meat" in record["message"]


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (170, 80, 80)])
def test_a_blank_picture_is_not_sold(card, colour):
    assert (
        check(read_photo(to_jpeg(np.full((300, 400, 3), colour, np.uint8))), card.name).record()["action"]
        not in ON_SALE
    )


@pytest.mark.parametrize(("grade", "action"), [("fresh", "sell"), ("spoiled", "discard")])
def test_a_familiar_photo_gets_its_grade(card, data, grade, action):
    record = check(open_photo(first_test_photo(grade)), card.name).record()
    assert (record["status"], record["label"]) == ("ok", grade)
    assert record["action"] in (action, "inspect")


def test_other_subjects_are_never_sold(card, data):
    for folder in (
        "outside/everyday",
        "outside/cooked",
        "chicken/validation/spoiled",
        "bags/train/apple/bag",
    ):
        for file in sorted((data / folder).iterdir())[:4]:
            assert check(open_photo(file), card.name).record()["action"] not in ON_SALE


@pytest.mark.parametrize("set_name", EVALUATION_SETS)
def test_stored_predictions_and_figures_belong_to_the_shipped_weights(card, set_name):
    stored = load_predictions(card.name, set_name)
    assert stored.weights_hash == weights_hash(card)
    assert len(stored.files) == (2266 if set_name == "grouped" else 451)
    assert card.figures[set_name] == figures(card, set_name)


@pytest.mark.parametrize("set_name", EVALUATION_SETS)
def test_the_shipped_weights_reproduce_stored_predictions(card, data, set_name):
    stored = load_predictions(card.name, set_name)
    rows = range(0, len(stored.files), len(stored.files) // 6)
    fresh_answers = [grade_row([card], set_name, entries("meat")[stored.files[row]])[0] for row in rows]
    gaps = np.abs([chances for _, chances in fresh_answers] - stored.probabilities[rows]).max(axis=1)
    assert np.median(gaps) < 0.01  # Another processor rounds int8 differently.
