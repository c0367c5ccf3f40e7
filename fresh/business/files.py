"""A case as a JSON file. It holds what was given, so that assumptions stay marked as assumptions."""

import json
from pathlib import Path
from typing import Literal

import msgspec

from fresh.business.case import Case, Product, Range, check_product_count
from fresh.costs.settings import checked_food
from fresh.errors import FreshError
from fresh.subjects import DEFAULT_SUBJECTS, SUBJECTS, Task

MAX_FILE_BYTES = 10_000_000
_DEFAULTS_OF = {subject.default_model: subject for subject in SUBJECTS.values() if subject.photo_set}


class _Product(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    model: str = ""
    defaults: str = ""  # The subject whose defaults fill the gaps.
    given: dict[str, float] = {}
    assumed: dict[str, float] = {}
    intervals: dict[str, Range] = {}


class _Case(msgspec.Struct, forbid_unknown_fields=True):
    case_format: Literal[1]
    products: list[_Product]
    client: str = ""
    currency: str = Case.currency
    only_where_it_pays: bool = True
    given: dict[str, float] = {}


def to_json(case: Case) -> bytes:
    products = [
        _Product(
            each.name, each.model, each.subject.name, {**each.given}, {**each.assumed}, {**each.intervals}
        )
        for each in case.products
    ]
    saved = _Case(1, products, case.client, case.currency, case.only_where_it_pays, dict(case.given))
    return msgspec.json.format(msgspec.json.encode(saved)) + b"\n"


def load_case(path: Path) -> Case:
    with path.open("rb") as file:
        return read_case(path.name, file.read(MAX_FILE_BYTES + 1))


def read_case(name: str, data: bytes) -> Case:
    if len(data) > MAX_FILE_BYTES:
        raise FreshError(f"{name} is over {MAX_FILE_BYTES // 10**6} MB, which no saved case is.")
    try:
        saved = msgspec.convert(json.loads(data), _Case)  # `json` takes a byte-order mark, and UTF-16.
        check_product_count(len(saved.products))
        products = tuple(map(_product, saved.products))
        return Case(products, saved.client, saved.currency, saved.given, saved.only_where_it_pays)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise FreshError(f"{name} is not a case as the Costs page saves it: {error}.") from None
    except FreshError as error:
        raise FreshError(f"{name}: {error}") from None


def _product(saved: _Product) -> Product:
    usual = _DEFAULTS_OF.get(saved.model)
    subject = checked_food(saved.defaults) if saved.defaults else usual or DEFAULT_SUBJECTS[Task.GRADE]
    return Product(saved.name, saved.model, subject, saved.given, saved.assumed, saved.intervals)
