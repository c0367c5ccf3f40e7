"""Plays a game and reads LIME and SHAP from it, for every class at once."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from fresh.explain.game import Game
from fresh.explain.sampling import paired_masks

DRAFTS = 8


@dataclass(frozen=True, eq=False)
class Evidence:
    """Why a class got its score, in calibrated log-odds."""

    label: str
    segments: np.ndarray  # (height, width) of 0..n−1, over the whole photo
    players: int  # What the model does not look at is one more segment after these, worth 0.
    lime: np.ndarray  # (n,)
    shap: np.ndarray  # (n,)
    base: float  # With everything hidden.
    value: float  # With nothing hidden.
    # (2, players + 1): the score with 0, 1, 2... regions hidden, best SHAP value first and in a random
    # order. None until the explanation is final.
    deletion: np.ndarray | None


@dataclass(frozen=True, eq=False)
class Explanation:
    """The evidence for every class: each array has a row a class."""

    segments: np.ndarray
    players: int
    lime: np.ndarray
    shap: np.ndarray
    base: np.ndarray
    value: np.ndarray
    deletion: Callable[[int], np.ndarray] | None  # Of one class, on demand: each takes plays of its own.
    progress: float  # 1 when final.

    def of(self, classes: Sequence[str], label: str) -> Evidence:
        row = classes.index(label)
        values = self.lime[row], self.shap[row], float(self.base[row]), float(self.value[row])
        deletion = None if self.deletion is None else self.deletion(row)
        return Evidence(label, self.segments, self.players, *values, deletion)


def explain(game: Game) -> Explanation:
    return deque(sharpen(game), maxlen=1)[0]


def sharpen(game: Game) -> Iterator[Explanation]:
    """Ever better explanations. Work is done only when the next is asked for, and stopping loses none."""
    if game.explanation is None:
        masks = paired_masks(game.players, game.budget)
        step = 2 * max(game.budget // (2 * DRAFTS), game.batch)  # Even, so that no pair is split.
        singles = masks[: 2 + 2 * game.players]
        if step < len(masks):  # First each region on its own: with patches dropped, that costs little.
            yield _fit(game, np.vstack([singles[:2], singles[2::2]]), final=False)
        for count in range(max(len(singles), step), len(masks), step):
            yield _fit(game, masks[:count], final=False)
        game.explanation = _fit(game, masks, final=True)
    yield game.explanation


def _fit(game: Game, masks: np.ndarray, final: bool) -> Explanation:
    from fresh.explain.methods import lime_values, shap_values  # Seconds to import: the grade goes first.

    scores = game.scores(masks)
    lime, shap = lime_values(masks, scores), shap_values(masks, scores)
    unseen = ((0, 0), (0, game.segments.max() + 1 - game.players))
    return Explanation(
        segments=game.segments,
        players=game.players,
        lime=np.pad(lime, unseen),
        shap=np.pad(shap, unseen),
        base=scores[1],
        value=scores[0],
        progress=1.0 if final else len(masks) / game.budget,
        deletion=partial(_deletion, game, shap, _random_order(masks, scores)) if final else None,
    )


def _deletion(game: Game, shap: np.ndarray, at_random: np.ndarray, label: int) -> np.ndarray:
    ranks = np.argsort(np.argsort(-shap[label]))
    return np.stack([game.scores(ranks >= np.arange(game.players + 1)[:, None])[:, label], at_random[label]])


def _random_order(masks: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """The sample already holds random masks of every size."""
    hidden = (~masks).sum(axis=1)
    return np.column_stack([scores[hidden == count].mean(axis=0) for count in range(masks.shape[1] + 1)])
