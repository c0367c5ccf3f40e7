import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from math import factorial
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lime.lime_image import LimeImageExplainer
from PIL import Image
from shap import KernelExplainer

from fresh.explain.close_up import close_up
from fresh.explain.engine import explain, sharpen
from fresh.explain.export import contact_sheet, folder_names
from fresh.explain.game import Game
from fresh.explain.methods import LIME_KERNEL_WIDTH, shap_values
from fresh.explain.overlays import AGAINST, FOR, Canvas
from fresh.explain.sampling import paired_masks
from fresh.explain.summary import lime_sentence, summarise

CLASSES = ["one", "other"]


def tangled(players, seed=0):
    """Two classes, with interactions of every order."""
    weights = np.random.default_rng(seed).normal(size=(players, 2))
    return lambda masks: 3 * np.tanh(masks @ weights / 2) + masks[:, :3].all(axis=1, keepdims=True)


def game_of(play, players, budget=2048, batch=64):
    return Game(np.arange(players)[None], play, budget, batch)


def brute_force_shapley(play, players):
    masks = np.array(list(product([False, True], repeat=players)))
    values = np.zeros((2, players))
    for player in range(players):
        without = masks[~masks[:, player]]
        weights = [
            factorial(s) * factorial(players - s - 1) / factorial(players) for s in without.sum(axis=1)
        ]
        values[:, player] = weights @ (play(without | (np.arange(players) == player)) - play(without))
    return values


@pytest.mark.parametrize("batch", [1, 7, 4096])
def test_shap_matches_brute_force_on_ten_regions(batch):
    play = tangled(10)
    assert explain(game_of(play, 10, batch=batch)).shap == pytest.approx(
        brute_force_shapley(play, 10), abs=1e-8
    )


def test_the_solver_that_shap_keeps_private_agrees_with_its_public_explainer():
    """If a new release of shap fails this, keep the pin in requirements.txt."""
    weights = np.random.default_rng(0).normal(size=(6, 2))

    def play(masks):
        return np.tanh(masks @ weights)

    public = KernelExplainer(play, np.zeros((1, 6))).shap_values(np.ones(6), l1_reg=False, silent=True)
    masks = paired_masks(6, 2**6)
    assert shap_values(masks, play(masks)) == pytest.approx(public.T)


def test_a_small_sample_comes_close_to_brute_force():
    play = tangled(12)
    sampled = explain(game_of(play, 12, budget=208)).shap
    assert np.corrcoef(sampled.ravel(), brute_force_shapley(play, 12).ravel())[0, 1] > 0.98


@settings(max_examples=25)
@given(st.integers(1, 30), st.integers(0, 100))
def test_shap_sums_to_value_less_base_in_every_draft(players, seed):
    play = tangled(players, seed)
    for draft in sharpen(game_of(play, players, budget=200, batch=12)):
        assert draft.value == pytest.approx(play(np.ones((1, players), bool))[0])
        assert draft.base == pytest.approx(play(np.zeros((1, players), bool))[0])
        assert draft.shap.sum(axis=1) == pytest.approx(draft.value - draft.base)


def test_a_score_that_only_counts_regions_adds_no_noise():
    weights = np.random.default_rng(0).normal(size=(40, 2)) / 10
    bent = explain(game_of(lambda m: m @ weights + 9 * np.tanh(6 * m.mean(1, keepdims=True)), 40, budget=400))
    assert bent.shap == pytest.approx(weights.T + 9 / 40, abs=0.01)
    assert np.corrcoef(bent.lime[0], weights[:, 0])[0, 1] > 0.99


def test_lime_gives_what_lime_image_gives():
    play = tangled(10)  # The budget holds every mask, so they are as likely as in lime_image's coin tosses.
    stock = LimeImageExplainer(LIME_KERNEL_WIDTH, random_state=0).explain_instance(
        np.ones((1, 10, 3)),
        lambda pictures: play(pictures[:, 0, :, 0] > 0),
        labels=[0],
        top_labels=None,
        hide_color=0,
        num_samples=8000,
        segmentation_fn=lambda _: np.arange(10)[None],
    )
    expected = [weight for _, weight in sorted(stock.local_exp[0])]
    assert explain(game_of(play, 10)).lime[0] == pytest.approx(expected, abs=0.08)


def test_every_run_and_two_users_at_once_get_the_same_values():
    alone = explain(game_of(tangled(20), 20))
    shared = game_of(tangled(20), 20)
    with ThreadPoolExecutor(4) as pool:
        together = list(
            pool.map(explain, [shared, shared, game_of(tangled(20), 20), game_of(tangled(20), 20)])
        )
    for other in together:
        assert np.array_equal(other.shap, alone.shap)
        assert np.array_equal(other.lime, alone.lime)


def test_stopping_stops_the_work_and_nothing_is_played_twice():
    played = []

    def play(masks):
        played.extend(mask.tobytes() for mask in masks)
        return tangled(12)(masks)

    game = game_of(play, 12, budget=208, batch=4)
    assert next(sharpen(game)).progress < 0.2
    assert len(played) < 40
    final = explain(game)
    assert len(played) == len(set(played)) >= 208
    assert explain(game) is final


