"""The store's product list."""

from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Any, TypedDict

from fastapi import APIRouter, Query
from pydantic import Field
from starlette.exceptions import HTTPException
from starlette.responses import Response

from fresh.access import Right
from fresh.api.forms import LARGEST_ID, Fields, Id
from fresh.api.guard import needs
from fresh.api.replies import described, reply
from fresh.api.retries import Once
from fresh.errors import FreshError
from fresh.foods import known_food
from fresh.products.importing import linkable_models
from fresh.store.markdowns import checked_markdowns
from fresh.store.products import (
    LONGEST_CODE,
    LONGEST_NAME,
    Product,
    count_products,
    delete_product,
    get_product,
    save_product,
    search_products,
)

router = APIRouter(prefix="/products", tags=["Products"])
Amount = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class ProductChanges(Fields):
    """What is left out stays as it is. Null clears a field."""

    name: str = Field("", max_length=LONGEST_NAME)
    code: str = Field("", max_length=LONGEST_CODE, description="The digits of its barcode or PLU.")
    food: str | None = Field(None, max_length=LONGEST_NAME)
    price: Amount | None = None
    cost_price: Amount | None = None
    markdowns: list[tuple[int, int]] | None = Field(
        None, description="Pairs of days left and per cent off. Null for the store's."
    )
    model: str | None = Field(None, max_length=LONGEST_NAME, description="Its reference or taught model.")

    def given(self) -> dict[str, Any]:
        given = self.model_dump(exclude_unset=True)
        readers: dict[str, Any] = {
            "food": known_food,
            "markdowns": checked_markdowns,
            "name": str.strip,
            "model": _linkable,
        }
        return given | {
            name: read(given[name]) for name, read in readers.items() if given.get(name) is not None
        }


class NewProduct(ProductChanges):
    name: str = Field(max_length=LONGEST_NAME)


class Products(TypedDict):
    total: int
    products: list[Product]


@router.get("", dependencies=needs(Right.USE_TAUGHT), responses=described(Products))
def list_products(
    search: Annotated[str, Query(max_length=LONGEST_NAME, description="Words, a barcode or a PLU.")] = "",
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    skip: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0,
) -> Response:
    """By name. A whole code finds its product first."""
    return reply(Products(total=count_products(search), products=search_products(search, limit, skip)))


@router.post("", status_code=201, dependencies=needs(Right.MANAGE), responses=described(Product, 201))
def add_product(product: NewProduct, once: Once) -> Response:
    """Needs a staff key."""
    return once(lambda: save_product(Product(**product.given())), HTTPStatus.CREATED)


@router.get("/{product_id}", dependencies=needs(Right.USE_TAUGHT), responses=described(Product))
def read_product(product_id: Id) -> Response:
    return reply(_stored(product_id))


@router.patch("/{product_id}", dependencies=needs(Right.MANAGE), responses=described(Product))
def change_product(product_id: Id, changes: ProductChanges) -> Response:
    """Needs a staff key."""
    was = _stored(product_id)
    return reply(save_product(replace(was, **changes.given()), was))


@router.delete("/{product_id}", status_code=204, dependencies=needs(Right.MANAGE))
def remove_product(product_id: Id) -> None:
    """Needs a staff key. Doing it twice does no harm."""
    delete_product(product_id)


def _stored(product_id: int) -> Product:
    if product := get_product(product_id):
        return product
    raise HTTPException(HTTPStatus.NOT_FOUND, f"No product has the id {product_id}.")


def _linkable(name: str) -> str:
    if name not in (names := [card.name for card in linkable_models()]):
        raise FreshError(
            f"`model` must be one of the store's own that give grades: {', '.join(names) or 'it has none'}."
        )
    return name
