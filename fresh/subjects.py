"""The kinds of food that Fresh knows. Adding one is a `Subject` here, and a card that names it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from fresh.grades import GRADES


class Task(StrEnum):
    """What a model is for. A page offers every model that does its task."""

    GRADE = "grade"
    SHORTLIST = "shortlist"


@dataclass(frozen=True, eq=False)
class Subject:
    name: str
    title: str
    not_found: str  # What a photo without it is told.
    finder: str  # The one that its models use unless their card names another.
    default_model: str
    photo_set: str  # The public set that its shipped models are scored on.
    evaluation_sets: tuple[str, ...]
    examples: tuple[str, ...] = ()  # Titles, from `data.examples`.
    grades: tuple[str, ...] = ()  # Empty where its models name products, and give no actions.
    max_spoiled_on_sale: float = 0.0  # No scenario, link or teaching lifts this.
    assumptions: Mapping[str, float] = field(
        default_factory=dict
    )  # Its default scenario, beside the study's.
    # A few photos cannot set how like them a familiar one must be, so teaching stays within these.
    taught_likeness: tuple[float, float] = (0.72, 0.85)

    @property
    def task(self) -> Task:
        return Task.GRADE if self.grades else Task.SHORTLIST


MEAT = Subject(
    name="meat",
    title="Meat",
    not_found="No raw meat was found in this photo. Photograph one raw piece from close by.",
    finder="meat",
    default_model="meat",
    photo_set="meat",
    evaluation_sets=("paper", "grouped", "shifted"),
    examples=("Fresh", "Half-fresh", "Spoiled", "Two pieces", "Not meat"),
    grades=GRADES,
    max_spoiled_on_sale=0.02,
)
PRODUCE = Subject(
    name="produce",
    title="Produce",
    not_found="No fruit or vegetable was found in this photo. Put one product on the scale.",
    finder="produce",
    default_model="produce",
    photo_set="produce",
    evaluation_sets=("shop",),
    examples=("Apples", "Oranges", "In a bag", "Empty tray"),
    taught_likeness=(0.45, 0.6),
)
PRODUCE_FRESHNESS = Subject(
    name="produce-freshness",
    title="Fruit and vegetables",
    not_found="No fruit or vegetable was found in this photo. Photograph it from close by.",
    finder="scene",
    default_model="produce-freshness",
    photo_set="spoilage",
    evaluation_sets=("sources",),
    examples=("Apples", "Mouldy orange"),
    grades=GRADES,
    max_spoiled_on_sale=0.02,
    assumptions={
        "full_price": 2,
        "discount_price": 1,
        "buy_half_fresh_full": 0.3,
        "buy_half_fresh_discount": 0.8,
        "buy_spoiled_full": 0.05,
        "buy_spoiled_discount": 0.1,
        "incident_cost": 100,  # A refund and some lost custom.
        "check_cost": 0.25,
        "items_per_day": 1000,
        "shelf_half_fresh": 0.1,
        "shelf_spoiled": 0.05,
    },
)
# Of `auto`, which grades nothing itself: what it passes on gets the guards and scenario of another subject.
ANY_FOOD = Subject(
    name="food",
    title="Any fresh food",
    not_found="No raw meat, fish, fruit or vegetable was found in this photo. Photograph it from close by.",
    finder="scene",
    default_model="auto",
    photo_set="",
    evaluation_sets=(),
    examples=("Fresh", "Half-fresh", "Spoiled", "Two pieces", "Oranges", "Mouldy orange"),
    grades=GRADES,
)
SUBJECTS = {subject.name: subject for subject in (MEAT, PRODUCE, PRODUCE_FRESHNESS, ANY_FOOD)}
GRADED_SUBJECTS = [
    each for each in SUBJECTS.values() if each.max_spoiled_on_sale
]  # With guards of their own.
OPENS_ON = {Task.GRADE: ANY_FOOD, Task.SHORTLIST: PRODUCE}  # Whose model and examples a page starts with.
# What Costs starts with. A new model of any other food takes its guards and scenario from here too.
DEFAULT_SUBJECTS = {Task.GRADE: MEAT, Task.SHORTLIST: PRODUCE}
