"""`auto`: names the food in a photo, and hands it to a model that has evidence for a grade on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NoReturn

import numpy as np
from scipy.special import logit

from fresh.cards import Card, auto_card
from fresh.catalogue.loading import load_model
from fresh.catalogue.naming import name_food
from fresh.errors import FreshError
from fresh.finders.familiarity import UNLIKE
from fresh.finders.scene import Naming
from fresh.foods import FOODS, Kind
from fresh.grades import GRADES
from fresh.models.base import Model, Piece, Prediction
from fresh.models.frozen import NOT_TAUGHT
from fresh.models.regions import UNEVEN
from fresh.photos.crops import Crop, item_mask
from fresh.photos.intake import Photo
from fresh.subjects import ANY_FOOD, MEAT, PRODUCE_FRESHNESS

PORK = "pork"  # The one meat that the shipped model learned from.
REFERENCE_FAMILY = "reference"
LEAST_PRODUCE, LEAST_PRODUCE_IF_TOLD = 0.5, 0.01  # The chance that it is any fruit or vegetable at all.
BY_HAND = {
    Kind.RED_MEAT: "By hand, look for brown, grey or green patches, slime and a sour smell.",
    Kind.POULTRY: "By hand, smell it, and look for slime and grey or green flesh.",
    Kind.FISH: "By hand, check for clear eyes, red gills, firm flesh and a clean smell.",
    Kind.PRODUCE: "By hand, look for mould and for soft or wet spots.",
}
NEEDS_REFERENCE = "This {food} is new to Fresh. Three photos of it when fresh are enough to grade it."
NEEDS_TEACHING = "Fresh cannot grade {food} until you teach it photos of good and of spoiled {food}."
REFUSALS = {
    Kind.COOKED: "This looks cooked or prepared. Fresh grades raw meat, fruit and vegetables.",
    Kind.OTHER: ANY_FOOD.not_found,
}
UNRECOGNISED = "Fresh is not sure that this is produce, so it gives no grade. " + BY_HAND[Kind.PRODUCE]
OTHER_FOOD = "This does not look like the {food} of the fresh reference."


@dataclass(frozen=True, eq=False)
class Route:
    card: Card  # Of the model that answered. It is `auto`'s own where none could.
    prediction: Prediction
    food: str | None = None
    alternatives: Sequence[str] = ()  # The next likeliest foods.
    needs_reference: bool = False


def route(photo: Photo, taught: Sequence[Card], food: str | None = None) -> Route:
    """`taught` are the store's models that the user may see, and `food` is the user's own word for it."""
    naming = name_food(photo)
    named = food or naming.food
    shipped = _shipped_answer(photo, naming, food)
    food = shipped.food if shipped else named
    own = [
        Route(card, prediction, named if named in card.foods else food)
        for card in taught
        if _is_for(card, {named, food}, shipped) and (prediction := _own_prediction(photo, card))
    ]
    backed = [each for each in own if _is_backed(each, shipped)]
    nearest = max(backed, key=lambda each: (_likeness(each), each.card.run["date"]), default=None)
    chosen = nearest or shipped or _no_grade(photo, naming, food, [each for each in own if each.card.foods])
    return replace(_only_with_evidence(chosen, shipped), alternatives=_alternatives(naming, chosen.food))


def by_name(photo: Photo, model: Model, trust: bool = False) -> Route:
    """The answer of a model that the user picked. With `trust`, the photo is taken to show its subject."""
    prediction = predict(photo, model, trust)
    if model.card.family != REFERENCE_FAMILY or prediction.pieces[0].status == "refused":
        return Route(model.card, prediction)
    # Colour alone would sell spoiled beef against a reference of pork.
    naming, (food,) = name_food(photo), model.card.foods
    if naming.could_be_pork if food == PORK else naming.kind is Kind.RED_MEAT:
        return Route(model.card, prediction, food)
    return Route(model.card, _without_evidence(prediction, OTHER_FOOD.format(food=food)), naming.food)


def food_of(photo: Photo) -> str | None:
    """What `auto` takes it for."""
    naming = name_food(photo)
    shipped = _shipped_answer(photo, naming, None)
    return shipped.food if shipped else naming.food


def predict(photo: Photo, model: Model, trust: bool = False) -> Prediction:
    return (_of_item if isinstance(photo, Crop) else _of_photo)(photo, model, trust)


def _predict(photo: Photo, model: Model, trust: bool) -> Prediction:
    return model.predict(photo, trust)


# Apart, so that one crate does not push out every other visitor's photo.
_of_photo, _of_item = lru_cache(maxsize=32)(_predict), lru_cache(maxsize=64)(_predict)


def _shipped_answer(photo: Photo, naming: Naming, told: str | None) -> Route | None:
    """From a model that comes with Fresh, where one has measured skill on this food."""
    # Pork comes first: pale or spoiled, it is often named as something else.
    if told == PORK or (told is None and naming.could_be_pork):
        model = load_model(MEAT.default_model)
        prediction = predict(photo, model)
        if any(piece.status == "ok" or piece.doubt == UNEVEN for piece in prediction.pieces):
            return Route(model.card, prediction, PORK)
    if (food := told or naming.food) is None or FOODS[food] is not Kind.PRODUCE:
        return None
    model = load_model(PRODUCE_FRESHNESS.default_model)
    # The user's word outweighs a wrong name, but cannot make meat a fruit.
    prediction = predict(photo, model, naming.kind is not Kind.PRODUCE)
    chance = sum(naming.chances[name] for name, kind in FOODS.items() if kind is Kind.PRODUCE)
    if chance < (LEAST_PRODUCE_IF_TOLD if told else LEAST_PRODUCE):
        prediction = _without_evidence(prediction, UNRECOGNISED)
    return Route(model.card, prediction, food)


def _alternatives(naming: Naming, food: str | None) -> list[str]:
    """Meat is taken for other meat, and produce for other produce."""
    is_produce = naming.kind is Kind.PRODUCE
    alike = (name for name in naming.chances if name in FOODS and (FOODS[name] is Kind.PRODUCE) == is_produce)
    return [name for name in alike if name != food]


def _is_for(card: Card, foods: set[str | None], shipped: Route | None) -> bool:
    if not card.graded or card.is_added:  # Adding a network to try it must not change the store's answers.
        return False
    if not card.foods:  # Only its likeness can say, and by likeness beef passes for pork.
        return Kind.RED_MEAT not in {FOODS.get(food or "") for food in foods}
    # On pork that it knows, the shipped model does better than colour alone.
    outdone = shipped is not None and card.family == REFERENCE_FAMILY and shipped.food in card.foods
    return bool(foods & set(card.foods)) and not outdone


def _own_prediction(photo: Photo, card: Card) -> Prediction | None:
    try:
        return predict(photo, load_model(card.name))
    except FreshError:
        if card.foods:  # Another model's answer must not pass for this one's.
            raise
        return None


def _adapts(own: Route, shipped: Route | None) -> bool:
    """Whether it is the shipped model that knows this photo, or was taught from that one."""
    return shipped is not None and own.card.base_family == shipped.card.family and own.food == shipped.food


def _is_backed(own: Route, shipped: Route | None) -> bool:
    return any(piece.vouched for piece in own.prediction.pieces) or (
        bool(own.card.foods) and _adapts(own, shipped)
    )


def _likeness(own: Route) -> float:
    return max(piece.likeness for piece in own.prediction.pieces)


def _only_with_evidence(chosen: Route, shipped: Route | None) -> Route:
    """A piece that the model does not know shows no leaning, even beside one that it does."""

    def shown(piece: Piece) -> Piece:
        known = piece.status == "ok" and (piece.vouched or (_adapts(chosen, shipped) and not piece.hold))
        if known or piece.status == "refused" or piece.abstains:
            return piece
        return piece.without_evidence(piece.doubt or piece.hold or NOT_TAUGHT)

    pieces = list(map(shown, chosen.prediction.pieces))
    return replace(chosen, prediction=replace(chosen.prediction, pieces=pieces))


def _no_grade(photo: Photo, naming: Naming, food: str | None, own: Sequence[Route]) -> Route:
    frame, even = item_mask(photo), np.full(len(GRADES), logit(1 / len(GRADES)))
    refused = Piece(frame, even, "refused", REFUSALS.get(naming.kind, ""), _no_game)
    nothing = Route(auto_card(), Prediction([refused], frame, naming.embedding), food)
    if food is None:
        return nothing
    is_red = FOODS[food] is Kind.RED_MEAT
    why = (NEEDS_REFERENCE if is_red else NEEDS_TEACHING).format(food=food)
    if own:  # What the store taught did not hold here. That counts in Monitor, so its card stays.
        nothing = max(own, key=_likeness)
        piece = nothing.prediction.pieces[0]
        why = piece.doubt or piece.hold or NOT_TAUGHT
    elif food == PORK:  # The meat model says what is wrong with the photo, and counts it in Monitor.
        meat = load_model(MEAT.default_model)
        if (piece := predict(photo, meat).pieces[0]).status == "unfamiliar":
            nothing = Route(meat.card, predict(photo, meat), food)
            why = why if piece.doubt == UNLIKE else f"{piece.doubt} {why}"
    prediction = _without_evidence(nothing.prediction, f"{why} {BY_HAND[FOODS[food]]}")
    return replace(nothing, prediction=prediction, needs_reference=is_red)


def _without_evidence(prediction: Prediction, why: str) -> Prediction:
    return replace(prediction, pieces=[piece.without_evidence(why) for piece in prediction.pieces])


def _no_game() -> NoReturn:
    raise FreshError("This photo got no grade, so there is nothing to explain.")
