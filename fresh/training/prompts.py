"""The words that SigLIP 2 is asked with. Their embeddings are stored, so grading needs no text tower."""

from fresh.foods import FOODS, Kind


def _listed(names: str) -> list[str]:
    return names.split(", ")


# What to call a food whose plain name is ambiguous, or which comes in looks that differ.
_LOOKS = {
    "apple": "apple, red apple, green apple, yellow apple",
    "aubergine": "eggplant",
    "banana": "banana, green banana",
    "cabbage": "cabbage, red cabbage, napa cabbage",
    "chard": "swiss chard",
    "chicory": "belgian endive, radicchio",
    "coriander": "cilantro",
    "corn": "corn on the cob",
    "currant": "red currant",
    "date": "date fruit",
    "gourd": "bitter gourd, bottle gourd",
    "kiwi": "kiwi fruit",
    "lime": "lime fruit",
    "mandarin": "mandarin orange",
    "melon": "cantaloupe melon, honeydew melon, galia melon",
    "mint": "mint leaves",
    "onion": "onion, red onion, shallot",
    "orange": "orange fruit",
    "pea": "pea pod",
    "pepper": "bell pepper, green chili pepper, red chili pepper",
    "radish": "radish, daikon radish",
    "rocket": "arugula",
    "squash": "butternut squash, acorn squash",
    "swede": "rutabaga",
    "tomato": "tomato, cherry tomato",
}
PRODUCE_LOOKS = {food: _listed(_LOOKS.get(food, food)) for food in FOODS if FOODS[food] is Kind.PRODUCE}
# A shop photographs some foods far more often than their look-alikes.
COMMON = _listed(
    "apple, avocado, banana, broccoli, cabbage, carrot, cauliflower, cucumber, grape, lemon, lettuce, mango, "
    "melon, onion, orange, peach, pear, pepper, pineapple, potato, strawberry, tomato, watermelon"
)
RARE = _listed(
    "cassava, chestnut, chicory, cranberry, currant, custard apple, date, durian, gooseberry, gourd, guava, "
    "jackfruit, kohlrabi, mangosteen, persimmon, physalis, quince, rambutan, star fruit, swede"
)
CUTS = {
    "pork": _listed(
        "pork, pork chop, pork belly, pork loin, pork ribs, minced pork, pork leg with skin, pork sausages"
    ),
    "beef": _listed("beef, beef steak, marbled beef, diced beef, minced beef, beef brisket"),
    "lamb": _listed("lamb meat, lamb chops, leg of lamb, rack of lamb"),
    "chicken": _listed(
        "chicken meat, chicken breast, whole chicken, chicken legs, chicken wings, chicken thigh, "
        "turkey meat, duck meat"
    ),
    "fish": _listed("fish, whole fish, fish fillet, salmon fillet, tuna steak"),
}
REFUSED = {
    Kind.COOKED.value: _listed(
        "cooked food, a cooked meal on a plate, a grilled steak, a sliced cooked steak, roast meat, "
        "roast chicken, fried chicken, cooked fish, barbecue ribs, cooked sausages, a stew, soup, pizza, "
        "sushi, sashimi, a burger, a sandwich, pasta, a rice dish, a salad, french fries, cooked vegetables, "
        "mashed potato, a dip, a cake, a dessert, a fruit pie, ice cream, bread, cheese, sweets"
    ),
    Kind.OTHER.value: _listed(
        "eggs, a drink, fruit juice, a packet of snacks, a carton, a tin can, a bottle, a jar, a person, "
        "a face, a hand, skin, an animal, a dog, a cat, a bird, a live hen, a live pig, a cow, a sheep, "
        "a wild animal, a reptile, an insect, a fish swimming underwater, a sea creature, a flower, a tree, "
        "a plant, a wild fungus in a forest, a landscape, a building, a room, a street, a shop, a vehicle, "
        "a machine, a tool, a device, furniture, clothes, a toy, a ball, a musical instrument, "
        "a household object, kitchenware, a container, a document, a label, a barcode, a screenshot, "
        "a drawing, fabric, wood, stone, an empty tray, an empty plate, an empty plastic bag, "
        "an empty crate, an empty table, an empty cutting board, a wall, a floor, a blank surface, "
        "something, a mobile phone, a knife, a bowl"
    ),
}

PLAIN = "a photo of {}."
SOUND = (PLAIN, "a photo of fresh {}.")
ROTTEN = ("a photo of rotten {}.", "a photo of moldy, spoiled {}.")
WILTED = "a photo of old, wilted, shriveled {}."
BAGGED = ("a photo of {} in a plastic bag.",)
RAW = (
    "a photo of raw {}.",
    "a close-up of the surface of raw {}.",
    "a photo of spoiled raw {}.",
    "raw {} in a supermarket pack with a label.",
)
# From very close, chicken has no shape, and would pass for skin, stone or cloth.
SURFACES = {
    "chicken": (
        "a macro photo of the texture of raw chicken breast.",
        "a blurry close-up of raw chicken flesh.",
        "wet, glistening raw chicken breast, filling the frame.",
        "raw chicken meat texture background.",
        "chicken skin texture.",
    )
}
# Marks that are not rot, by the look that has them.
HARMLESS = {"banana": "ripe yellow banana with a few brown speckles", "apple": "russet apple"}
# What says nothing about freshness, and the foods on which its effect on a prompt is measured.
SETTINGS = (
    *("in a plastic bag", "for sale in a supermarket", "on a table", "in a crate", "with a sticker"),
    *("on a steel tray, seen from above", "held in a hand", "on a white background"),
    *("in dim light", "out of focus"),
)
SETTING_FOODS = _listed(
    "apple, banana, carrot, orange fruit, tomato, potato, lettuce, strawberry, cucumber, onion, lemon, pear"
)
