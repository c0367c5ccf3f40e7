"""The worked example of docs/yearly-case.md in plain Python, from the stored CSVs and no code of Fresh's."""

import csv
from collections import Counter
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
GRADES = ["fresh", "half-fresh", "spoiled"]
FULL, MARKED, BINNED, CHECK = range(4)
STORES, DAYS, WAGE, MISS, REPLACED = 300, 360, 18, 0.05, 0.5
LOOK, PHOTO, HAND, LABEL = (WAGE * minutes / 60 for minutes in (0.05, 0.1, 0.5, 0.1))
RUNNING, SETUP = 300 * 600 + 60_000, 300 * 500 + 100_000

MEAT = {
    "photos": "meat/grouped",
    "bought": [(0.9, 1), (0.1, 0.9), (0.01, 0.05)],
    "incident": 100,
    "dated": True,
    "today": [(0.83, 0.15, 0.02), (0.3, 0.6, 0.1), (0.05, 0.15, 0.8)],
}
FRUIT = {
    "photos": "produce-freshness/sources",
    "bought": [(0.9, 1), (0.3, 0.8), (0.05, 0.1)],
    "incident": 10,
    "dated": False,
    "today": [(0.97, 0.02, 0.01), (0.3, 0.3, 0.4), (0.1, 0, 0.9)],
}
# Chicken breast, the fifth, has no model.
PRODUCTS = {
    "Pork chops": MEAT | {"volume": 40, "price": 8, "kg": 0.5, "mix": (0.77, 0.2, 0.03)},
    "Pork loin": MEAT | {"volume": 20, "price": 14, "kg": 1, "mix": (0.77, 0.2, 0.03)},
    "Apples": FRUIT | {"volume": 50, "price": 3.5, "kg": 1, "mix": (0.87, 0.1, 0.03)},
    "Bananas": FRUIT | {"volume": 60, "price": 1.6, "kg": 1, "mix": (0.77, 0.2, 0.03)},
}


@cache
def photos(name):
    with (ROOT / "assets" / "predictions" / f"{name}.csv").open() as file:
        rows = list(csv.DictReader(file))
    return [(GRADES.index(row["actual"]), row["status"], [float(row[g]) for g in GRADES]) for row in rows]


def costs_of(product):
    prices = product["price"], product["price"] / 2
    table = []
    for grade, bought in enumerate(product["bought"]):
        worth = [
            chance * (price - product["incident"] * (grade == 2))
            for chance, price in zip(bought, prices, strict=True)
        ]
        worth.append(0)
        row = [worth[grade] - each for each in worth]
        table.append([*row, HAND + MISS * row[max(grade - 1, 0)]])
    return table


def live(status, chances, costs):
    fresh, half, spoiled = chances
    corners = [chances, (fresh + spoiled, half, 0), (fresh, half + spoiled, 0)]

    def cheaper(action, *others):
        return all(
            sum(chance * (row[other] - row[action]) for chance, row in zip(corner, costs, strict=True)) > 1e-9
            for corner in corners
            for other in others
        )

    if status != "ok":
        return CHECK
    if spoiled <= 0.02 and fresh > half + spoiled and cheaper(FULL, MARKED, CHECK, BINNED):
        return FULL
    if spoiled <= 0.02 and cheaper(MARKED, CHECK, BINNED):
        return MARKED
    return CHECK if spoiled < max(fresh, half) and cheaper(CHECK, BINNED) else BINNED


def fates(product, grade, way):
    """Each path that an item can take: (its chance, where it ends, what the staff's time cost)."""
    costs = costs_of(product)
    told = Counter(live(*photo[1:], costs) for photo in photos(product["photos"]) if photo[0] == grade)
    told = Counter([CHECK]) if way == "hand" else told
    photo = PHOTO * (way == "fresh")
    for usual, share in enumerate(product["today"][grade]):
        if way == "today" or (product["dated"] and usual == BINNED):
            yield share, usual, LOOK
            continue
        floor, look = (usual, LOOK) if product["dated"] else (FULL, 0)
        for action, count in told.items():
            chance = share * count / told.total()
            if action == CHECK:
                yield chance * (1 - MISS), max(floor, grade), look + photo + HAND
                yield chance * MISS, max(floor, grade - 1), look + photo + HAND
            else:
                yield chance, max(floor, action), look + photo


@cache
def year_of(name, way):
    product, total = PRODUCTS[name], Counter()
    price = product["price"]
    for grade, share in enumerate(product["mix"]):
        for chance, end, staff in fates(product, grade, way):
            items = STORES * DAYS * product["volume"] * share * chance
            sold = items * (*product["bought"][grade], 0)[end]
            paid = price if end == FULL else price / 2
            total["profit"] += sold * (paid - REPLACED * 0.3 * price) - items * staff
            total["profit"] -= items * LABEL * (end == MARKED)
            if grade == 2:
                total["profit"] -= sold * product["incident"]
                total["spoiled"] += sold
            else:
                total["wasted_kg"] += (items - sold) * product["kg"]
    return total


def change(names, key, way="fresh"):
    return sum(year_of(name, way)[key] - year_of(name, "today")[key] for name in names)
