"""What a case assumes until it is told better. None of these numbers is a measurement."""

from functools import cache

from fresh.business.fields import CHANCE_KEYS, TODAY_KEYS
from fresh.costs.scenario import default_scenario
from fresh.subjects import MEAT, PRODUCE_FRESHNESS, Subject

# Rows are grades: (marked down, pulled). Staff already catch most bad food, by its date or by eye.
_TODAY = {
    "dated": [(0.15, 0.02), (0.6, 0.1), (0.15, 0.8)],
    "loose": [(0.02, 0.01), (0.3, 0.4), (0.0, 0.9)],
}
CHAIN_DEFAULTS: dict[str, float] = {
    "stores": 300,
    "trading_days": 360,
    "in_round": 0.3,
    "wage": 18,
    "photo_minutes": 0.1,
    "check_minutes": 0.5,
    "look_minutes": 0.05,
    "label_minutes": 0.1,
    "check_miss_rate": 0.05,
    "unfamiliar": 0,
    "displaced": 0.5,
    "running_store": 600,
    "running_central": 60_000,
    "setup_store": 500,
    "setup_central": 100_000,
} | {
    key: share
    for kind, rows in _TODAY.items()
    for keys, shares in zip(TODAY_KEYS[kind], rows, strict=True)
    for key, share in zip(keys, shares, strict=True)
}
SHARE_OF_PRICE = {"discount_price": 0.5, "cost_price": 0.7}

# The study's $10,000 for every spoiled item bought would put tens of millions of claims on today's books.
_PACKS = {"volume": 30, "half_fresh": 0.2, "spoiled": 0.03, "dated": 1, "kg": 0.5, "incident_cost": 100}
_LOOSE = {"volume": 50, "half_fresh": 0.1, "spoiled": 0.03, "dated": 0, "kg": 1, "incident_cost": 10}
_OF_SUBJECT = {MEAT: _PACKS, PRODUCE_FRESHNESS: _LOOSE}


@cache
def product_defaults(subject: Subject) -> dict[str, float]:
    """The price and the chances of purchase are those of the subject's default scenario."""
    scenario = default_scenario(subject)
    chances = {key: getattr(scenario, key) for key in CHANCE_KEYS}
    return {"price": scenario.full_price} | chances | _OF_SUBJECT.get(subject, _PACKS)
