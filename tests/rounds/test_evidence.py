import random
from dataclasses import replace

import numpy as np
import pytest

from fresh.catalogue.cards import card
from fresh.rounds import tasks
from fresh.rounds.evidence import store_note, store_predictions
from fresh.rounds.items import sampled
from fresh.store.rounds import STORE_LOG as LOG
from tests.rounds.builders import DAY, TODAY, item, logged
from tests.rounds.simulation import STORES, coverage, simulate


def test_a_spot_check_stands_for_the_items_that_were_not_checked():
    meat, sold = card("meat"), [item("sell") for _ in range(19)]
    round_id, spot, doubted, volunteered, *_ = logged(item("sell", spot_check=True), item("inspect"), *sold)
    tasks.record_finding(LOG, round_id, volunteered.id, "spoiled")
    assert store_predictions(meat) is None

    tasks.record_finding(LOG, round_id, doubted.id, "spoiled")
    assert store_predictions(meat).unseen_share == pytest.approx(20 / 21)
    assert "Nobody has checked any of the 20 that it would sell" in store_note(meat)

    tasks.record_finding(LOG, round_id, spot.id, "fresh")
    rows = store_predictions(meat)
    assert dict(zip(rows.actual, rows.sample_weights, strict=True)) == {0: 20, 2: 1}
    assert store_note(meat).startswith(
        "1 hand check and 1 spot check stand for 21 graded items. Left out: 1 "
    )
    assert store_predictions(card("meat-resnet18-fe")) is None


def test_spot_checks_are_the_stores_share_of_firm_verdicts():
    lots, firm, expired = random.Random(0), item("sell"), item("sell", TODAY - DAY)
    assert np.mean([sampled(firm, 0.1, lots).spot_check for _ in range(4000)]) == pytest.approx(
        0.1, abs=0.015
    )
    assert sampled(item("inspect"), 0, lots).asked
    assert not sampled(expired, 1, lots).spot_check


@pytest.mark.parametrize("name", ["A first morning", "Staff skip spot checks", "Crates of 20"])
def test_the_intervals_cover_the_true_rates(name):
    store = STORES[name]
    for figure, results in simulate(replace(store, items=min(store.items, 800)), runs=100).items():
        assert coverage(results, store.truth[figure]) >= 0.93, figure


def test_weighting_removes_the_bias_of_checking_mostly_doubtful_items():
    store = STORES["A month"]
    estimate, low, high = simulate(store, runs=20)["accuracy"].mean(axis=0)
    assert estimate == pytest.approx(store.truth["accuracy"], abs=0.015) and high - low < 0.12
    rows = store.evidence(0).predictions
    assert np.mean(rows.probabilities.argmax(axis=1) == rows.actual) < low - 0.2
