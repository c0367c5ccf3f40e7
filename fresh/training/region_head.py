"""Trains the meat model's head through its own pooling, on a few random regions of a piece at a time."""

import numpy as np
import torch
from scipy.special import expit, logit
from sklearn.decomposition import PCA
from torch.nn import functional

from fresh.cards import Card
from fresh.grades import FRESH, GRADES, HALF_FRESH, SPOILED
from fresh.models.logits import calibrated
from fresh.models.pooling import pool, unevenness
from fresh.models.regions import against_usual, pooled_log_odds, region_logits, strangeness
from fresh.runtime.weights import Tensors, fold_name, part, prefixed
from fresh.subjects import MEAT
from fresh.training.calibration import Fit, calibrate, cross_fit, slope_and_offset
from fresh.training.checkpoints import step_name
from fresh.training.heads import Head, HeadRecipe, tensors_of
from fresh.training.loop import on_device
from fresh.training.loop import train as run_loop
from fresh.training.regions import Sample, samples

PATCHED, UNCLEAR = len(GRADES), -1  # Answers beside the grades: a painted patch, and a trace of one.
DRAWN_REGIONS = 12
REGION_WEIGHT = 0.1  # Of each region's own loss, beside that of the pooled answer.
PATCH_PRIOR = 0.02  # Assumed of real pieces. Training paints far more, and its photos show none.
USUAL_WAYS = 32
STRANGE_SHARE = 0.05  # Of training pictures, each judged without its fold.
UNEVEN_SHARE = 0.06  # Of the sound ones: the hand checks that it costs to catch a small spoiled part.
MEMORY = 800


def train(card: Card) -> Fit:
    recipe, pieces = HeadRecipe(**card.recipe.settings), samples(card.recipe.views_a_photo)
    folds, bags = np.array([piece.fold for piece in pieces]), Bags(pieces)
    means = np.stack([piece.areas.astype(np.float32) @ piece.features for piece in pieces])

    def fit(left_out: tuple[int, ...]) -> Fit:
        rows = np.flatnonzero(~np.isin(folds, left_out))
        first_regions = np.stack([pieces[row].features[0] for row in rows])
        checkpoint = step_name(card.name, recipe, left_out, means[0])
        head, curves = run_loop(
            lambda: Head(recipe, first_regions, PATCHED + 1), recipe, rows, bags.loss, None, checkpoint
        )
        return tensors_of(head) | prefixed("usual", _usual(means[rows])), curves

    def pooled_logits(head: Tensors, rows: np.ndarray) -> np.ndarray:
        """The three pooled logits, the strangeness, and the unevenness."""
        regions = [region_logits(head, pieces[row].features) for row in rows]
        pooled = [pool(each, pieces[row].areas[None])[0] for each, row in zip(regions, rows, strict=True)]
        uneven = [unevenness(each, pieces[row].areas) for each, row in zip(regions, rows, strict=True)]
        return np.column_stack([pooled, strangeness(head, against_usual(head, means[rows])), uneven])

    weights, curves = cross_fit(fit, pooled_logits, np.array(list(map(_answer, pieces))), folds, _calibrate)
    return weights | prefixed("memory", _memory(part(weights, fold_name(None)), pieces, means)), curves


class Bags:
    """Every piece's regions, padded to one length."""

    def __init__(self, pieces: list[Sample]) -> None:
        self.features, self.areas, self.meat, self.taint = (
            torch.nn.utils.rnn.pad_sequence(
                [on_device(getattr(piece, name)) for piece in pieces], batch_first=True
            )
            for name in ("features", "areas", "meat", "taint")
        )
        self.grades = on_device(np.array([piece.grade for piece in pieces]))

    def loss(self, head: Head, batch: np.ndarray) -> torch.Tensor:
        drawn = (
            on_device(batch)[:, None],
            torch.multinomial(self.areas[batch], DRAWN_REGIONS, replacement=True),
        )
        scores, grades = head(self.features[drawn].float()).float(), self.grades[batch]
        clean, patched = (self.taint[drawn] < 0.1).float(), self.taint[drawn] > 0.5
        own = functional.cross_entropy(scores.mT, grades[:, None].where(~patched, PATCHED), reduction="none")

        is_spoiled, wrong = (grades == SPOILED).float(), functional.binary_cross_entropy_with_logits
        spoiled = scores[..., SPOILED] - scores[..., :SPOILED].logsumexp(-1)
        tainted = scores[..., PATCHED] - scores[..., :PATCHED].logsumexp(-1)
        logits = torch.stack([spoiled, scores[..., HALF_FRESH] - scores[..., FRESH], tainted], -1).double()
        # Paint must not teach the grade, but counts for the patch.
        leaning, ageing, _ = pool(logits, clean + 1e-6, torch).float().T
        patch = pool(logits, torch.ones_like(clean), torch).float()[:, 2]
        has_patch = patched.any(1).float()
        pooled = (
            wrong(leaning, is_spoiled)
            + wrong(ageing, (grades == HALF_FRESH).float(), 1 - is_spoiled)
            + wrong(patch, has_patch, has_patch.maximum(clean.amin(1)))
        )
        return (1 - REGION_WEIGHT) * pooled + REGION_WEIGHT * (
            own * (clean * self.meat[drawn] + patched)
        ).mean()


def _answer(piece: Sample) -> int:
    painted = piece.areas @ piece.taint
    return PATCHED if painted > 0.04 else UNCLEAR if painted > 0.003 else piece.grade


def _calibrate(logits: np.ndarray, answers: np.ndarray) -> Tensors:
    clear, unpainted = answers != UNCLEAR, np.isin(answers, range(PATCHED))
    fit = calibrate(logits[unpainted], answers[unpainted])
    patch = slope_and_offset(logits[clear, 2], answers[clear] == PATCHED)
    patch[1] += logit(PATCH_PRIOR) - logit(np.mean(answers[clear] == PATCHED))
    spoiled = expit(calibrated(logits[:, :2], fit["calibration"])[:, 0])
    sound = np.isin(answers, (FRESH, HALF_FRESH)) & (spoiled <= MEAT.max_spoiled_on_sale)
    return fit | {
        "most_uneven": np.quantile(logits[sound, 4], [1 - UNEVEN_SHARE]),
        "calibration": np.column_stack([fit["calibration"], patch]),
        "strangest": np.quantile(logits[:, 3], [1 - STRANGE_SHARE]),
    }


def _usual(means: np.ndarray) -> Tensors:
    centre, spread = means.mean(axis=0), means.std(axis=0) * np.float32(np.sqrt(means.shape[1]))
    ways = PCA(USUAL_WAYS, svd_solver="randomized", random_state=0).fit((means - centre) / spread).components_
    return {"centre": centre, "spread": spread, "ways": ways}


def _memory(head: Tensors, pieces: list[Sample], means: np.ndarray) -> Tensors:
    """A sample of what the model knows, which teaching must not change."""
    rows = np.random.default_rng(0).permutation(len(pieces))[:MEMORY]
    log_odds = [
        pooled_log_odds(head, region_logits(head, piece.features), piece.areas, piece.areas[None] > 0)[0]
        for piece in (pieces[row] for row in rows)
    ]
    return {"features": against_usual(head, means[rows]), "log_odds": np.array(log_odds)}
