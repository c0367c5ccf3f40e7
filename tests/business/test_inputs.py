"""A case from what people type, import and save."""

import json
from dataclasses import replace

import pytest

from fresh.business.editing import chain_edited, product_edited
from fresh.business.example import EXAMPLE
from fresh.business.files import read_case, to_json
from fresh.business.product_lists import as_table, food_in, from_store, read_products, with_sales
from fresh.business.sales import by_product
from fresh.business.sales_file import SalesFile
from fresh.business.year import Year
from fresh.cards import built_in_cards
from fresh.cli.main import main
from fresh.errors import FreshError
from fresh.store.products import Product, save_product
from fresh.store.settings import save_settings
from tests.business.builders import TRUTH, simulated_sales

CARDS, CHOPS = built_in_cards(), EXAMPLE.products[0]


def imported(text):
    return read_products("products.csv", text.encode(), CARDS)


def test_a_bad_entry_keeps_the_last_good_one_and_the_others_count():
    typed = {
        "wage": "12,50",
        "stores": "2.5",
        "running_central": "50.000",
        "displaced": "40 %",
        "currency": "€",
    }
    case, problems = chain_edited(EXAMPLE, typed)
    assert (case.given, case.currency) == ({"wage": 12.5, "displaced": 0.4}, "€")
    assert "whole number" in problems["stores"] and "could be 50000 or 50" in problems["running_central"]
    assert chain_edited(case, typed)[0] is case
    assert chain_edited(case, {"wage": " "})[0].numbers["wage"] == 18


def test_numbers_that_are_valid_only_together_are_taken_together():
    assert "100%" in chain_edited(EXAMPLE, {"dated_spoiled_marked": "50"})[1]["dated_spoiled_marked"]
    assert not chain_edited(EXAMPLE, {"dated_spoiled_marked": "50", "dated_spoiled_pulled": "40"})[1]
    assert product_edited(CHOPS, {"discount_price": "9"}, CARDS, "$")[0] is CHOPS
    product, problems = product_edited(CHOPS, {"discount_price": "9", "price": "12"}, CARDS, "$")
    assert ([product.numbers[key] for key in ("price", "discount_price", "cost_price")], problems) == (
        [12, 9, 8.4],
        {},
    )


@pytest.mark.parametrize(
    "text",
    [
        "product,food,items a day,price,cost price,half-fresh,spoiled\nChops,pork,1200,8.5,6,20%,1%",
        "Products\n\nName;Food;Volume;Price (€);Cost;Half Fresh (%);Spoiled (%)\n"
        "Chops;Pork;1.200;8,50;6;20;1\nTotal;;1;1",
        "name,model,volume,price,cost_price,half_fresh,spoiled\nChops,meat,1200,8.50,6,0.2,0.01",
    ],
)
def test_a_table_of_products_is_read_however_it_is_written(text):
    (product,) = imported(text).products
    assert (product.name, product.model) == ("Chops", "meat")
    assert product.given == {
        "volume": 1200,
        "price": 8.5,
        "cost_price": 6,
        "half_fresh": 0.2,
        "spoiled": 0.01,
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,b\n1,2", "needs the columns product and price"),
        ("product,price,model\nChops,8,best", "Row 2: There is no model named 'best'"),
        ("product,price,spoiled (%)\nChops,8,1", "could be 1% or 100%"),
        ("product,price,half-fresh,spoiled\nChops,8,70,40", "Row 2: Chops: Half-fresh and spoiled together"),
        ("product,price\n" + "Chops,8\n" * 5001, "up to 5,000 products"),
    ],
    ids=range(5),
)
def test_a_bad_table_is_refused_with_its_cause(text, message):
    with pytest.raises(FreshError, match=message):
        imported(text)


def test_a_name_gets_a_model_only_for_raw_food_that_was_measured():
    names = [
        "Pork chops with apple",
        "Cherry tomatoes",
        "Apple juice",
        "Pork and beef",
        "Lemon chicken",
        "Milk",
    ]
    assert list(map(food_in, names)) == ["pork", "tomato", None, None, "chicken", None]
    found = imported("product,price\n" + "\n".join(f"{name},5" for name in names))
    assert [each.model for each in found.products] == ["meat", "produce-freshness", "", "", "", ""]
    assert "by the products' names" in " ".join(found.notes)


