"""The action for a real item: the lowest expected cost, within guards that no scenario lifts."""

from dataclasses import dataclass

import numpy as np

from fresh.costs.rules import TIE, most_likely
from fresh.costs.scenario import Scenario
from fresh.costs.table import ACTIONS, DISCARD, DISCOUNT, INSPECT, SELL, action_costs
from fresh.grades import GRADES, SPOILED
from fresh.predictions import HELD
from fresh.subjects import Subject

STRICTNESS = ("sell", "discount", "inspect", "discard")

_DOING = {SELL: "selling", DISCOUNT: "discounting", DISCARD: "discarding", INSPECT: "a hand check"}


@dataclass(frozen=True)
class Decision:
    action: str | None  # None for a refused photo.
    price: float | None  # None unless it goes on sale.
    reason: str  # Empty when the action is the likeliest grade's usual one.


def live_choices(
    probabilities: np.ndarray, statuses: np.ndarray, scenario: Scenario, subject: Subject
) -> np.ndarray:
    """(n, 3) and (n,) to (n,) indices into ACTIONS. This one function decides in the store and on Costs.

    An unfamiliar or refused photo is left to a person, and a HELD one never goes on sale.

    Any other takes the most lenient action that is cheaper than every stricter one. That must hold for the
    photo itself, and also with its chance of spoiled given to fresh, or to half-fresh. Costs are linear, so
    it then holds for every photo between those three: a higher chance of spoiled can only take options away.
    """
    return live_choices_at(probabilities, statuses, action_costs(scenario), subject)


def live_choices_at(
    probabilities: np.ndarray, statuses: np.ndarray, costs: np.ndarray, subject: Subject
) -> np.ndarray:
    """`live_choices` under several scenarios at once: their (..., 3, 4) `action_costs` to (..., n)."""
    fresh, half_fresh, spoiled = np.asarray(probabilities, dtype=float).T
    none = np.zeros_like(spoiled)
    corners = np.block(
        [
            [fresh, fresh + spoiled, fresh],
            [half_fresh, half_fresh, half_fresh + spoiled],
            [spoiled, none, none],
        ]
    )

    def beats(action: int, *stricter: int) -> np.ndarray:
        leads = (costs[..., list(stricter)] - costs[..., [action]]).swapaxes(-1, -2)
        ahead = leads @ corners > TIE  # As one large product, it would wake threads that cost more.
        return ahead.reshape(*costs.shape[:-2], 3 * len(stricter), len(spoiled)).all(axis=-2)

    may_go_on_sale = spoiled <= subject.max_spoiled_on_sale
    allowed = [
        may_go_on_sale & (fresh > half_fresh + spoiled) & beats(SELL, DISCOUNT, INSPECT, DISCARD),
        may_go_on_sale & beats(DISCOUNT, INSPECT, DISCARD),
        (spoiled < np.maximum(fresh, half_fresh)) & beats(INSPECT, DISCARD),
    ]
    chosen = np.select(allowed, [SELL, DISCOUNT, INSPECT], DISCARD)
    trusted = (statuses == "ok") | ((statuses == HELD) & (chosen == DISCARD))
    return np.where(trusted, chosen, INSPECT)


def live_action(probabilities: np.ndarray, status: str, scenario: Scenario, subject: Subject) -> Decision:
    """`live_choices` for one item, with its price and its reason."""
    if status == "refused":
        return Decision(None, None, "")
    (choice,) = live_choices(probabilities[None], np.array([status]), scenario, subject)
    price = {SELL: scenario.full_price, DISCOUNT: scenario.discount_price}.get(choice)
    by_costs = status == "ok" or choice == DISCARD
    reason = _reason(probabilities, choice, scenario, subject.max_spoiled_on_sale) if by_costs else ""
    return Decision(ACTIONS[choice], price, reason)


def _reason(probabilities: np.ndarray, action: int, scenario: Scenario, max_spoiled: float) -> str:
    likeliest = int(most_likely(probabilities[None])[0])
    if action == likeliest:
        return ""
    start = f"It is most likely {GRADES[likeliest]}, but"
    if probabilities[SPOILED] > max_spoiled:
        return (
            f"{start} the chance that it is spoiled is {probabilities[SPOILED]:.1%}, "
            f"and nothing goes on sale above {max_spoiled:.0%}."
        )
    expected = probabilities @ action_costs(scenario)
    if expected[action] < expected[likeliest] - TIE:
        return (
            f"{start} with the risk of a mistake, {_DOING[likeliest]} it costs "
            f"{scenario.money(expected[likeliest])} on average and {_DOING[action]} "
            f"{scenario.money(expected[action])}."
        )
    return f"{start} it is a close call, and close calls take the safer action."
