"""A store's assumptions."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from fresh.costs.settings import (
    ASSUMPTIONS,
    CELL_KEYS,
    SETTINGS,
    checked_currency,
    checked_number,
)
from fresh.errors import FreshError
from fresh.subjects import MEAT, Subject

STUDY_SUBJECT = MEAT
# The study reads its test photos as one business day: 178 fresh, 159 half-fresh and 114 spoiled.
STUDY_DAY = 451


@dataclass(frozen=True)
class Scenario:
    """The defaults are the study's tables. Chances and shares run from 0 to 1."""

    currency: str = "$"
    full_price: float = 10
    discount_price: float = 5
    buy_fresh_full: float = 0.9
    buy_fresh_discount: float = 1
    buy_half_fresh_full: float = 0.1
    buy_half_fresh_discount: float = 0.9
    buy_spoiled_full: float = 0.01
    buy_spoiled_discount: float = 0.05
    incident_cost: float = 10_000
    check_cost: float = 1
    check_miss_rate: float = 0
    items_per_day: float = STUDY_DAY
    shelf_half_fresh: float = 159 / STUDY_DAY
    shelf_spoiled: float = 114 / STUDY_DAY
    overrides: tuple[float | None, ...] = (None,) * len(CELL_KEYS)  # The cost table's cells, row by row.

    def __post_init__(self) -> None:
        checked: dict[str, object] = {key: checked_number(key, getattr(self, key)) for key in ASSUMPTIONS}
        checked["currency"] = checked_currency(self.currency)
        checked["overrides"] = tuple(
            None if cost is None else checked_number(key, cost)
            for key, cost in zip(CELL_KEYS, self.overrides, strict=True)
        )
        self.__dict__.update(checked)
        if self.shelf_half_fresh + self.shelf_spoiled > 1 + 1e-9:
            raise FreshError("Half-fresh and spoiled together cannot be more than 100% of the shelf.")

    @property
    def shelf(self) -> tuple[float, float, float]:
        """Each grade's share of the real shelf."""
        return (
            max(0, 1 - self.shelf_half_fresh - self.shelf_spoiled),
            self.shelf_half_fresh,
            self.shelf_spoiled,
        )

    def settings(self) -> dict[str, Any]:
        """Every setting by its name in files and URLs. A cell that is not overridden is None."""
        named = {key: getattr(self, key) for key in ("currency", *ASSUMPTIONS)}
        return named | dict(zip(CELL_KEYS, self.overrides, strict=True))

    def overridden(self) -> list[str]:
        return [key for key, cost in zip(CELL_KEYS, self.overrides, strict=True) if cost is not None]

    def differences(self, other: Scenario) -> dict[str, Any]:
        """The settings that turn `other` into this scenario."""
        theirs = other.settings()
        return {key: value for key, value in self.settings().items() if value != theirs[key]}

    def has_numbers_of(self, other: Scenario) -> bool:
        return self.differences(other).keys() <= {"currency"}

    def changed(self, settings: Mapping[str, Any]) -> Scenario:
        rest = dict(settings)
        overrides = tuple(rest.pop(key, cost) for key, cost in zip(CELL_KEYS, self.overrides, strict=True))
        return replace(self, overrides=overrides, **rest)

    def changed_where_valid(self, settings: Mapping[str, Any]) -> tuple[Scenario, dict[str, str]]:
        """Takes the settings that are valid, and says what is wrong with each of the others."""
        # Together first: the shelf's two shares may be valid only as a pair.
        with suppress(FreshError):
            return self.changed(settings), {}
        scenario, problems = self, {}
        for key, value in settings.items():
            try:
                scenario = scenario.changed({key: value})
            except FreshError as error:
                problems[key] = str(error)
        return scenario, problems

    def money(self, amount: float, decimals: int = 2) -> str:
        """Plain text: `$4.50`, `−€1,200.00`, `CHF 3.00`."""
        sign = "−" if round(amount, decimals) < 0 else ""
        space = " " if self.currency[-1].isalpha() else ""
        return f"{sign}{self.currency}{space}{abs(amount):,.{decimals}f}"

    def short_money(self, amount: float) -> str:
        return self.money(amount, 0 if abs(amount) >= 1000 else 2)

    def show(self, key: str, value: Any) -> str:
        """A value of the setting `key`, in its unit."""
        if key == "currency" or value is None:
            return value or "derived"
        if SETTINGS[key].kind == "chance":
            return f"{100 * value:.4g}%"
        if SETTINGS[key].kind == "count":
            return f"{value:,.0f}"
        return self.short_money(value)


# One scenario for whatever is graded, or what gives each subject its own.
Scenarios = Scenario | Callable[[Subject], Scenario]


def default_scenario(subject: Subject) -> Scenario:
    return Scenario().changed(subject.assumptions)


def presets(subject: Subject) -> dict[str, Scenario]:
    """The default first."""
    default = default_scenario(subject)
    dearer = replace(default, incident_cost=10 * default.incident_cost)
    return {"Defaults": default} | ({"Incidents × 10": dearer} if dearer != default else {})
