"""Every number of a case: its name in files, its label, its range, and how people type it."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from fresh.costs.settings import ASSUMPTIONS, MAX_AMOUNT, PURCHASE_KEYS
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.names import name_key
from fresh.numerals import read_numeral, write_number

Kind = Literal["money", "share", "count", "quantity", "yes-no"]
_ANSWERS = dict.fromkeys(("yes", "y", "true", "1", "x", "ja", "wahr"), 1.0) | dict.fromkeys(
    ("no", "n", "false", "0", "nein", "falsch"), 0.0
)


@dataclass(frozen=True)
class Field:
    label: str
    kind: Kind
    help: str = ""
    most: float = MAX_AMOUNT

    @property
    def limits(self) -> tuple[float, float]:
        return float(self.kind == "count"), 1 if self.kind in ("share", "yes-no") else self.most

    def checked(self, number: float) -> float:
        if problem := self._problem(number):
            raise FreshError(problem)
        return number + 0.0

    def read(self, text: str, currency: str = "") -> float:
        """From a box, where a share is a percentage."""
        if self.kind == "yes-no":
            if name_key(text) not in _ANSWERS:
                raise FreshError(f"{self.label} must be yes or no, not {text[:40]!r}.")
            return _ANSWERS[name_key(text)]
        numeral = read_numeral(text, currency)
        if (
            numeral is None
            or (numeral.percent and self.kind != "share")
            or (numeral.currency and self.kind != "money")
        ):
            raise FreshError(f"{self.label} must be a number, not {text[:40]!r}.")

        def scaled(reading: Decimal) -> float:
            return float(reading / 100 if self.kind == "share" else reading)

        try:
            reading = numeral.value(lambda each: not self._problem(scaled(each)))
        except FreshError as error:
            raise FreshError(f"{self.label}: {error}") from None
        return self.checked(scaled(reading))

    def write(self, number: float) -> str:
        """What `read` takes back."""
        if self.kind == "yes-no":
            return "yes" if number else "no"
        if self.kind == "money" and round(number, 2) == number and (number < 100 or number % 1):
            return f"{number:.2f}"
        return write_number(round(100 * number if self.kind == "share" else number, 4))

    def _problem(self, number: float) -> str:
        low, high = self.limits
        if self.kind == "share" and not low <= number <= high:
            return f"{self.label} must be between 0% and 100%, not {100 * number:,.10g}%."
        if not low <= number <= high:
            return f"{self.label} must be between {low:,.0f} and {high:,.0f}, not {number:,.15g}."
        if self.kind in ("count", "yes-no") and number % 1:
            return f"{self.label} must be a whole number, not {number:g}."
        return ""


# Today's practice, for packs with a date and for loose food. Rows are grades: (marked down, pulled).
TODAY_KEYS = {
    kind: [[f"{kind}_{grade.replace('-', '_')}_{done}" for done in ("marked", "pulled")] for grade in GRADES]
    for kind in ("dated", "loose")
}
CHANCE_KEYS = [key for keys in PURCHASE_KEYS for key in keys]
MIX_KEYS = ["half_fresh", "spoiled"]

CHAIN_FIELDS = {
    "stores": Field("Stores", "count", most=1e6),
    "trading_days": Field("Trading days a year", "count", most=366),
    "in_round": Field(
        "Stock that reaches a round",
        "share",
        "Of what the stores buy, the share that is still on the shelf when staff look over the older stock. "
        "It only turns today's waste into a share of purchases, to hold against your books.",
    ),
    "wage": Field("Wage an hour", "money", "What an hour of shop staff costs, with on-costs."),
    "photo_minutes": Field(
        "Minutes a photo", "quantity", "For each item, with reading the answer. Double it for two rounds.", 60
    ),
    "check_minutes": Field("Minutes a hand check", "quantity", "To pick up, turn, smell and decide.", 60),
    "look_minutes": Field("Minutes a look today", "quantity", "To read a date, or glance at an item.", 60),
    "label_minutes": Field("Minutes a markdown", "quantity", "To print a label and stick it on.", 60),
    "check_miss_rate": Field(
        "Hand check miss rate", "share", "How often the checker takes an item for one grade better."
    ),
    "unfamiliar": Field(
        "Extra hand checks",
        "share",
        "The share of your photos that the model leaves to a person because your food or light is new to "
        "it, on top of its measured share. A pilot tells you this.",
    ),
    "displaced": Field(
        "Sales that replace another",
        "share",
        "Of the extra items sold, the share whose buyer would have taken another at full price. "
        "The store then saves only the cost price.",
    ),
    "running_store": Field("Running cost a store", "money", "A year: phones, licences and support."),
    "running_central": Field("Central running cost", "money", "A year: servers, and whoever runs them."),
    "setup_store": Field("Set-up cost a store", "money", "Once: a phone, training and reference photos."),
    "setup_central": Field("Central set-up cost", "money", "Once: the pilot and the link to the tills."),
} | {
    key: Field(f"{grade.capitalize()} {food} {done} today", "share")
    for kind, food in (("dated", "packs"), ("loose", "loose food"))
    for grade, keys in zip(GRADES, TODAY_KEYS[kind], strict=True)
    for done, key in zip(("marked down", "pulled"), keys, strict=True)
}
PRODUCT_FIELDS = {
    "volume": Field(
        "Items a day",
        "quantity",
        "That reach a round in one store. Leave out what sells first.",
        1e7,
    ),
    "price": Field("Price", "money", "Without VAT or sales tax, like the cost price."),
    "discount_price": Field("Marked-down price", "money"),
    "cost_price": Field("Cost price", "money"),
    "half_fresh": Field("Half-fresh", "share", "Of those items. The rest are fresh or spoiled."),
    "spoiled": Field("Spoiled", "share", "Of those items."),
    "dated": Field("Dated pack", "yes-no", "A date's markdowns and pulls stay, however the food looks."),
    "kg": Field("Kg an item", "quantity", most=1000),
    "incident_cost": Field(
        "Incident cost", "money", "The average cost of a spoiled item bought: refunds, claims, lost custom."
    ),
} | {key: Field(ASSUMPTIONS[key].label, "share") for key in CHANCE_KEYS}

# Shares of one whole, and what that whole is.
_PARTS = {tuple(MIX_KEYS): "Half-fresh and spoiled"} | {
    tuple(keys): "Marked down and pulled" for rows in TODAY_KEYS.values() for keys in rows
}


def check_numbers(numbers: Mapping[str, float], fields: Mapping[str, Field]) -> None:
    for key, number in numbers.items():
        if key not in fields:
            raise FreshError(f"There is no number named {key[:40]!r}. The names: {', '.join(fields)}.")
        fields[key].checked(number)
    for keys, name in _PARTS.items():
        if keys[0] in fields and sum(numbers[key] for key in keys) > 1 + 1e-9:
            raise FreshError(f"{name} together cannot be more than 100%.")


def other_part(key: str) -> str | None:
    """The share that, with this one, cannot pass 100%."""
    return next((each for keys in _PARTS if key in keys for each in keys if each != key), None)
