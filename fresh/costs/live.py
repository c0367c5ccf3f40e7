"""The action for a real piece of meat: the lowest expected cost, within guards that no scenario lifts."""

from dataclasses import dataclass

import numpy as np

from fresh.costs.rules import TIE, expected_costs, most_likely
from fresh.costs.scenario import Scenario
from fresh.costs.table import ACTIONS, DISCARD, DISCOUNT, INSPECT, SELL, action_costs
from fresh.grades import FRESH, GRADES, HALF_FRESH, SPOILED

STRICTNESS = ("sell", "discount", "inspect", "discard")
MAX_SPOILED_ON_SALE = 0.02

_DOING = {SELL: "selling", DISCOUNT: "discounting", DISCARD: "discarding", INSPECT: "a hand check"}


@dataclass(frozen=True)
class Decision:
    action: str | None  # None for a refused photo.
    price: float | None  # None unless it goes on sale.
    reason: str  # Empty when the action is the likeliest grade's usual one.


def live_choices(probabilities: np.ndarray, scenario: Scenario) -> np.ndarray:
    """(n, 3) to (n,) indices into ACTIONS, for familiar photos.

    Each takes the most lenient action that is cheaper than every stricter one. That must hold for the photo
    itself, and also with its chance of spoiled given to fresh, or to half-fresh. Costs are linear, so it then
    holds for every photo between those three: a higher chance of spoiled can only take options away.
    """
    chances = np.asarray(probabilities, dtype=float)
    fresh, half_fresh, spoiled = chances.T
    costs = action_costs(scenario)
    corners = [
        expected_costs(chances, costs[[FRESH, HALF_FRESH, grade]]) for grade in (SPOILED, FRESH, HALF_FRESH)
    ]

    def beats(action: int, *stricter: int) -> np.ndarray:
        return np.all([cost[action] < cost[other] - TIE for cost in corners for other in stricter], axis=0)

    may_go_on_sale = spoiled <= MAX_SPOILED_ON_SALE
    allowed = [
        may_go_on_sale & (fresh > half_fresh + spoiled) & beats(SELL, DISCOUNT, INSPECT, DISCARD),
        may_go_on_sale & beats(DISCOUNT, INSPECT, DISCARD),
        (spoiled < np.maximum(fresh, half_fresh)) & beats(INSPECT, DISCARD),
    ]
    return np.select(allowed, [SELL, DISCOUNT, INSPECT], DISCARD)


def live_actions(probabilities: np.ndarray, statuses: np.ndarray, scenario: Scenario) -> np.ndarray:
    """(n, 3) and (n,) to (n,) action names, with "" for a refused photo."""
    familiar = np.array(ACTIONS)[live_choices(probabilities, scenario)]
    statuses = np.asarray(statuses)
    return np.select([statuses == "ok", statuses == "unfamiliar"], [familiar, "inspect"], "")


def live_action(probabilities: np.ndarray, status: str, scenario: Scenario) -> Decision:
    action = str(live_actions(probabilities[None], np.array([status]), scenario)[0])
    if not action:
        return Decision(None, None, "")
    price = {"sell": scenario.full_price, "discount": scenario.discount_price}.get(action)
    if status == "unfamiliar":
        return Decision(
            action, price, "The photo is unlike those the model learned from, so check it by hand."
        )
    return Decision(action, price, _reason(probabilities, ACTIONS.index(action), scenario))


def _reason(probabilities: np.ndarray, action: int, scenario: Scenario) -> str:
    likeliest = int(most_likely(probabilities[None])[0])
    if action == likeliest:
        return ""
    start = f"It is most likely {GRADES[likeliest]}, but"
    if probabilities[SPOILED] > MAX_SPOILED_ON_SALE:
        return (
            f"{start} the chance that it is spoiled is {probabilities[SPOILED]:.1%}, "
            f"and nothing goes on sale above {MAX_SPOILED_ON_SALE:.0%}."
        )
    expected = probabilities @ action_costs(scenario)
    if expected[action] < expected[likeliest] - TIE:
        return (
            f"{start} with the risk of a mistake, {_DOING[likeliest]} it costs "
            f"{scenario.money(expected[likeliest])} on average and {_DOING[action]} "
            f"{scenario.money(expected[action])}."
        )
    return f"{start} it is a close call, and close calls take the safer action."
