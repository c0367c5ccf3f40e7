"""Simulated sales, and cases of many products."""

from datetime import date, timedelta

import numpy as np

from fresh.business.case import Case, Product
from fresh.business.fields import CHANCE_KEYS
from fresh.grades import GRADES
from fresh.subjects import MEAT, PRODUCE_FRESHNESS

HEADER = "date,product,grade,price,offered,sold"
TRUTH = dict(zip(CHANCE_KEYS, (0.8, 0.95, 0.25, 0.7, 0.03, 0.1), strict=True))


def simulated_sales(products, days=40, steadiness=np.inf, seed=0):
    """`products` gives each name its two prices. The lower the `steadiness`, the more the days differ."""
    random, lines = np.random.default_rng(seed), [HEADER]
    for day in range(days):
        for name, prices in products.items():
            for cell, chance in enumerate(TRUTH.values()):
                if np.isfinite(steadiness):
                    chance = random.beta(steadiness * chance, steadiness * (1 - chance))
                offered, when = random.integers(10, 60), date(2026, 3, 2) + timedelta(day)
                sold = random.binomial(offered, chance)
                lines.append(f"{when},{name},{GRADES[cell // 2]},{prices[cell % 2]:.2f},{offered},{sold}")
    return "\n".join(lines) + "\n"


def large_case(count, subjects=(MEAT, PRODUCE_FRESHNESS)):
    """No two products have the same price, or the same chances."""
    random = np.random.default_rng(0)

    def product(number):
        subject = subjects[number % len(subjects)]
        given = {"price": 2 + number / 100, "volume": float(random.integers(1, 9))}
        given |= {key: chance * random.uniform(0.8, 1.05) for key, chance in TRUTH.items()}
        return Product(f"Product {number}", subject.default_model, subject, given)

    return Case(tuple(map(product, range(count))))
