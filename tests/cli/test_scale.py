import json

import pytest

from fresh.catalogue.assortment import look_up
from fresh.cli.main import main
from fresh.errors import FreshError


def offered(capsys, *arguments):
    assert main(["scale", *arguments]) == 0
    return capsys.readouterr().out.splitlines()


def test_products_are_added_by_code_or_name_limited_and_removed(capsys):
    assert len(offered(capsys)) == 50
    assert offered(capsys, "--add", "4060", "strawberries", "STRAWBERRY", "4011")[50:] == [
        "Broccoli · 4060",
        "Strawberries · 4028",
    ]
    assert len(offered(capsys, "--only", "banana", "Royal Gala")) == 4
    assert len(offered(capsys, "--remove", "4060", "banana")) == 2
    assert main(["scale", "--remove", "strawberries"]) == 1
    assert "two products or more" in capsys.readouterr().err
    assert len(offered(capsys, "--all")) == 51


def test_the_scale_offers_an_added_product_and_none_that_is_left_out(data, capsys):
    photo = str(min((data / "spoilage/carrots/fresh").iterdir()))
    offered(capsys, "--add", "4560", "--only", "banana", "pineapple")
    assert main(["predict", photo, "--model", "produce", "--format", "jsonl"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert set(record["probabilities"]) == {"Banana", "Pineapple", "Baby Carrots"}
    assert record["shortlist"][0] == "Baby Carrots"


@pytest.mark.parametrize(
    ("typed", "cause"), [("9999", "no PLU code"), ("  ", "Type a PLU code"), ("x" * 99, "up to 80")]
)
def test_what_names_no_product_gets_a_message(typed, cause):
    with pytest.raises(FreshError, match=cause):
        look_up(typed)
