"""Makes the item finder: the prompts that tell several items from one. No photo is used."""

from fresh.runtime.texts import embed_names
from fresh.runtime.weights import Tensors

FOODS = {
    **{food: f"{food}s" for food in ("apple", "orange", "banana", "pepper", "lemon", "carrot", "pear")},
    "avocado": "avocados",
    "onion": "onions",
    "tomato": "tomatoes",
    "potato": "potatoes",
}
ONE = ("a photo of one {}.", "a photo of a single {}.")
SEVERAL = ("a photo of two {}.", "a photo of three {}.", "a photo of several {}.", "a photo of many {}.")


def train() -> Tensors:
    one, several = embed_names(list(FOODS), ONE), embed_names(list(FOODS.values()), SEVERAL)
    return {"several": several.mean(axis=0) - one.mean(axis=0)}
