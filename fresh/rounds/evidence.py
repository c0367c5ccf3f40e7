"""The evaluation set "Our store": what hand checks found, weighted to stand for all that a model graded."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from fresh.cards import Card
from fresh.grades import GRADES
from fresh.paths import home_dir
from fresh.predictions import Predictions
from fresh.rounds.words import count_text
from fresh.store.round_totals import Finding, findings, graded_counts
from fresh.store.rounds import STORE_LOG

_WOULD = {"sell": "would sell", "discount": "would mark down", "discard": "would pull", "inspect": "doubted"}


@dataclass(frozen=True, eq=False)
class Evidence:
    graded: dict[str, int]  # Items, by the action that their look gave.
    asked: list[Finding]  # The hand checks and spot checks that a round asked for.
    volunteered: list[Finding]  # People speak up about mistakes, so these stand for nothing but themselves.
    predictions: Predictions | None

    @property
    def note(self) -> str:
        checked = Counter(each.look for each in self.asked)
        doubts, covered = checked["inspect"], sum(self.graded[look] for look in checked)
        sentences = [
            f"{count_text(doubts, 'hand check')} and {count_text(checked.total() - doubts, 'spot check')} "
            f"stand for {count_text(covered, 'graded item')}."
        ]
        if unseen := [
            f"{n:,} that it {_WOULD[look]}" for look, n in self.graded.items() if not checked[look]
        ]:
            sentences.append(
                f"Nobody has checked any of the {' or the '.join(unseen)}. The figures leave those out, "
                "and the intervals allow for anything among them."
            )
        if self.volunteered:
            sentences.append(
                f"Left out: {count_text(len(self.volunteered), 'answer')} that no round asked for, because "
                "people speak up about mistakes more than about the rest."
            )
        return " ".join(sentences)


def store_evidence(card: Card) -> Evidence:
    """Only this very model's: one that is taught again starts from none."""
    return _evidence(card.name, card.version, home_dir(), STORE_LOG.revision())


def store_predictions(card: Card) -> Predictions | None:
    """None until a hand check that a round asked for has been answered."""
    return store_evidence(card).predictions


def store_note(card: Card) -> str:
    return store_evidence(card).note


def weighed(graded: dict[str, int], found: list[Finding], version: str = "") -> Evidence:
    """A row stands for the inverse of its chance of being checked.

    Staff skip some checks, and more for one action than another. So the weights of each action are then
    scaled to the number of items that got it.
    """
    asked, volunteered = [each for each in found if each.asked], [each for each in found if not each.asked]
    if not asked:
        return Evidence(graded, asked, volunteered, None)
    _, rounds, photos, looks, check_chances, _, grades, standings, chances = zip(*asked, strict=True)
    actions, strata = np.unique(looks, return_inverse=True)
    weights = 1 / np.array(check_chances)
    weights *= (np.array([graded[each] for each in actions]) / np.bincount(strata, weights))[strata]
    names = np.array(
        [f"Round {round_id}, photo {photo}" for round_id, photo in zip(rounds, photos, strict=True)]
    )
    predictions = Predictions(
        classes=GRADES,
        files=names,
        checksums=np.full(len(asked), ""),
        actual=np.array(list(map(GRADES.index, grades))),
        groups=np.unique(np.array(rounds) * 2**32 + np.array(photos), return_inverse=True)[1],
        folds=np.zeros(len(asked), int),
        statuses=np.array(standings),
        probabilities=np.frombuffer(b"".join(chances), "<f8").reshape(-1, len(GRADES)).copy(),
        weights_hash=version,
        sample_weights=weights,
        unseen_share=1 - sum(graded[each] for each in actions) / sum(graded.values()),
    )
    return Evidence(graded, asked, volunteered, predictions)


@lru_cache(maxsize=32)
def _evidence(model: str, version: str, home: Path, revision: object) -> Evidence:
    """The last two are there for the cache. Findings are read first, so that the counts cover them."""
    found = findings(STORE_LOG, model, version)
    graded = graded_counts(STORE_LOG, model, version)
    return weighed(graded, [each for each in found if not each.asked or each.look in graded], version)
