"""The client's chain: the example products, under the client's name and in their currency."""

from dataclasses import replace

from fresh.business.case import Case, Product
from fresh.business.example import EXAMPLE
from fresh.business.fields import CHAIN_FIELDS, CHANCE_KEYS
from fresh.costs.scenario import Scenario, default_scenario
from fresh.subjects import MEAT

FOLLOWED = next(each for each in EXAMPLE.products if each.subject is MEAT)  # The tour prices its mistakes.


def for_client(case: Case, name: str, currency: str, stores: str) -> Case:
    """From what a presenter typed."""
    named = replace(case, client=name, currency=currency)
    return named.changed({"stores": CHAIN_FIELDS["stores"].read(stores)})


def has_example_products(case: Case) -> bool:
    return [each.name for each in case.products] == [each.name for each in EXAMPLE.products]


def scenario_of(case: Case, product: Product) -> Scenario:
    """The one under which a store is told the actions that the case counts."""
    chain, numbers = case.numbers, product.numbers
    return default_scenario(product.subject).changed(
        {key: numbers[key] for key in ("discount_price", "incident_cost", *CHANCE_KEYS)}
        | {
            "currency": case.currency,
            "full_price": numbers["price"],
            "check_cost": chain["wage"] * chain["check_minutes"] / 60,
            "check_miss_rate": chain["check_miss_rate"],
            "items_per_day": numbers["volume"],
            "shelf_half_fresh": numbers["half_fresh"],
            "shelf_spoiled": numbers["spoiled"],
        }
    )


def with_incident_cost(case: Case, cost: float) -> Case:
    """For all meat."""
    changed = (
        each.changed({"incident_cost": cost}) if each.subject is FOLLOWED.subject else each
        for each in case.products
    )
    return replace(case, products=tuple(changed))
