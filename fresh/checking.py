"""A photo in, a grade and an action out. Pages, commands and other programs all call this."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date as Day
from functools import partial
from pathlib import Path

from fresh.cards import DEFAULT_MODEL, Card
from fresh.catalogue.assortment import served
from fresh.catalogue.loading import load_model
from fresh.costs.scenario import Scenarios, default_scenario
from fresh.errors import FreshError
from fresh.foods import FOODS, known_food
from fresh.items import Grader, Item, Watcher, items_of, unjudged_food
from fresh.models.base import Model, Prediction
from fresh.packs import Pack, Scan, ToldDates, scan, shows_food
from fresh.photos.crops import Crop
from fresh.photos.intake import Photo, PhotoError, out_of_memory, read_file, read_photo
from fresh.photos.pixels import has_colour
from fresh.photos.shapes import share_box
from fresh.records import Record
from fresh.routing import Route, by_name, route
from fresh.store.database import StoreError
from fresh.store.models import taught_cards
from fresh.store.products import Product
from fresh.verdicts import Check, Unreadable, verdicts_of
from fresh.workers import two_at_a_time

NO_COLOUR = "This photo has no colour, and colour is what Fresh goes by. Take it again, in colour."
ItemFoods = Mapping[tuple[float, ...], str]  # By the item's box.
Source = tuple[str, Callable[[], bytes]]  # A name, and what reads the file.


def check(
    photo: Photo,
    model: str = DEFAULT_MODEL,
    scenario: Scenarios = default_scenario,
    food: str | None = None,
    use_taught: bool = True,
    *,
    today: Day | None = None,
    product: Product | None = None,
    date: ToldDates = None,
    item_foods: ItemFoods | None = None,
    watch: Watcher | None = None,
) -> Check:
    """`food`, `product` and `date` correct what Fresh takes them for, and `item_foods` one item's food.

    `use_taught` allows the store's own models and products. `today` defaults to the day on the store's clock.
    `watch` is shown the outlines of several items before they are graded.
    """
    return _checker(model, scenario, food, use_taught, today, product, date, item_foods, watch)(photo)


def decide(photo: Photo, card: Card, prediction: Prediction, scenario: Scenarios = default_scenario) -> Check:
    """By the look alone, of the pieces that the model itself found."""
    items = [Item(photo, Route(card, prediction), piece) for piece in prediction.pieces]
    return _decided(photo, card.name, items, scenario)


def check_with(photo: Photo, model: Model) -> Check:
    """`check` with one fit of a model, such as the one that never saw this photo's source."""
    labels = scan(photo, None, None, None, use_list=False)
    items = items_of(labels.photo, partial(_by_name, model=model), names_food=False)
    return _decided(photo, model.card.name, items, default_scenario)


def check_each(
    sources: Iterable[Source],
    model: str = DEFAULT_MODEL,
    scenario: Scenarios = default_scenario,
    food: str | None = None,
    use_taught: bool = True,
    *,
    today: Day | None = None,
    product: Product | None = None,
) -> Iterator[Check | Unreadable]:
    """In order, with only a few photos in memory at a time. A bad file never stops the rest."""
    checked = _checker(model, scenario, food, use_taught, today, product)

    def one(source: Source) -> Check | Unreadable:
        name, read = source
        try:
            photo = read_photo(read(), name)
        except PhotoError as error:
            return Unreadable(name, model, str(error))
        except MemoryError:
            return Unreadable(name, model, str(out_of_memory(name)))
        return checked(photo)

    return two_at_a_time(one, sources)


def check_files(
    files: Iterable[str | Path],
    model: str = DEFAULT_MODEL,
    scenario: Scenarios = default_scenario,
    *,
    today: Day | None = None,
) -> Iterator[Record]:
    """A record a file. An unreadable file gets the status `error`."""
    return (result.record() for result in check_each(file_sources(files), model, scenario, today=today))


def file_sources(files: Iterable[str | Path]) -> Iterator[Source]:
    return ((str(file), partial(read_file, file)) for file in files)


def _checker(
    model: str,
    scenario: Scenarios,
    food: str | None,
    use_taught: bool,
    today: Day | None,
    product: Product | None,
    date: ToldDates = None,
    item_foods: ItemFoods | None = None,
    watch: Watcher | None = None,
) -> Callable[[Photo], Check]:
    taught: list[Card] = []
    picked, is_auto = None, model == DEFAULT_MODEL
    if is_auto:
        food = food and known_food(food)
        with suppress(StoreError):  # The shipped models need no store.
            taught = taught_cards() if use_taught else []
    elif food:
        raise FreshError(f"Only {DEFAULT_MODEL} takes the name of a food. Leave out the food or the model.")
    else:
        picked = served(load_model(model)) if use_taught else load_model(model)

    def one(photo: Photo) -> Check:
        labels = scan(photo, today, product, date, use_list=use_taught)
        grade = partial(_by_name, model=picked) if picked else _auto(labels, taught, food, item_foods or {})
        items = items_of(labels.photo, grade, is_auto, watch)
        return _decided(photo, model, items, scenario, labels, may_be_closed=not food)

    return one


def _by_name(photo: Photo, seen: str | None, model: Model) -> Route:
    return by_name(photo, model, trust=bool(seen))


def _auto(labels: Scan, taught: list[Card], told: str | None, item_foods: ItemFoods) -> Grader:
    """A product of the store's list names its food, and may name the model that grades it."""
    product, own = labels.product, None
    if not told and product and (product.food or product.model) and shows_food(labels.photo):
        own = next((card for card in taught if card.name == product.model and card.graded), None)
        told = product.food or (own.foods[0] if own and own.foods else None)

    def grade(photo: Photo, seen: str | None) -> Route:
        if isinstance(photo, Crop) and (said := item_foods.get(share_box(photo.outline))):
            return route(photo, taught, known_food(said))
        if seen and told and FOODS[seen] is not FOODS[told]:  # A lemon beside the pork is no pork.
            return route(photo, taught, seen)
        if own and not own.foods:
            return replace(_by_name(photo, seen, load_model(own.name)), food=told)
        return route(photo, [own] if own else taught, told or seen)

    return grade


def _decided(
    photo: Photo,
    model: str,
    items: list[Item],
    scenarios: Scenarios,
    labels: Scan | None = None,
    may_be_closed: bool = False,
) -> Check:
    if not has_colour(photo.pixels):
        items = list(map(_without_colour, items))
    pieces, foods = [item.piece for item in items], [item.route.food for item in items]
    may_be_closed = may_be_closed and items[0].route.card.graded
    packs = labels.packs(pieces, foods, may_be_closed) if labels else [Pack()] * len(items)
    unjudged = unjudged_food(labels.photo if labels else photo, items)
    verdicts = verdicts_of(items, packs, scenarios)
    return Check(photo, model, scenarios, verdicts, labels.today if labels else None, unjudged)


def _without_colour(item: Item) -> Item:
    piece = item.piece
    piece = (
        replace(piece, doubt=NO_COLOUR) if piece.status == "refused" else piece.without_evidence(NO_COLOUR)
    )
    return Item(item.view, replace(item.route, needs_reference=False), piece)
