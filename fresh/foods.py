"""The foods that Fresh can name, in plain words, and the kind of each."""

import difflib
from enum import StrEnum

from fresh.errors import FreshError
from fresh.names import singular_key


class Kind(StrEnum):
    RED_MEAT = "red meat"
    POULTRY = "poultry"
    FISH = "fish"
    PRODUCE = "produce"
    COOKED = "cooked"  # Or otherwise prepared. Refused, as is the next.
    OTHER = "other"


REFUSED_KINDS = (Kind.COOKED, Kind.OTHER)
_AISLE = (
    "apple, apricot, artichoke, asparagus, aubergine, avocado, banana, basil, bean sprout, beetroot, "
    "blackberry, blueberry, bok choy, broccoli, brussels sprout, cabbage, carrot, cassava, cauliflower, "
    "celeriac, celery, chard, cherry, chestnut, chicory, chive, coconut, coriander, corn, cranberry, "
    "cucumber, currant, custard apple, date, dill, dragon fruit, durian, fennel, fig, garlic, ginger, "
    "gooseberry, gourd, grape, grapefruit, green bean, guava, jackfruit, kale, kiwi, kohlrabi, leek, lemon, "
    "lettuce, lime, lychee, mandarin, mango, mangosteen, melon, mint, mushroom, nectarine, okra, onion, "
    "orange, papaya, parsley, parsnip, passion fruit, pea, peach, pear, pepper, persimmon, physalis, "
    "pineapple, plum, pomegranate, potato, pumpkin, quince, radish, rambutan, raspberry, rhubarb, rocket, "
    "rosemary, spinach, spring onion, squash, star fruit, strawberry, swede, sweet potato, tomato, turnip, "
    "watermelon, zucchini"
)
FOODS = {
    "pork": Kind.RED_MEAT,
    "beef": Kind.RED_MEAT,
    "lamb": Kind.RED_MEAT,
    "chicken": Kind.POULTRY,
    "fish": Kind.FISH,
} | dict.fromkeys(_AISLE.split(", "), Kind.PRODUCE)

_OTHER_WORDS = {
    "poultry": "chicken",
    "turkey": "chicken",
    "duck": "chicken",
    "veal": "beef",
    "mutton": "lamb",
}


class UnknownFoodError(FreshError):
    """A name that is none of FOODS."""


def known_food(typed: str) -> str:
    """One of FOODS, from a name in any letter case, singular or plural."""
    names = {
        singular_key(word): food for word, food in ({food: food for food in FOODS} | _OTHER_WORDS).items()
    }
    if (key := singular_key(typed)) in names:
        return names[key]
    close = difflib.get_close_matches(key, names, n=1)
    hint = f"Did you mean {names[close[0]]}?" if close else "Use a plain name, such as beef, fish or banana."
    raise UnknownFoodError(f"Fresh knows no food named {typed[:40]!r}. {hint}")
