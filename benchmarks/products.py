"""How long a list of 50,000 products takes to import, search and export."""

import os
import tempfile
import time
from collections.abc import Callable
from functools import partial

import numpy as np

from fresh.foods import FOODS
from fresh.products.importing import import_products, read_product_file
from fresh.products.listing import export_products
from fresh.store.products import Product, count_products, find_product, search_products

PRODUCTS = 50_000


def drawn_products(seed: int) -> list[Product]:
    foods, cents = list(FOODS), np.random.default_rng(seed).integers(50, 5000, PRODUCTS).tolist()
    return [
        Product(f"Größe {at % 977} {food}", str(4006381000001 + at), food, price / 100, price // 2 / 100)
        for at, price in enumerate(cents)
        for food in [foods[at % len(foods)]]
    ]


def report(title: str, work: Callable[[], object]) -> None:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    print(f"{title:<34}{time.perf_counter() - wall:8.3f} s  (CPU {time.process_time() - cpu:.3f} s)")


def imported(data: bytes) -> None:
    import_products(read_product_file("list", data))


def main() -> None:
    for kind in ("CSV", "XLSX"):
        with tempfile.TemporaryDirectory() as home:
            os.environ["FRESH_HOME"] = home
            for seed, title in enumerate(("into an empty store", "with every price changed")):
                report(
                    f"{kind} {title}",
                    partial(imported, export_products(drawn_products(seed), kind == "XLSX")),
                )
            report(
                "Search, with its count",
                lambda: (search_products("grosse 12 ban"), count_products("grosse 12 ban")),
            )
            report("Find a barcode", partial(find_product, "04006381049999"))
            report(f"Export {kind}", partial(export_products, search_products(limit=None), kind == "XLSX"))


if __name__ == "__main__":
    main()
