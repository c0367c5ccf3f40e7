"""The contents of barcodes that broke other tools."""

import socket
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.labels.gs1 import content_of, product_code

GTIN, EAN = "09506000134352", "9506000134352"


def dates_of(text):
    return [(each.readings, each.kind) for each in content_of(text).dates]


@pytest.mark.parametrize(
    "text",
    [
        f"(01){GTIN}(10)A17(13)260130(17)260205",
        f"01{GTIN}10A17\x1d1326013017260205",
        f"01{GTIN}10A17<GS>17260205",
        f"]d201{GTIN}10A17\x1d1326013017260205",
        f"]C101{GTIN}1726020510A17",
        f"https://example.com/01/{GTIN}/10/A17?13=260130&17=260205",
    ],
)
def test_every_spelling_gives_the_product_the_use_by_date_and_the_batch(text, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)  # A Digital Link is never opened.
    content = content_of(text)
    assert (content.code, content.batch) == (EAN, "A17")
    assert dates_of(text) == [((date(2026, 2, 5),), "use-by")]


@pytest.mark.parametrize(
    ("fields", "dates"),
    [
        ("(15)260205", [((date(2026, 2, 5),), "best-before")]),
        ("(16)260205", [((date(2026, 2, 5),), None)]),
        ("(7003)2602051400", [((date(2026, 2, 5),), "use-by")]),
        ("(13)260205", []),
        ("(17)280200", [((date(2028, 2, 29),), "use-by")]),
        ("(17)261345", [((), "use-by")]),
        ("(17)000000", []),
    ],
)
def test_each_date_field_means_what_gs1_says(fields, dates):
    assert dates_of(f"(01){GTIN}{fields}") == dates


@pytest.mark.parametrize(
    "text",
    [
        f"(01){GTIN}(17)260205(3103)12",
        f"01{GTIN}17260205310312",
        "(01)09506000134353(17)260205",
        "(17)260205",
        f"https://example.com/01/{GTIN}?17=260205&utm_source=pack",
    ],
)
def test_a_fault_in_another_field_does_not_lose_the_use_by_date(text):
    assert dates_of(text) == [((date(2026, 2, 5),), "use-by")]


@pytest.mark.parametrize("text", ["172602051234567", "https://example.com/17/260205", "Lot 17260205", ""])
def test_other_contents_hold_no_date(text):
    assert dates_of(text) == []


def test_upc_ean_and_gtin_14_are_one_product():
    forms = ("036000291452", "0036000291452", "00036000291452", "36000291452", "(01)00036000291452")
    assert {content_of(form).code for form in forms} == {"0036000291452"}


def test_a_weight_barcode_is_one_product_whatever_it_weighs():
    light, heavy = "2311111112345", "2311111122344"
    assert product_code(light, "SE") == product_code(heavy, "SE") == "2311111100007"
    assert product_code(light) == light


@given(
    st.text() | st.text("0123456789()]dC\x1d") | st.text("0123456789/?=&%[").map("https://a.b/01/".__add__)
)
def test_any_content_is_read_without_an_error(text):
    code = content_of(text).code
    assert code is None or code.isdecimal()
