import numpy as np
import pytest
from hypothesis import given

from fresh.costs.business import expected_day, same_action
from fresh.costs.rules import lowest_cost, most_likely
from fresh.costs.scenario import Scenario, presets
from fresh.costs.table import INSPECT, action_costs, better_actions, cost_table
from fresh.evaluation.study import published
from fresh.subjects import MEAT
from tests.costs.strategies import random_probabilities, scenarios, seeds

STUDY_COUNTS = np.array([[170, 4, 4, 0], [17, 113, 29, 0], [0, 0, 114, 0]])


def test_the_default_scenario_gives_the_studys_table_exactly():
    assert cost_table(Scenario()).tolist() == [[0, 4, 9], [3.5, 0, 4.5], [99.9, 499.75, 0]]
    assert cost_table(presets(MEAT)["Incidents × 10"])[2].tolist() == [999.9, 4999.75, 0]


def test_the_studys_matrices_give_its_costs():
    assert [model.repriced(Scenario()) for model in published() if model.confusion] == [242, 5075]


def test_a_negative_cell_is_kept_and_noticed():
    scenario = Scenario(buy_half_fresh_full=0.6)
    assert cost_table(scenario)[1, 0] == -1.5
    assert better_actions(scenario) == {1: 0}
    assert better_actions(Scenario()) == {}


def test_an_override_changes_its_cell_alone():
    table = cost_table(Scenario().changed({"cost_spoiled_as_fresh": 700}))
    assert table.tolist() == [[0, 4, 9], [3.5, 0, 4.5], [700, 499.75, 0]]


def test_a_hand_check_that_misses_is_one_grade_too_kind():
    costs = action_costs(Scenario(check_cost=2, check_miss_rate=0.1))
    assert costs[:, INSPECT] == pytest.approx([2, 2.35, 51.975])


@given(scenarios, seeds)
def test_the_lowest_cost_rule_minimises_expected_cost(scenario, seed):
    probabilities, table = random_probabilities(seed, 30), cost_table(scenario)
    for chances, chosen in zip(probabilities, lowest_cost(probabilities, table), strict=True):
        expected = [sum(chances[grade] * table[grade][action] for grade in range(3)) for action in range(3)]
        assert expected[chosen] == pytest.approx(min(expected), abs=1e-6)


def test_an_asymmetric_table_is_never_transposed():
    second = np.array([1 / 11 - 1e-6, 1 / 11, 1 / 11 + 1e-6])
    assert lowest_cost(np.column_stack([1 - second, second]), np.array([[0, 1], [10, 0]])).tolist() == [
        0,
        1,
        1,
    ]


def test_equally_likely_grades_go_to_the_safer():
    assert most_likely(np.array([[0.5, 0.5, 0], [0.5, 0, 0.5], [0.6, 0.2, 0.2]])).tolist() == [1, 2, 0]


def test_the_default_day_is_the_studys_test_set():
    day = expected_day(STUDY_COUNTS, Scenario())
    takings = 170 * 9 + 4 * 5 + 17 * 1 + 113 * 4.5
    assert (day.cost, day.profit, day.saving) == pytest.approx((242, takings, 451 - 242))


def test_the_shelf_reweights_each_grades_rates():
    day = expected_day(STUDY_COUNTS, Scenario(items_per_day=1000, shelf_half_fresh=0.1, shelf_spoiled=0))
    assert day.cost == pytest.approx(900 * 52 / 178 + 100 * 190 / 159)


def test_nothing_is_saved_at_the_break_even_point():
    counts, scenario = (
        np.array([[80, 5, 5, 10], [5, 60, 5, 30], [0, 0, 90, 10]]),
        Scenario(check_miss_rate=1e-3),
    )
    price = expected_day(counts, scenario).break_even_check_cost
    assert expected_day(counts, scenario.changed({"check_cost": price})).saving == pytest.approx(0, abs=1e-9)
    assert np.isnan(expected_day(same_action(counts, INSPECT), scenario).break_even_check_cost)


def test_a_grade_without_photos_gives_no_daily_figures_unless_the_shelf_lacks_it_too():
    counts = STUDY_COUNTS * [[1], [1], [0]]
    assert np.isnan(expected_day(counts, Scenario()).profit)
    assert expected_day(counts, Scenario(shelf_half_fresh=0, shelf_spoiled=0, items_per_day=178)).cost == 52
