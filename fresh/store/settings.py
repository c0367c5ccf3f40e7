"""The store's settings, the same on every phone."""

import json
from dataclasses import dataclass, fields, replace
from datetime import date, datetime
from functools import cache
from typing import Any, Literal
from zoneinfo import ZoneInfo, available_timezones

from fresh.costs.dates import DEFAULT_MARKDOWNS, Markdowns
from fresh.costs.scenario import Scenario
from fresh.costs.settings import checked_currency
from fresh.errors import FreshError
from fresh.store.database import query, transaction
from fresh.store.markdowns import checked_markdowns

DateOrder = Literal["DMY", "MDY", "YMD"]
DATE_ORDERS = {"DMY": "Day, month, year", "MDY": "Month, day, year", "YMD": "Year, month, day"}


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def countries() -> dict[str, str]:
    """Those whose weight barcodes can be read, by ISO code."""
    from biip.rcn import RcnRegion  # Slow to import.

    return {region.value.upper(): region.name.replace("_", " ").title() for region in RcnRegion}


@dataclass(frozen=True)
class Settings:
    date_order: DateOrder | None = None  # Unset, 05/02/26 is never guessed.
    time_zone: str | None = None  # Unset, it is that of this computer.
    currency: str = Scenario.currency
    markdowns: Markdowns = DEFAULT_MARKDOWNS
    country: str | None = None  # Says where a store's own barcode holds the weight or the price.
    keep_photos: bool = False  # Those of a round.
    spot_check_share: float = 0.05  # Of firm verdicts, to be checked by hand as well.
    kiosk_teaches: bool = False  # Whether what customers confirm may teach the scale.

    def __post_init__(self) -> None:
        self.__dict__.update(
            currency=checked_currency(self.currency), markdowns=checked_markdowns(self.markdowns)
        )
        if self.date_order not in (None, *DATE_ORDERS):
            raise FreshError(f"The date order must be one of {', '.join(DATE_ORDERS)}.")
        if not 0 <= self.spot_check_share <= 1:
            raise FreshError("The share to spot-check must be between 0% and 100%.")

    def now(self) -> datetime:
        """On the store's clock, with its offset."""
        return datetime.now().astimezone(ZoneInfo(self.time_zone) if self.time_zone else None)

    def today(self) -> date:
        return self.now().date()


def load_settings() -> Settings:
    names = {each.name for each in fields(Settings)}
    rows = query("SELECT name, value FROM settings")
    return Settings(**{name: json.loads(value) for name, value in rows if name in names})


def save_settings(**changes: Any) -> Settings:
    """Writes only the named settings, so that it undoes nobody else's change."""
    settings = replace(load_settings(), **changes)
    if changes.get("time_zone") is not None and settings.time_zone not in time_zones():
        raise FreshError(f"{settings.time_zone!r} is no time zone. Use a name such as Europe/Berlin.")
    if changes.get("country") is not None and settings.country not in countries():
        raise FreshError(f"Fresh reads the weight barcodes of {', '.join(countries())} only.")
    with transaction() as store:
        store.executemany(
            "REPLACE INTO settings VALUES (?, ?)",
            [(name, json.dumps(getattr(settings, name))) for name in changes],
        )
    return settings
