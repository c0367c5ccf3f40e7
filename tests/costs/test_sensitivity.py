import numpy as np
import pytest

from fresh.costs.scenario import Scenario
from fresh.costs.sensitivity import cost_drivers, sweep, tornado, winner_map
from fresh.costs.table import cost_table

# The first discards 100 fresh pieces. The second sells one spoiled piece.
COUNTS = np.array([[[0, 0, 100], [0, 0, 0], [0, 0, 1]], [[100, 0, 0], [0, 0, 0], [1, 0, 0]]])


def price(scenario):
    return (COUNTS * cost_table(scenario)).sum(axis=(1, 2))


def test_the_sweep_finds_where_the_cheapest_model_changes():
    swept = sweep(price, Scenario(), "incident_cost")
    (flip,) = swept.flips
    assert (swept.first_winner, flip.winner) == (1, 0)
    assert flip.value == pytest.approx(90_010, rel=1e-3)  # 0.01 × (incident − 10) = 900


def test_the_map_has_the_first_assumption_across():
    mapped = winner_map(price, Scenario(), "incident_cost", "full_price")
    incident, full_price = np.meshgrid(*mapped.values)
    assert np.array_equal(mapped.winners, 0.01 * (incident - full_price) < 90 * full_price)


def test_the_tornado_puts_the_widest_swing_first():
    swings = tornado(lambda scenario: price(scenario)[0], Scenario(), cost_drivers(checks=False))
    assert (swings[0].key, swings[0].values, swings[0].costs) == ("full_price", (8, 12), (720, 1080))
    assert swings[1].key == "buy_fresh_full"
    assert swings[1].values == pytest.approx((4.5 / 5.5, 18 / 19))
    assert all(swing.costs == (900, 900) for swing in swings[2:])
