import numpy as np
import pytest
import torch
from scipy.special import expit, softmax

from fresh.models.shortlists import calibrate_shortlist
from fresh.runtime.heads import INVERSE_TEMPERATURE, run_head
from fresh.runtime.weights import fold_name, part
from fresh.training.augmentation import store_view
from fresh.training.calibration import calibrate, cross_fit
from fresh.training.checkpoints import CHUNK, resumable_map
from fresh.training.heads import HeadRecipe, fit_head, tensors_of
from fresh.training.loop import Schedule, train


def test_calibration_recovers_known_chances():
    rng = np.random.default_rng(0)
    logits = rng.normal(0, 3, (20_000, 2))
    spoiled, half_fresh = (rng.uniform(size=logits.shape) < expit(logits * (2, 0.5) + (-1, 0.3))).T
    fit = calibrate(logits, np.where(spoiled, 2, half_fresh))
    assert fit["calibration"] == pytest.approx(np.array([[2, 0.5], [-1, 0.3]]), abs=0.1)


def test_nothing_about_a_fold_reaches_the_fit_that_grades_it():
    rng = np.random.default_rng(0)
    grades, folds, noise = rng.integers(0, 3, 400), np.arange(400) % 4, rng.normal(size=(400, 2))

    def weights(grades):
        def fit(left_out):
            return {
                "mean": np.array([grades[~np.isin(folds, left_out)].mean()]),
                "left_out": np.array(left_out),
            }, {}

        def logits(head, rows):
            assert np.isin(folds[rows], head["left_out"]).all()
            return noise[rows] + head["mean"] * grades[rows, None]

        return cross_fit(fit, logits, grades, folds)[0]

    before, after = weights(grades), weights(np.where(folds == 2, (grades + 1) % 3, grades))
    for name, tensor in part(before, fold_name(2)).items():
        assert np.array_equal(tensor, part(after, fold_name(2))[name])
    assert not np.array_equal(before["shipped.calibration"], after["shipped.calibration"])


def test_a_head_learns_what_no_line_can_and_the_same_way_twice():
    points = np.random.default_rng(0).normal(5, 2, (2000, 2)).astype(np.float32)
    labels = ((points[:, 0] > 5) ^ (points[:, 1] > 5)).astype(int)
    recipe = HeadRecipe(8, 64, 0.02, hidden=16, standardise=True, one_cycle=True)
    one, other = (
        tensors_of(fit_head(recipe, [points], np.eye(2)[labels], np.arange(1500))[0]) for _ in range(2)
    )
    assert np.mean(run_head(one, points[1500:]).argmax(axis=1) == labels[1500:]) > 0.95
    assert np.array_equal(run_head(one, points), run_head(other, points))


def test_a_stopped_run_ends_where_an_unbroken_one_does(tmp_path, monkeypatch):
    monkeypatch.setenv("FRESH_CACHE", str(tmp_path))
    points, calls = torch.linspace(-1, 1, 64)[:, None], []

    def run(checkpoint, stop_at=None):
        def loss(module, batch):
            if len(calls) == stop_at:
                raise KeyboardInterrupt
            calls.append(batch)
            return (module(points[batch].to(module.weight)) - 3).square().mean()

        schedule = Schedule(4, 16, 0.1, one_cycle=True)
        module, curves = train(lambda: torch.nn.Linear(1, 1), schedule, np.arange(64), loss, None, checkpoint)
        return module.bias.item(), curves

    with pytest.raises(KeyboardInterrupt):
        run("stopped", stop_at=9)
    resumed = run("stopped")
    assert len(calls) == 9 + 8
    assert resumed == run("unbroken")


def test_a_shortlist_holds_the_right_class_as_often_as_promised():
    rng = np.random.default_rng(0)
    logits = 3 * rng.normal(size=(8000, 20))
    labels = np.argmax(logits + rng.gumbel(size=logits.shape), axis=1)
    fit = calibrate_shortlist(2 * logits[:4000], labels[:4000])
    assert fit[INVERSE_TEMPERATURE] == pytest.approx(0.5, abs=0.03)
    chances = softmax(2 * logits[4000:] * fit[INVERSE_TEMPERATURE], axis=1)
    assert 0.98 < np.mean(chances[np.arange(4000), labels[4000:]] >= fit["least_shown"]) < 0.997


def test_a_stopped_step_carries_on(tmp_path, monkeypatch):
    monkeypatch.setenv("FRESH_CACHE", str(tmp_path))
    items, redone = range(CHUNK + 5), []
    with pytest.raises(ZeroDivisionError):
        resumable_map("step", lambda item: item if item < CHUNK else 1 // 0, items)
    assert resumable_map("step", lambda item: redone.append(item) or item, items) == list(items)
    assert sorted(redone) == list(items[CHUNK:])


@pytest.mark.parametrize("seed", range(6))
def test_a_store_view_carries_its_mask_along(seed):
    pixels = np.zeros((416, 416, 3), np.uint8)
    pixels[:, :208], pixels[:, 208:] = (200, 40, 40), (40, 40, 200)
    view = store_view(np.random.default_rng(seed), pixels, pixels[..., 0] > 100, [pixels[:, 300:]])
    red, _, blue = view.pixels[view.meat > 0.99].astype(int).T
    assert np.mean(red > blue + 20) > 0.97
