"""A scenario as a JSON file."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from fresh.costs.scenario import Scenario, default_scenario
from fresh.costs.settings import FOOD, KEYS, checked_food, closest_key
from fresh.errors import FreshError
from fresh.names import name_key
from fresh.subjects import Subject

FILE_FORMAT = 1
MAX_FILE_BYTES = 100_000


@dataclass(frozen=True)
class ScenarioFile:
    name: str
    subject: Subject | None  # None where it names none, and so applies to all.
    settings: dict[str, Any]

    def scenario(self, subject: Subject) -> Scenario:
        """Settings that the file leaves out keep the subject's defaults."""
        if self.subject not in (None, subject):
            raise FreshError(
                f"{self.name} is a scenario for {self.subject.name}, so it cannot apply to a model of "
                f"{subject.name}. Use --model {self.subject.default_model}, or another scenario."
            )
        try:
            return default_scenario(subject).changed(self.settings)
        except FreshError as error:
            raise FreshError(f"{self.name}: {error}") from None

    def scenarios(self) -> Callable[[Subject], Scenario]:
        """For photos of any food. A subject that the file is not for keeps its defaults."""
        return cache(lambda each: (self.scenario if self.subject in (None, each) else default_scenario)(each))


def to_json(scenario: Scenario, subject: Subject) -> str:
    given = {key: value for key, value in scenario.settings().items() if value is not None}
    return (
        json.dumps({"format": FILE_FORMAT, FOOD: subject.name} | given, indent=2, ensure_ascii=False) + "\n"
    )


def load_scenario_file(path: Path) -> ScenarioFile:
    with path.open("rb") as file:
        return read_scenario_file(path.name, file.read(MAX_FILE_BYTES + 1))


def read_scenario_file(name: str, data: bytes) -> ScenarioFile:
    try:
        settings = _file_settings(data)
        return ScenarioFile(name, checked_food(settings.pop(FOOD)) if FOOD in settings else None, settings)
    except json.JSONDecodeError as error:
        raise FreshError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "JSON takes straight double quotes, and no comments or trailing commas."
        ) from None
    except (UnicodeDecodeError, RecursionError):
        raise FreshError(f"{name} is not a scenario in UTF-8 text. Save it as UTF-8 JSON.") from None
    except FreshError as error:
        raise FreshError(f"{name}: {error}") from None


def _file_settings(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_FILE_BYTES:
        raise FreshError(f"A scenario file is at most {MAX_FILE_BYTES // 1000} kB.")
    # Pairs, so that a setting given twice is noticed.
    pairs = json.loads(data, object_pairs_hook=tuple, parse_int=float)
    if not isinstance(pairs, tuple):
        raise FreshError('A scenario is one JSON object, like {"incident_cost": 50000}.')
    version = next((value for name, value in pairs if name_key(name) == "format"), FILE_FORMAT)
    if version not in (FILE_FORMAT, str(FILE_FORMAT)):
        raise FreshError(f"This version of Fresh reads scenario format {FILE_FORMAT} only. Upgrade Fresh.")
    known = {name_key(key): key for key in ("format", FOOD, *KEYS)}
    settings = {}
    for name, value in pairs:
        key = known.get(name_key(name))
        if key is None:
            hint = f"Did you mean {close!r}?" if (close := closest_key(name)) else "Save one to see them all."
            raise FreshError(f"A scenario has no setting named {name[:40]!r}. {hint}")
        if key in settings:
            raise FreshError(f"{key!r} is given twice. Keep one.")
        settings[key] = value
    settings.pop("format", None)
    return settings
