from decimal import Decimal

import pytest
from babel.numbers import format_currency, format_decimal
from hypothesis import given
from hypothesis import strategies as st

from fresh.costs.link import from_query
from fresh.costs.settings import from_box
from fresh.errors import FreshError
from fresh.numerals import read_numeral, write_number

LOCALES = st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "sv_SE", "pl_PL", "pt_BR", "nl_NL"])


@given(st.decimals(-(10**9), 10**9, places=2), LOCALES, st.sampled_from(["EUR", "USD", "GBP", "CHF", "SEK"]))
def test_a_price_as_any_country_writes_it_is_read(amount, locale, currency):
    assert read_numeral(format_currency(amount, currency, locale=locale)).value() == amount


@given(st.integers(0, 10**7), st.integers(0, 4), LOCALES)
def test_no_number_is_misread_and_only_a_lone_mark_before_three_digits_has_two_readings(
    digits, places, locale
):
    number = Decimal(digits).scaleb(-places)
    text = format_decimal(number, locale=locale, decimal_quantization=False)
    readings = read_numeral(text).readings
    assert number in readings
    assert len(readings) == 1 or (len(text) <= 7 and text[-4] in ".,")


@given(st.floats(-1e12, 1e12) | st.integers(1000, 999_999).map(lambda number: number / 1000))
def test_what_is_written_reads_back_exactly(number):
    assert float(read_numeral(write_number(number)).value()) == number


@pytest.mark.parametrize(
    ("key", "text", "value"),
    [
        ("full_price", "12,50", 12.5),
        ("full_price", "€ 12,50", 12.5),
        ("full_price", "12,-", 12),
        ("full_price", "Fr. 1'234.50", 1234.5),
        ("full_price", ".07", 0.07),
        ("full_price", "12 coins", 12),
        ("incident_cost", "1.234,56", 1234.56),
        ("incident_cost", "50 000 eur", 50_000),
        ("buy_fresh_full", "80 %", 0.8),
        ("buy_fresh_full", "7", 0.07),
        ("buy_fresh_full", "50.000", 0.5),
        ("items_per_day", "1,500", 1500),
        ("cost_fresh_as_spoiled", "−$2,5", -2.5),
        ("cost_fresh_as_spoiled", " ", None),
    ],
)
def test_a_box_takes_what_was_meant(key, text, value):
    assert from_box(key, text, "coins") == value


@pytest.mark.parametrize(
    ("key", "text", "message"),
    [
        ("incident_cost", "50.000", "could be 50000 or 50. "),
        ("incident_cost", "1.234", "could be 1234 or 1.2340. "),
        ("items_per_day", "2,000", "could be 2000 or 2. "),
        ("buy_fresh_full", "$80", "not an amount of money"),
        *(
            ("full_price", text, "must be a number")
            for text in ("10k", "10K€", "12 50", "1.2.3", "5%", "3-4")
        ),
    ],
)
def test_a_box_asks_rather_than_guesses(key, text, message):
    with pytest.raises(FreshError, match=message):
        from_box(key, text, "$")


@pytest.mark.parametrize(
    ("text", "value"),
    [("1.234", 1.234), ("4,50", 4.5), ("$100 000", 1e5), ("1e-05", 1e-5), ("1,234.5", 1234.5)],
)
def test_released_links_mean_what_they_did(text, value):
    _, scenario, problems = from_query({"full_price": text})
    assert (scenario.full_price, problems) == (value, [])
