"""A scenario as a JSON file."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from fresh.costs.rules import RULES
from fresh.costs.scenario import Scenario, default_scenario
from fresh.costs.settings import FOOD, KEYS, checked_food, closest_key
from fresh.errors import FreshError
from fresh.names import name_key
from fresh.predictions import EVALUATION_SETS
from fresh.subjects import Subject

FILE_FORMAT, FORMAT_WITH_VIEW = 1, 2
MAX_FILE_BYTES = 100_000


@dataclass(frozen=True)
class View:
    """What else decides the figures of the Costs page. None where a file does not say."""

    set: str | None = None
    rule: str | None = None
    hand_checks: bool | None = None
    partial: bool | None = None  # Whether models scored on part of the set are ranked too.


_SWITCH = {"true": True, "on": True, "false": False, "off": False}
_VIEW_OPTIONS: dict[str, dict[str, Any]] = {
    "set": {name: name for name in EVALUATION_SETS},
    "rule": {name: name for name in RULES},
    "hand_checks": _SWITCH,
    "partial": _SWITCH,
}


@dataclass(frozen=True)
class ScenarioFile:
    name: str
    subject: Subject | None  # None where it names none, and so applies to all.
    settings: dict[str, Any]
    view: View = View()

    def scenario(self, subject: Subject) -> Scenario:
        """Settings that the file leaves out keep the subject's defaults."""
        if self.subject not in (None, subject):
            raise FreshError(
                f"{self.name} is a scenario for {self.subject.name}, so it cannot apply to a model of "
                f"{subject.name}. Choose the model {self.subject.default_model}, or another scenario."
            )
        try:
            return default_scenario(subject).changed(self.settings)
        except FreshError as error:
            raise FreshError(f"{self.name}: {error}") from None

    def scenarios(self) -> Callable[[Subject], Scenario]:
        """For photos of any food. A subject that the file is not for keeps its defaults."""
        return cache(lambda each: (self.scenario if self.subject in (None, each) else default_scenario)(each))


def to_json(scenario: Scenario, subject: Subject, view: View | None = None) -> str:
    heading: dict[str, object] = {"format": FILE_FORMAT, FOOD: subject.name}
    if view:
        heading |= {"format": FORMAT_WITH_VIEW} | asdict(view)
    given = {key: value for key, value in (heading | scenario.settings()).items() if value is not None}
    return json.dumps(given, indent=2, ensure_ascii=False) + "\n"


def load_scenario_file(path: Path) -> ScenarioFile:
    with path.open("rb") as file:
        return read_scenario_file(path.name, file.read(MAX_FILE_BYTES + 1))


def read_scenario_file(name: str, data: bytes) -> ScenarioFile:
    try:
        settings = _file_settings(data)
        subject = checked_food(settings.pop(FOOD)) if FOOD in settings else None
        view = {key: _view_option(key, settings.pop(key)) for key in _VIEW_OPTIONS if key in settings}
        return ScenarioFile(name, subject, settings, View(**view))
    except json.JSONDecodeError as error:
        raise FreshError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            "JSON takes straight double quotes, and no comments or trailing commas."
        ) from None
    except UnicodeDecodeError, RecursionError:
        raise FreshError(f"{name} is not a scenario in UTF-8 text. Save it as UTF-8 JSON.") from None
    except FreshError as error:
        raise FreshError(f"{name}: {error}") from None


def _view_option(key: str, value: object) -> Any:
    options = _VIEW_OPTIONS[key]
    for name, option in options.items():
        if name_key(name) == name_key(str(value)):
            return option
    raise FreshError(f"{key!r} must be one of {', '.join(options)}, not {str(value)[:40]!r}.")


def _file_settings(data: bytes) -> dict[str, Any]:
    if len(data) > MAX_FILE_BYTES:
        raise FreshError(f"A scenario file is at most {MAX_FILE_BYTES // 1000} kB.")
    # Pairs, so that a setting given twice is noticed.
    pairs = json.loads(data, object_pairs_hook=tuple, parse_int=float)
    if not isinstance(pairs, tuple):
        raise FreshError('A scenario is one JSON object, like {"incident_cost": 50000}.')
    version = next((value for name, value in pairs if name_key(name) == "format"), FILE_FORMAT)
    if version not in (FILE_FORMAT, FORMAT_WITH_VIEW, str(FILE_FORMAT), str(FORMAT_WITH_VIEW)):
        raise FreshError(f"This Fresh reads scenario formats up to {FORMAT_WITH_VIEW} only. Upgrade Fresh.")
    known = {name_key(key): key for key in ("format", FOOD, *KEYS, *_VIEW_OPTIONS)}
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
