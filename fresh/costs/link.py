"""A scenario as the query of a URL, which holds only what differs from the default."""

from collections.abc import Mapping
from contextlib import suppress

from fresh.costs.scenario import Scenario
from fresh.costs.settings import KEYS, closest_key
from fresh.errors import FreshError


def to_query(scenario: Scenario) -> dict[str, str]:
    return {
        key: value if key == "currency" else repr(value).removesuffix(".0")
        for key, value in scenario.differences(Scenario()).items()
    }


def from_query(query: Mapping[str, str]) -> tuple[Scenario, list[str]]:
    """The scenario of every setting that can be read, and a sentence on each that cannot."""
    problems = [
        f"There is no setting {name[:40]!r}; did you mean {close!r}?"
        for name in query
        if name not in KEYS and (close := closest_key(name))
    ]
    given = {key: query[key] for key in KEYS if key in query}
    # Together first: the shelf's two shares may be valid only as a pair.
    with suppress(FreshError):
        return Scenario().changed(given), problems
    scenario = Scenario()
    for key, value in given.items():
        try:
            scenario = scenario.changed({key: value})
        except FreshError as error:
            problems.append(str(error))
    return scenario, problems
