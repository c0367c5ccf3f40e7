"""The worked example: 300 stores and five products. It describes no real chain."""

from fresh.business.case import Case, Product
from fresh.subjects import MEAT, PRODUCE_FRESHNESS

_MEAT, _PRODUCE = (MEAT.default_model, MEAT), (PRODUCE_FRESHNESS.default_model, PRODUCE_FRESHNESS)

EXAMPLE = Case(
    (
        Product("Pork chops", *_MEAT, assumed={"volume": 40, "price": 8}),
        Product("Pork loin", *_MEAT, assumed={"volume": 20, "price": 14, "kg": 1}),
        Product("Chicken breast", assumed={"volume": 50, "price": 9}),
        Product("Apples", *_PRODUCE, assumed={"volume": 50, "price": 3.5}),
        Product("Bananas", *_PRODUCE, assumed={"volume": 60, "price": 1.6, "half_fresh": 0.2}),
    )
)
