import numpy as np
import pytest
from hypothesis import given

from fresh.costs.live import STRICTNESS, Decision, live_action, live_choices
from fresh.costs.rules import lowest_cost
from fresh.costs.scenario import Scenario
from fresh.costs.table import ACTIONS, cost_table
from fresh.predictions import HELD
from fresh.subjects import MEAT
from tests.costs.strategies import random_probabilities, scenarios, seeds

NO_CHECKS = Scenario(check_cost=1000)


def live_actions(probabilities, status, scenario):
    return np.array(ACTIONS)[live_choices(probabilities, np.full(len(probabilities), status), scenario, MEAT)]


def strictness(probabilities, scenario):
    actions = live_actions(probabilities, "ok", scenario)
    return np.array([STRICTNESS.index(action) for action in actions])


@given(scenarios, seeds)
def test_no_scenario_is_more_lenient_than_the_likeliest_grade(scenario, seed):
    probabilities = random_probabilities(seed)
    usual = np.array([STRICTNESS.index(action) for action in ("sell", "discount", "discard")])
    likeliest = probabilities == probabilities.max(axis=1, keepdims=True)
    assert (strictness(probabilities, scenario) >= (likeliest * usual).max(axis=1)).all()


@given(scenarios, seeds)
def test_no_scenario_sells_above_the_ceiling(scenario, seed):
    probabilities = random_probabilities(seed)
    on_sale = strictness(probabilities, scenario) <= STRICTNESS.index("discount")
    assert (probabilities[on_sale, 2] <= 0.02).all()


@given(scenarios, seeds)
def test_a_higher_chance_of_spoiled_is_never_more_lenient(scenario, seed):
    before = random_probabilities(seed)
    random = np.random.default_rng(seed)
    for taken_from in ([1, 0], [0, 1], [1, 1]):
        moved = before[:, :2] * taken_from * random.random((len(before), 1)) ** 4
        after = np.column_stack([before[:, :2] - moved, before[:, 2] + moved.sum(axis=1)])
        assert (strictness(after, scenario) >= strictness(before, scenario)).all()


@given(scenarios, seeds)
def test_unfamiliar_photos_are_inspected_and_refused_ones_get_no_action(scenario, seed):
    probabilities = random_probabilities(seed)
    assert set(live_actions(probabilities, "unfamiliar", scenario)) == {"inspect"}
    assert live_action(probabilities[0], "refused", scenario, MEAT) == Decision(None, None, "")


@pytest.mark.parametrize(
    ("probabilities", "scenario", "action", "price", "reason"),
    [
        ([0.99, 0.01, 0], Scenario(), "sell", 10, ""),
        ([0.01, 0.99, 0], Scenario(discount_price=6), "discount", 6, ""),
        ([0.3, 0.3, 0.4], Scenario(), "discard", None, ""),
        ([0.6, 0.4, 0], Scenario(), "inspect", None, "costs $1.40 on average and a hand check $1.00"),
        ([0.6, 0.4, 0], NO_CHECKS, "sell", 10, ""),
        ([0.97, 0, 0.03], Scenario(incident_cost=0), "inspect", None, "nothing goes on sale above 2%"),
        ([0.6, 0.4, 0], Scenario(check_cost=1.4), "inspect", None, "close call"),
    ],
)
def test_decisions(probabilities, scenario, action, price, reason):
    decision = live_action(np.array(probabilities), "ok", scenario, MEAT)
    assert (decision.action, decision.price) == (action, price)
    assert reason in decision.reason
    assert bool(reason) == bool(decision.reason)


def test_doubt_that_moves_the_pure_rule_to_full_price_does_not_move_the_live_action():
    doubtful = np.array([0.45, 0.545, 0.005])
    assert lowest_cost(doubtful[None], cost_table(NO_CHECKS)) == [0]
    assert live_action(doubtful, "ok", NO_CHECKS, MEAT).action == "discount"


def test_a_tie_of_everything_is_discarded():
    free = Scenario(check_cost=0, overrides=(0,) * 9)
    assert live_action(np.array([1.0, 0, 0]), "ok", free, MEAT).action == "discard"


@given(scenarios, seeds)
def test_a_held_photo_is_checked_by_hand_unless_it_is_discarded_anyway(scenario, seed):
    free, held = (live_actions(random_probabilities(seed), status, scenario) for status in ("ok", HELD))
    assert held.tolist() == np.where(free == "discard", "discard", "inspect").tolist()