def test_the_downloaded_table_comes_back_with_its_assumptions_marked():
    chops = replace(CHOPS, name="+10% free").changed({"price": 1.234, "spoiled": 0.005})
    case = replace(EXAMPLE, products=(chops, *EXAMPLE.products[1:]))
    back = read_products("table.csv", as_table(case).to_csv(), CARDS).products
    assert [(each.name, each.model, each.given, each.numbers) for each in back] == [
        (each.name, each.model, each.given, each.numbers) for each in case.products
    ]


def test_the_stores_list_gives_prices_markdowns_and_models():
    with pytest.raises(FreshError, match="no product"):
        from_store(CARDS)
    save_settings(currency="€")
    save_product(Product("Chops", food="pork", price=8, cost_price=5, markdowns=((1, 20), (0, 40))))
    save_product(Product("Steak", food="beef", price=20))
    save_product(Product("Soap", price=2))
    case = from_store(CARDS).into(EXAMPLE)
    assert [(each.name, each.model) for each in case.products] == [("Chops", "meat"), ("Steak", "")]
    assert (case.currency, case.products[0].given) == (
        "€",
        {"price": 8, "cost_price": 5, "discount_price": 4.8},
    )


def test_sales_update_a_product_until_its_chance_is_typed_over():
    sales = SalesFile("sales.csv", simulated_sales({"PORK CHOPS": (9, 6), "Pears": (2, 1)}).encode()).read()
    chops, pears = with_sales(EXAMPLE, by_product(sales), "", CARDS).products
    assert (chops.name, chops.numbers["volume"], chops.given["price"]) == ("Pork chops", 40, 9)
    assert (pears.model, pears.intervals.keys()) == ("produce-freshness", TRUTH.keys())
    typed = product_edited(chops, {"buy_fresh_full": "50"}, CARDS, "$")[0]
    assert chops.intervals.keys() - typed.intervals.keys() == {"buy_fresh_full"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"case_format": 1', '"format": 1', "not a case"),
        ('"given": {}', '"given": {"wages": 3}', "no number named 'wages'"),
        ('"given": {}', '"given": {"wage": NaN}', "Wage an hour must be between"),
        ('"price": 8', '"price": -8', "Pork chops"),
        ("{", "", "not a case"),
    ],
)
def test_a_damaged_case_is_refused_with_its_cause(old, new, message):
    with pytest.raises(FreshError, match=message):
        read_case("case.json", to_json(EXAMPLE).replace(old.encode(), new.encode()))


def test_the_command_saves_a_case_that_opens_to_the_same_figures(tmp_path, capsys):
    products, sales, saved, summary = (tmp_path / name for name in ("p.csv", "s.csv", "case.json", "s.html"))
    products.write_text("product,food,items a day,price\nChops,pork,80,9\nCod,fish,10,12\n")
    sales.write_text(simulated_sales({"Chops": (9, 6)}))
    options = ["--products", products, "--sales", sales, "--save", saved, "--summary", summary]
    options += ["--client", "<b>Müller</b>", "--currency", "€", "--stores", "1,200"]
    options += ["--set", "wage=21,50", "--set", "displaced=0.4", "--set", "unfamiliar=5%"]
    assert main(["case", *map(str, options), "--format", "json"]) == 0
    first = json.loads(capsys.readouterr().out)
    assert [first["numbers"][key] for key in ("stores", "wage", "displaced", "unfamiliar")] == [
        1200,
        21.5,
        0.4,
        0.05,
    ]
    assert first["saving"] == Year(read_case("", saved.read_bytes()), CARDS).saving
    assert main(["case", str(saved), "--format", "json"]) == 0
    assert json.loads(capsys.readouterr().out) == first
    assert all(text in summary.read_text("utf-8") for text in ("&lt;b&gt;Müller", "1,200 stores", "€21.50"))
    assert main(["case", "--set", "displaced=40"]) == 1
    assert "write 40%" in capsys.readouterr().err
