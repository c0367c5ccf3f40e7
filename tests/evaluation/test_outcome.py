import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.costs.scenario import Scenario
from fresh.costs.table import ACTIONS, action_costs
from fresh.evaluation.comparison import Comparison
from fresh.evaluation.intervals import highest_rate, interval, resampled_means
from fresh.evaluation.metrics import calibration
from fresh.evaluation.mistakes import Answers, disagreements
from fresh.evaluation.outcome import LIVE, RULES, Outcome, Policy
from tests.costs.strategies import random_probabilities, scenarios, seeds
from tests.evaluation.builders import predictions, sure

policies = st.just(LIVE) | st.builds(Policy, st.sampled_from(list(RULES)), st.booleans())


def likeliest(model):
    return Answers(Outcome(model, Scenario(), Policy("most-likely")))


@given(scenarios, seeds, policies)
def test_mcc_is_the_sum_over_photos(scenario, seed, policy):
    actual = np.random.default_rng(seed).integers(3, size=40)
    outcome = Outcome(predictions(actual, random_probabilities(seed, 40)), scenario, policy)
    costs = action_costs(scenario).tolist()
    total = sum(costs[grade][action] for grade, action in zip(actual, outcome.chosen, strict=True))
    assert outcome.total == pytest.approx(total, abs=1e-6)
    assert outcome.mcc == pytest.approx(total * 451 / 40, abs=1e-4)


@pytest.mark.parametrize(
    ("policy", "actions"),
    [
        (Policy("most-likely"), "sell sell sell discount sell"),
        (Policy("lowest-cost"), "sell sell discard discount sell"),
        (Policy("most-likely", checks=True), "sell inspect inspect inspect inspect"),
        (Policy("lowest-cost", checks=True), "sell inspect inspect inspect inspect"),
    ],
)
def test_hand_checks_take_costly_doubts_and_unfamiliar_and_refused_photos(policy, actions):
    probabilities = [[0.9, 0.1, 0], [0.6, 0.4, 0], [0.8, 0, 0.2], [0, 1, 0], [1, 0, 0]]
    model = predictions([0] * 5, probabilities, statuses=["ok", "ok", "ok", "unfamiliar", "refused"])
    assert [ACTIONS[action] for action in Outcome(model, Scenario(), policy).chosen] == actions.split()


def test_no_errors_in_114_photos_of_10_groups_allows_26_percent():
    model = sure([2] * 114, [2] * 114, groups=np.arange(114) % 10)
    risk = Outcome(model, Scenario(), Policy()).spoiled_on_sale
    assert (risk.photo_bound, risk.group_bound) == pytest.approx((1 - 0.05 ** (1 / 114), 1 - 0.05**0.1))
    assert risk.daily_cost_at_bound == pytest.approx(risk.group_bound * 114 * 499.75)


def test_at_the_bound_so_few_events_have_a_chance_of_5_percent():
    rate = highest_rate(1, 10)
    assert (1 - rate) ** 10 + 10 * rate * (1 - rate) ** 9 == pytest.approx(0.05)
    assert highest_rate(3, 3) == highest_rate(0, 0) == 1


@pytest.mark.parametrize("groups", [200, 5000])
def test_copies_within_a_group_do_not_narrow_the_interval(groups):
    values = np.random.default_rng(0).normal(size=groups)
    low, high = interval(resampled_means(values.repeat(20), np.arange(groups).repeat(20)))
    assert (high - low) / 2 == pytest.approx(1.96 * values.std() / groups**0.5, rel=0.08)
    assert low < values.mean() < high


def test_a_model_that_always_answers_half_fresh_gets_no_credit_for_silence():
    scores = sure([0, 1, 1, 2], [1] * 4).scores
    assert (scores.accuracy, scores.precision, scores.recall) == pytest.approx((0.5, 0.5 / 3, 1 / 3))


def test_calibration_compares_stated_and_observed_in_each_bin():
    curve = calibration(np.array([0.25, 0.25, 1, 0.9]), np.array([True, False, True, True]))
    assert (curve.stated.tolist(), curve.observed.tolist()) == ([0.25, 0.95], [0.5, 1])
    assert curve.error == pytest.approx(0.15)


def test_mistakes_come_costliest_first_and_then_surest_first():
    probabilities = [[0.4, 0.6, 0], [0.1, 0.9, 0], [0, 0.6, 0.4], [1, 0, 0], [0.9, 0.1, 0]]
    given = likeliest(predictions([0, 0, 2, 0, 1], probabilities))
    assert given.photos(None).tolist() == [2, 1, 0, 4]
    assert given.photos((0, 1)).tolist() == [1, 0]
    assert given.cells() == [(2, 1), (0, 1), (1, 0), (0, 0)]
    assert given.spent.tolist() == [[0, 8, 0], [3.5, 0, 0], [0, 499.75, 0]]


@given(scenarios, seeds, policies)
def test_a_row_of_weight_n_counts_as_n_rows(scenario, seed, policy):
    random = np.random.default_rng(seed)
    actual, chances, weights = np.arange(40) % 3, random_probabilities(seed, 40), random.integers(1, 9, 40)
    weighted = Outcome(predictions(actual, chances, sample_weights=1.0 * weights), scenario, policy)
    repeated = Outcome(predictions(actual.repeat(weights), chances.repeat(weights, axis=0)), scenario, policy)
    assert np.array_equal(weighted.counts, repeated.counts)

    def figures(outcome):
        rows = outcome.predictions
        curve = calibration(rows.probabilities[:, 0], rows.actual == 0, rows.sample_weights)
        return [outcome.mcc, outcome.checked_share, rows.scores.recall, rows.top_share(2), curve.error]

    assert figures(weighted) == pytest.approx(figures(repeated))
    assert Comparison("store", (weighted.predictions,), scenario, policy).mccs_under(scenario) == weighted.mcc


def test_disagreements_are_split_by_who_is_right():
    rows = disagreements(*(likeliest(sure([0] * 5, each)) for each in ([0, 0, 1, 1, 1], [0, 1, 0, 2, 1])))
    assert {kind: each.tolist() for kind, each in rows.items()} == {
        "first": [1],
        "second": [2],
        "neither": [3],
    }