def test_hiding_the_strongest_first_beats_a_random_order():
    explanation = explain(game_of(tangled(12), 12))
    for label in CLASSES:
        evidence = explanation.of(CLASSES, label)
        assert evidence.deletion[:, 0] == pytest.approx(evidence.value)
        assert evidence.deletion[:, -1] == pytest.approx(evidence.base)
        assert evidence.deletion[0].mean() < evidence.deletion[1].mean() - 0.5


@pytest.fixture
def grey_patch():
    """Red meat with a grey patch at lower left. The model sees only that, and never reads the top strip."""
    regions = np.kron(np.arange(9).reshape(3, 3), np.ones((40, 60), int))
    regions[:4] = -1
    pixels = np.where((regions == 6)[..., None], np.uint8([128, 124, 120]), np.uint8([170, 70, 70]))
    game = Game(regions, lambda masks: masks[:, [6]] * np.array([4.0, -4.0]), 512, 512)
    return pixels, regions, explain(game)


def test_the_sentence_names_the_patch_and_its_side(grey_patch):
    pixels, regions, explanation = grey_patch
    one, other = (summarise(pixels, regions >= 0, explanation.of(CLASSES, label)) for label in CLASSES)
    assert one.sentence == "Most of the evidence for one lies in the grey patch at lower left."
    assert other.sentence == "Most of the evidence against other lies in the grey patch at lower left."
    assert (one.share_on_food, one.agreement, one.weakness) == (
        pytest.approx(1),
        pytest.approx(1, abs=0.01),
        "",
    )
    assert explanation.shap[:, -1].tolist() == [0, 0]


@pytest.mark.parametrize(
    ("values", "sentence"),
    [
        ({6: 3, 0: -1}, "The area that matters most is the grey patch at lower left, and it speaks for one."),
        ({6: -3, 0: -1}, "The 2 areas that matter most speak against one, above all the grey patch at"),
        ({2: 3, 0: 2, 6: -1, 4: 0.5}, "2 of the 3 areas that matter most speak for one, above all the red"),
        ({}, "No part of the photo speaks for or against one."),
    ],
)
def test_limes_sentence_counts_the_areas_that_its_overlay_marks(grey_patch, values, sentence):
    pixels, _, explanation = grey_patch
    evidence = explanation.of(CLASSES, "one")
    lime = np.array([values.get(region, 0.0) for region in range(len(evidence.lime))])
    assert lime_sentence(pixels, replace(evidence, lime=lime), shown=3).startswith(sentence)


def test_evidence_on_the_background_is_called_weak(grey_patch):
    pixels, regions, explanation = grey_patch
    assert "background" in summarise(pixels, regions != 6, explanation.of(CLASSES, "one")).weakness


@pytest.mark.parametrize(("top", "left"), [(0, 0), (50, 70), (100, 150)])
def test_a_close_up_holds_all_of_a_small_item_and_leaves_a_large_one(grey_patch, top, left):
    pixels, _, explanation = grey_patch
    large, segments = explanation.of(CLASSES, "one"), np.full((120, 180), 9)
    assert close_up(pixels, large)[0] is pixels
    segments[top : top + 20, left : left + 30] = np.arange(30) % 9
    photo = np.kron(segments, np.ones((2, 2), int))[..., None].repeat(3, axis=2)
    near, evidence = close_up(photo, replace(large, segments=segments))
    assert (near.shape, np.sum(evidence.segments < 9)) == ((90, 90, 3), 20 * 30)
    assert np.array_equal(near[::2, ::2, 0], evidence.segments)


def test_overlays_keep_the_shape_and_paint_only_the_evidence(grey_patch):
    pixels, _, explanation = grey_patch
    canvas = Canvas(pixels, explanation.segments)
    for values, colour in zip(explanation.shap, (FOR, AGAINST), strict=True):
        picture = canvas.lime(values, shown=1, opacity=1)
        assert picture.shape == (480, 720, 3)
        assert tuple(np.median(picture[340:460, 20:220], axis=(0, 1))) == tuple(bytes.fromhex(colour[1:]))
        assert np.array_equal(picture[:300], canvas.photo[:300])


@given(st.lists(st.sampled_from(["a.jpg", "A.png", "x/a.jpg", "a-2.jpg", "b.jpg", "...jpg"]), max_size=8))
def test_output_folders_never_collide_or_leave_the_folder(files):
    names = folder_names([Path(file) for file in files])
    assert len({name.casefold() for name in names}) == len(files)
    assert all(name.strip(".") for name in names)


@pytest.mark.parametrize("width", [60, 240, 700])
def test_the_titles_of_a_downloaded_figure_stay_above_their_own_pictures(width):
    titles = [
        "Photo",
        "LIME: blue for Red-Bell-Pepper, yellow against",
        "SHAP: blue for half-fresh, yellow against",
    ]
    picture = np.full((500, width, 3), (255, 0, 0), np.uint8)
    sheet = np.asarray(Image.open(io.BytesIO(contact_sheet(dict.fromkeys(titles, picture)))))
    red = (sheet == (255, 0, 0)).all(axis=2)
    ink = (sheet[: red.any(axis=1).argmax()] < 128).all(axis=2).any(axis=0)
    starts = np.flatnonzero(np.diff(red.any(axis=0).astype(int)) == 1) + 1
    assert len(starts) == 3
    for start, end in zip(starts, [*starts[1:], len(ink)], strict=True):
        assert ink[start : start + 30].any() and not ink[end - 12 : end].any()
