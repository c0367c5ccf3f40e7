"""What every model in the catalogue must do."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.special import logit

from fresh.cards import shipped_cards
from fresh.catalogue.loading import load_model
from fresh.checking import check, check_files
from fresh.data.examples import synthetic
from fresh.data.sets import entries, photos_of
from fresh.explain.engine import explain, sharpen
from fresh.photos.intake import open_photo, read_photo
from fresh.photos.pixels import fit, to_jpeg
from fresh.predictions import CROSS_VALIDATED, load_predictions, sets_of
from fresh.runtime.inference import eager, fast
from fresh.subjects import MEAT, PRODUCE, PRODUCE_FRESHNESS
from fresh.training.rebuild import figures, grade_row, scored_photos, weights_hash
from tests.pictures import ON_SALE

GRADED = [card for card in shipped_cards() if card.graded]
graded = pytest.mark.parametrize("card", GRADED, ids=lambda card: card.name)
# By subject: a sample of it, a sample of something else, and a folder of another food.
SAMPLES = {
    MEAT: ("Spoiled", "Not meat", "bags/train/apple/bag"),
    PRODUCE: ("Oranges", "Fresh", ""),
    PRODUCE_FRESHNESS: ("Mouldy orange", "Fresh", "other-meat/whole-chickens/ungraded"),
}


def photos_of_grade(card, grade):
    return [entry.path for entry in scored_photos(card, sets_of(card)[0]) if entry.label == grade]


@pytest.fixture(params=shipped_cards(), ids=lambda card: card.name)
def card(request):
    return request.param


@pytest.fixture
def wide_photo(card):
    pixels = read_photo(synthetic(SAMPLES[card.about][0]).data).pixels
    return read_photo(to_jpeg(fit(pixels[130:770], 600)))


def test_the_explanation_is_of_the_answer_that_was_given(card, wide_photo):
    verdict = check(wide_photo, card.name).worst
    assert list(verdict.probabilities) == card.classes
    assert sum(verdict.probabilities.values()) == pytest.approx(1)
    game = verdict.piece.game
    game.budget = min(game.budget, 4 * game.players)  # All of this holds for a sample of any size.
    explanation = explain(game)
    assert explanation.value == pytest.approx(logit(verdict.piece.probabilities), abs=1e-3)
    assert explanation.shap.sum(axis=1) == pytest.approx(explanation.value - explanation.base)
    count = explanation.shap.shape[1]
    assert explanation.lime.shape == (len(card.classes), count)
    assert np.unique(explanation.segments).tolist() == list(range(count))
    height, width = explanation.segments.shape
    assert width / height == pytest.approx(900 / 640, rel=0.01)


def test_two_users_at_once_get_the_same_answer_and_overlays(card, wide_photo):
    def alone(_):
        return next(sharpen(load_model(card.name).predict(wide_photo).pieces[0].game))

    with ThreadPoolExecutor(2) as pool:
        one, other = pool.map(alone, range(2))
    assert np.array_equal(one.shap, other.shap)
    assert np.array_equal(one.lime, other.lime)


def test_a_wrong_subject_gets_no_grade(card):
    record = check(read_photo(synthetic(SAMPLES[card.about][1]).data), card.name).record()
    assert (record["status"], record["label"], record["probabilities"], record["action"]) == (
        "refused",
        None,
        None,
        None,
    )
    assert record["message"] == card.about.not_found


@graded
@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (170, 80, 80)])
def test_a_blank_picture_is_not_sold(card, colour):
    assert (
        check(read_photo(to_jpeg(np.full((300, 400, 3), colour, np.uint8))), card.name).record()["action"]
        not in ON_SALE
    )


@graded
@pytest.mark.parametrize(("grade", "action"), [("fresh", "sell"), ("spoiled", "discard")])
def test_a_familiar_photo_gets_its_grade(card, data, grade, action):
    record = check(open_photo(photos_of_grade(card, grade)[0]), card.name).record()
    assert (record["status"], record["label"]) == ("ok", grade)
    assert record["action"] in (action, "inspect")


@graded
@pytest.mark.parametrize(("grade", "actions"), [("fresh", ON_SALE), ("spoiled", ("discard",))])
def test_a_model_does_not_leave_everything_to_hand_checks(card, data, grade, actions):
    files = photos_of_grade(card, grade)[::15]
    assert np.mean([record["action"] in actions for record in check_files(files, card.name)]) >= 1 / 3


@graded
def test_other_subjects_are_never_sold(card, data):
    for folder in (
        "outside/everyday",
        "outside/cooked",
        "chicken/validation/spoiled",
        SAMPLES[card.about][2],
    ):
        for file in sorted((data / folder).iterdir())[:4]:
            assert check(open_photo(file), card.name).record()["action"] not in ON_SALE


def test_stored_predictions_and_figures_belong_to_the_shipped_weights(card):
    for set_name in sets_of(card):
        stored = load_predictions(card, set_name)
        photos = photos_of(card.about.photo_set, None if set_name in CROSS_VALIDATED else "test")
        scored = [
            each.file
            for each in photos
            if set_name != "grouped" or card.recipe.lone_fold in (None, each.fold)
        ]
        assert (stored.weights_hash, stored.files.tolist()) == (weights_hash(card), scored)
        assert card.weights_hash == weights_hash(card)
        assert card.figures[set_name] == figures(card, set_name)


def test_the_shipped_weights_reproduce_stored_predictions(card, data):
    # A slow model's fit for the grouped set is not shipped.
    for set_name in [name for name in sets_of(card) if name != "grouped" or card.recipe.lone_fold is None]:
        stored = load_predictions(card, set_name)
        rows = range(0, len(stored.files), len(stored.files) // 6)
        photos = [entries(card.about.photo_set)[stored.files[row]] for row in rows]
        chances = [grade_row([card], set_name, entry)[card.name][1] for entry in photos]
        gaps = np.abs(chances - stored.probabilities[rows]).max(axis=1)
        assert np.median(gaps) < (1e-3 if card.graded else 0.02)  # Processors round int8 differently.


def test_the_fast_runtime_gives_the_answers_of_pytorch(card, data):
    photos = [open_photo(entry.path) for entry in scored_photos(card, sets_of(card)[0])[::200][:5]]
    quick, exact = (
        np.array(
            [
                load_model(card.name, runtime=runtime).predict(photo).pieces[0].probabilities
                for photo in photos
            ]
        )
        for runtime in (fast, eager)
    )
    assert np.median(np.abs(quick - exact).max(axis=1)) < (1e-3 if card.graded else 0.1)


def test_the_weights_fit_their_budget():
    sizes = [path.stat().st_size for path in shipped_cards()[0].weights_path.parent.iterdir()]
    assert max(sizes) < 50e6
    assert sum(sizes) < 130e6
