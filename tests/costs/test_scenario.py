import pytest
from hypothesis import given

from fresh.costs.files import read_scenario_file, to_json
from fresh.costs.link import from_query, to_query
from fresh.costs.scenario import Scenario
from fresh.errors import FreshError
from fresh.subjects import MEAT
from tests.costs.strategies import scenarios


def read_scenario(name, data):
    return read_scenario_file(name, data).scenario(MEAT)


@given(scenarios)
def test_files_and_links_give_back_the_same_scenario(scenario):
    assert read_scenario("saved.json", to_json(scenario, MEAT).encode()) == scenario
    assert from_query(to_query(scenario, MEAT)) == (MEAT, scenario, [])


def test_the_default_scenario_leaves_the_link_clean():
    assert to_query(Scenario(), MEAT) == {}
    assert to_query(Scenario(incident_cost=100_000, currency="€"), MEAT) == {
        "currency": "€",
        "incident_cost": "100000",
    }


def test_a_mangled_link_keeps_what_can_be_read():
    query = {
        "full_price": "12",
        "discount_price": "-1",
        "buy_fresh_full": "",
        "incident_cos": "5",
        "set": "paper",
    }
    _, scenario, problems = from_query(query)
    assert scenario == Scenario(full_price=12)
    assert [problem[:22] for problem in problems] == [
        "There is no setting 'i",
        "Discount price must be",
        "Fresh bought at full p",
    ]


def test_shelf_shares_that_are_valid_only_together_are_taken():
    assert from_query({"shelf_half_fresh": "0.9", "shelf_spoiled": "0.05"})[1].shelf == pytest.approx(
        (0.05, 0.9, 0.05)
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_file_is_read(encoding):
    typed = (
        '{"Currency": " € ", "Full Price": "12,50 €", "incident-cost": "100 000", "buySpoiledFull": "7%"}\r\n'
    )
    expected = Scenario(currency="€", full_price=12.5, incident_cost=100_000, buy_spoiled_full=0.07)
    assert read_scenario("typed.json", typed.encode(encoding)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"buy_fresh_full": 90}', "between 0% and 100%, not 9,000%"),
        ('{"full_price": -1}', "Full price must be between 0"),
        ('{"full_price": NaN}', "Full price must be between 0"),
        ('{"full_price": true}', "must be a number"),
        ('{"full_price": null}', "Full price is empty"),
        ('{"incident_cost": "10,000"}', "could be 10000 or 10"),
        ('{"incident_cost": "10.000"}', "could be 10000 or 10"),
        ('{"incident_cots": 1}', "Did you mean 'incident_cost'"),
        ('{"full_price": 1, "full_price": 2}', "given twice"),
        ('{"items_per_day": 1.5}', "whole number"),
        ('{"shelf_spoiled": 0.9}', "more than 100% of the shelf"),
        ('{"currency": ""}', "Currency must be"),
        ('{"format": 3, "new_setting": 1}', "formats up to 2 only"),
        ('{"format": 2, "set": "pape"}', "'set' must be one of paper"),
        ('{"full_price": 1,\n}', "not valid JSON at line"),
        ('{"food": "produce"}', "The food must be meat"),
        ("[]", "one JSON object"),
        pytest.param(" " * 100_001, "at most 100 kB", id="large"),
    ],
)
def test_a_bad_file_names_itself_and_the_cause(content, message):
    with pytest.raises(FreshError, match=f"^mine.json.*{message}"):
        read_scenario("mine.json", content.encode())


def test_money():
    assert Scenario().money(4.5) == "$4.50"
    assert Scenario().money(-0.001) == "$0.00"
    assert Scenario(currency="CHF").money(-1200) == "−CHF 1,200.00"
