"""A scenario as the query of a URL, which holds only what differs from the default."""

from collections.abc import Mapping

from fresh.costs.scenario import Scenario
from fresh.costs.settings import KEYS, closest_key


def to_query(scenario: Scenario) -> dict[str, str]:
    return {
        key: value if key == "currency" else repr(value).removesuffix(".0")
        for key, value in scenario.differences(Scenario()).items()
    }


def from_query(query: Mapping[str, str]) -> tuple[Scenario, list[str]]:
    """The scenario of every setting that can be read, and a sentence on each that cannot."""
    misspelt = [
        f"There is no setting {name[:40]!r}; did you mean {close!r}?"
        for name in query
        if name not in KEYS and (close := closest_key(name))
    ]
    scenario, invalid = Scenario().changed_where_valid({key: query[key] for key in KEYS if key in query})
    return scenario, [*misspelt, *invalid.values()]
