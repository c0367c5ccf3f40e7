"""Stores whose true rates are known, for checking that the intervals of "Our store" cover them."""

import random
from collections import Counter
from dataclasses import dataclass

import numpy as np

from fresh.cards import shipped_card
from fresh.costs.scenario import STUDY_DAY, Scenario
from fresh.costs.table import ACTIONS, DISCARD, action_costs
from fresh.evaluation.mistakes import Answers
from fresh.evaluation.model_predictions import titled
from fresh.evaluation.outcome import LIVE, Outcome, Policy
from fresh.grades import GRADES, SPOILED
from fresh.rounds.evidence import weighed
from fresh.rounds.items import sampled
from fresh.store.round_totals import Finding
from tests.rounds.builders import CHANCES, item

MODEL, COSTS = shipped_card("meat"), action_costs(Scenario())
LIKELIEST = np.array([np.argmax(CHANCES[action]) for action in ACTIONS])
ITEMS = [item(action) for action in ACTIONS]


@dataclass(frozen=True)
class Store:
    """Rows and entries follow ACTIONS: sell, discount, discard and inspect."""

    items: int
    mix: tuple = (0.7, 0.1, 0.05, 0.15)
    grades: tuple = ((0.95, 0.045, 0.005), (0.2, 0.78, 0.02), (0.05, 0.15, 0.8), (0.4, 0.35, 0.25))
    answered: tuple = (1, 1, 1, 1)  # The share of the checks that staff do.
    a_photo: int = 1  # The items of a photo are all alike, which is the worst case.
    shares: tuple = (0.05,)  # Of spot checks, in the successive parts of its history.

    @property
    def truth(self):
        cells = np.array(self.mix)[:, None] * self.grades
        return {
            "accuracy": cells[range(4), LIKELIEST].sum(),
            "MCC": STUDY_DAY * (cells * COSTS.T).sum(),
            "spoiled on sale": cells[:DISCARD, SPOILED].sum() / cells[:, SPOILED].sum(),
        }

    def evidence(self, seed):
        """Staff also volunteer a correction for half of the mistakes that nobody asked about."""
        lots, found, graded = random.Random(seed), [], Counter()
        for photo in range(photos := self.items // self.a_photo):
            (action,) = lots.choices(range(4), self.mix)
            (grade,) = lots.choices(GRADES, self.grades[action])
            for _ in range(self.a_photo):
                each = sampled(ITEMS[action], self.shares[photo * len(self.shares) // photos], lots)
                graded[ACTIONS[action]] += 1
                if lots.random() < (self.answered[action] if each.asked else 0.5 * (grade != each.label)):
                    chances = np.array(each.chances).tobytes()
                    row = each.look.action, each.check_chance, each.label, grade, "ok", chances
                    found.append(Finding(each.asked, 1, photo, *row))
        return weighed(dict(graded), found)


STORES = {
    "A first morning": Store(60),
    "A week": Store(600),
    "A month": Store(2500),
    "Nothing spoiled is sold": Store(
        600, grades=((0.97, 0.03, 0), (0.2, 0.8, 0), (0, 0.1, 0.9), (0.4, 0.3, 0.3))
    ),
    "A poor model": Store(1000, grades=((0.6, 0.3, 0.1), (0.3, 0.5, 0.2), (0.3, 0.3, 0.4), (0.3, 0.3, 0.4))),
    "Staff skip spot checks": Store(1500, answered=(0.3, 0.8, 0.5, 0.9)),
    "Crates of 20": Store(2000, a_photo=20),
    "The share is changed": Store(1000, shares=(0.25, 0.02)),
}


def figures(evidence):
    """As Results and Costs give them, each with its estimate and its interval."""
    rows = titled(MODEL, evidence.predictions)
    answers = Answers(Outcome(rows, Scenario(), Policy("most-likely")))
    live = Outcome(rows, Scenario(), LIVE)
    spoiled = live.counts[SPOILED]
    return {
        "accuracy": (answers.scores.accuracy, *answers.accuracy_interval),
        "MCC": (live.mcc, *live.mcc_interval),
        "spoiled on sale": (
            spoiled[:DISCARD].sum() / (spoiled.sum() or np.nan),
            0,
            live.spoiled_on_sale.group_bound,
        ),
    }


def simulate(store, runs):
    """For each figure, (runs, 3): estimate, low and high."""
    every = [figures(each) for each in map(store.evidence, range(runs)) if each.predictions]
    return {name: np.array([each[name] for each in every]) for name in store.truth}


def coverage(results, truth):
    return np.mean((results[:, 1] - 1e-9 <= truth) & (truth <= results[:, 2] + 1e-9))
