"""A scenario as the query of a URL, which holds only what differs from its subject's default."""

from collections.abc import Mapping

from fresh.costs.scenario import STUDY_SUBJECT, Scenario, default_scenario
from fresh.costs.settings import FOOD, KEYS, checked_food, closest_key
from fresh.errors import FreshError
from fresh.subjects import Subject


def to_query(scenario: Scenario, subject: Subject) -> dict[str, str]:
    return ({} if subject is STUDY_SUBJECT else {FOOD: subject.name}) | {
        key: value if key == "currency" else repr(value).removesuffix(".0")
        for key, value in scenario.differences(default_scenario(subject)).items()
    }


def from_query(query: Mapping[str, str]) -> tuple[Subject, Scenario, list[str]]:
    """The scenario of every setting that can be read, and a sentence on each that cannot."""
    try:
        subject = checked_food(query[FOOD]) if FOOD in query else STUDY_SUBJECT
    except FreshError as error:  # One food's numbers must not price another.
        return STUDY_SUBJECT, default_scenario(STUDY_SUBJECT), [str(error)]
    misspelt = [
        f"There is no setting {name[:40]!r}; did you mean {close!r}?"
        for name in query
        if name not in (FOOD, *KEYS) and (close := closest_key(name))
    ]
    settings = {key: query[key] for key in KEYS if key in query}
    scenario, invalid = default_scenario(subject).changed_where_valid(settings)
    return subject, scenario, [*misspelt, *invalid.values()]
