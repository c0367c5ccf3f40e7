"""Judges each item of a photo alone, where the photo has several."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import mode

import numpy as np
from scipy import ndimage

from fresh.cards import DEFAULT_MODEL
from fresh.catalogue.items import item_finder
from fresh.catalogue.loading import family_of
from fresh.catalogue.naming import name_food
from fresh.finders.base import Detections
from fresh.foods import FOODS, Kind
from fresh.grades import FRESH, SPOILED
from fresh.models.base import Piece
from fresh.photos.crops import Crop, crops
from fresh.photos.intake import Photo
from fresh.photos.shapes import is_round
from fresh.routing import LEAST_PRODUCE_IF_TOLD, PORK, Route
from fresh.subjects import MEAT
from fresh.workers import two_at_a_time

Grader = Callable[[Photo, str | None], Route]  # Given a food, it takes that the photo shows it.
Watcher = Callable[[Sequence[np.ndarray]], object]  # Gets no outlines as the search starts, and then all.

LEAST_PRODUCE = 0.15  # A thing that is less likely to be produce counts only if it looks rotten.
LEAVES = {"basil", "chive", "coriander", "dill", "lettuce", "mint", "parsley", "rocket", "rosemary"}
GARNISH = 0.04  # Of the largest item's area.
SLIVER = 0.25  # Of the median item's area.
SURE_NAME = 0.9
SMALLEST_SIDE = 36  # In pixels of the photo, of a square of its area.
TOO_SMALL = "This is too small in the picture to judge. Photograph it from closer by."
UNSURE = "This may be meat, but Fresh cannot judge it here. Photograph it alone, from close by."


@dataclass(frozen=True, eq=False)
class Item:
    view: Photo  # What its model read: the photo, or a Crop of it.
    route: Route
    piece: Piece  # Its outline and its game are on the whole photo.

    @property
    def chances(self) -> np.ndarray:
        return self.piece.probabilities @ self.route.card.grade_matrix

    @property
    def is_tiny(self) -> bool:
        return isinstance(self.view, Crop) and self.view.side < SMALLEST_SIDE

    @property
    def may_go_on_sale(self) -> bool:
        return (
            self.piece.standing == "ok" and self.chances[SPOILED] <= self.route.card.about.max_spoiled_on_sale
        )


def items_of(photo: Photo, grade: Grader, names_food: bool, watch: Watcher | None = None) -> list[Item]:
    """`names_food` is whether `grade` takes any food, as `auto` does, or only that of one model."""
    whole = grade(photo, None)
    as_one = [Item(photo, whole, piece) for piece in whole.prediction.pieces]
    if not _may_hold_several(photo, whole):
        return as_one
    if watch:
        watch([])
    found = item_finder().find(photo)
    if not found.found:
        return as_one
    outlines = [each.mask for each in found.items]
    if watch:
        watch(outlines)

    def judged(crop: Crop) -> Item | None:
        route = _meat(crop, grade, names_food, whole)
        if route is None and (names_food or not _is_meat(whole)):
            route = None if _is_meat(whole) and _is_garnish(crop) else _produce(crop, grade, found)
        return None if route is None else _on_whole(crop, route)

    items = _without_clutter(list(filter(None, two_at_a_time(judged, crops(photo, outlines)))), found)
    return items + _left_out(as_one, items) if _say_more(items, as_one) else as_one


def unjudged_food(photo: Photo, items: list[Item]) -> np.ndarray | None:
    """Beside several items: food that is in sight, but too hidden to outline or too small to vouch for."""
    if not any(isinstance(item.view, Crop) for item in items):
        return None
    outlined = np.any([item.piece.outline for item in items], axis=0)
    kinds = {_is_meat(item.route) for item in items}
    parts = [item_finder().food_beyond(photo, outlined, of_meat) for of_meat in kinds]
    parts += [item.piece.outline for item in items if item.is_tiny and item.may_go_on_sale]
    return unjudged if (unjudged := np.any(parts, axis=0)).any() else None


def _on_whole(crop: Crop, route: Route) -> Item:
    seen = route.prediction.pieces[0]
    piece = replace(
        seen,
        outline=crop.outline,
        bad_patch=None if seen.bad_patch is None else crop.on_whole(seen.bad_patch),
        make_game=lambda *correction: seen.make_game(*correction).moved(crop.regions_on_whole),
    )
    prediction = replace(route.prediction, pieces=[piece], food_mask=crop.outline)
    return Item(crop, replace(route, prediction=prediction), piece)


def _is_meat(route: Route) -> bool:
    return FOODS[route.food] is not Kind.PRODUCE if route.food else route.card.about is MEAT


def _may_hold_several(photo: Photo, whole: Route) -> bool:
    pieces, is_graded = whole.prediction.pieces, whole.card.name != DEFAULT_MODEL
    if pieces[0].status == "refused" or (is_graded and not family_of(whole.card).grades_items):
        return False
    if is_graded and _is_meat(whole):
        return item_finder().has_more_than_meat(photo)
    return item_finder().looks_like_several(photo)


def _meat(crop: Crop, grade: Grader, names_food: bool, whole: Route) -> Route | None:
    """None for what is not meat. What only may be is left to a person."""
    finder, among_meat = item_finder(), _is_meat(whole)
    if not (among_meat or names_food) or not finder.could_be_meat(crop.whole, crop.outline):
        return None
    if names_food:
        naming = name_food(crop)
        if naming.kind is Kind.PRODUCE or (not among_meat and (naming.food is None or naming.chance < 0.5)):
            return None
    if not finder.is_meat(crop, among_meat):
        return None
    # One steak among others is easily taken for pork, so it needs a sure name to be graded as that.
    is_unsure = names_food and name_food(crop).chance < SURE_NAME
    route = grade(crop, whole.food if is_unsure and among_meat and whole.food != PORK else None)
    piece = route.prediction.pieces[0]
    if names_food and among_meat and piece.status != "ok" and whole.card.name != DEFAULT_MODEL:
        # Spoiled pork passes for fish. The name of its neighbours may condemn an item, but never sell it.
        alike = grade(crop, whole.food)
        if _is_condemned(Item(crop, alike, alike.prediction.pieces[0])):
            return alike
        if route.card.name == DEFAULT_MODEL and is_unsure:
            return _for_a_person(replace(route, food=None), UNSURE)
    return _for_a_person(route, UNSURE) if piece.status == "refused" else route


def _produce(crop: Crop, grade: Grader, found: Detections) -> Route | None:
    """None for a label, a hand or a shelf. Rot makes a fruit hard to name, so it counts as evidence."""
    chances, around = name_food(crop).chances, name_food(crop.whole).chances
    produce = {food: chances[food] for food, kind in FOODS.items() if kind is Kind.PRODUCE}
    if sum(produce.values()) < LEAST_PRODUCE_IF_TOLD:
        return None
    # One fruit of a heap is easily misnamed, so the name of the heap counts too.
    route = grade(crop, max(produce, key=lambda food: produce[food] * (around[food] + 0.003)))
    piece = route.prediction.pieces[0]
    if sum(produce.values()) < LEAST_PRODUCE:
        return route if _is_condemned(Item(crop, route, piece)) else None
    if crop.side < SMALLEST_SIDE and found.plain_ground and _lies_alone(crop.outline, found.food_mask):
        return _for_a_person(route, TOO_SMALL)
    return route


def _is_garnish(crop: Crop) -> bool:
    """Beside meat. Herbs, spices and a hand are no produce for sale."""
    naming = name_food(crop)
    is_tiny = crop.outline.sum() < GARNISH * max(each.sum() for each in crop.outlines)
    return is_tiny or naming.kind is not Kind.PRODUCE or naming.food in LEAVES


def _is_condemned(item: Item) -> bool:
    return item.piece.status == "ok" and item.chances[FRESH] < 0.05 and not item.may_go_on_sale


def _lies_alone(outline: np.ndarray, food_mask: np.ndarray) -> bool:
    return not (ndimage.binary_dilation(outline, iterations=5) & food_mask & ~outline).any()


def _for_a_person(route: Route, why: str) -> Route:
    pieces = [route.prediction.pieces[0].without_evidence(why)]
    return replace(route, prediction=replace(route.prediction, pieces=pieces), needs_reference=False)


def _without_clutter(items: list[Item], found: Detections) -> list[Item]:
    """Leaves and the edges of a shelf pass for sound produce. Nothing that is held back is left out."""
    if not (produce := [item for item in items if not _is_meat(item.route)]):
        return items
    usual_area = np.median([item.piece.outline.sum() for item in produce])
    usual_food = mode(item.route.food or name_food(item.view).food for item in produce)

    def is_clutter(item: Item) -> bool:
        outline, naming = item.piece.outline, name_food(item.view)
        is_cut_off = outline[2:-2, 2:-2].sum() < outline.sum()
        is_sliver = outline.sum() < SLIVER * usual_area and not _lies_alone(outline, found.food_mask)
        is_odd = naming.food != usual_food and not is_round(outline)
        return is_sliver or naming.kind is not Kind.PRODUCE or (is_cut_off and is_odd)

    return [item for item in items if not (item in produce and item.may_go_on_sale and is_clutter(item))]


def _left_out(as_one: list[Item], items: list[Item]) -> list[Item]:
    """The pieces that the model found by itself, and the search lost."""
    outlined = np.any([item.piece.outline for item in items], axis=0)
    return [each for each in as_one if len(as_one) > 1 and outlined[each.piece.outline].mean() < 0.2]


def _say_more(items: list[Item], as_one: list[Item]) -> bool:
    """Whether the items' answers take the place of the whole photo's."""
    if len(items) < 2:
        return False
    # What spoils the whole, and none of its items, has no outline.
    is_spoiled = any(each.piece.status == "ok" and not each.may_go_on_sale for each in as_one)
    return not (is_spoiled and all(each.may_go_on_sale for each in items))
