"""Chances of purchase from sales: recovered where the file can say, and left alone where it cannot."""

import io
import json
import re
import unicodedata

import numpy as np
import openpyxl
import pytest

from fresh.business.sales import by_product, pooled
from fresh.business.sales_file import SalesFile
from fresh.cli.main import main
from fresh.errors import FreshError
from fresh.reports import sales_report
from tests.business.builders import HEADER, TRUTH, simulated_sales

CLEAN = simulated_sales({"Jambon rôti": (12.5, 6.25), "Bananas": (1.99, 1.39)}, days=6)
ROWS = [line.split(",") for line in CLEAN.splitlines()]


def read(data, **options):
    return SalesFile("sales.csv", data.encode() if isinstance(data, str) else data).read(**options)


def said(data, **options):
    sales = read(data, **options)
    return " ".join(sales_report.notes(sales, by_product(sales)))


def without(column):
    place = ROWS[0].index(column)
    return "\n".join(",".join(row[:place] + row[place + 1 :]) for row in ROWS)


def as_workbook():
    book = openpyxl.Workbook()
    for row in [["Sales, March"], [], ROWS[0], *([*row[:3], *map(float, row[3:])] for row in ROWS[1:])]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("steadiness", [np.inf, 15])
def test_simulated_chances_lie_within_their_intervals(steadiness):
    products = {f"Product {number}": (5 + number, 3 + number / 2) for number in range(100)}
    estimates = by_product(read(simulated_sales(products, steadiness=steadiness)))
    assert [(each.full_price, each.discount_price) for each in estimates] == list(products.values())
    ends = np.array([[each.chances[key].interval for key in TRUTH] for each in estimates])
    truth = np.array(list(TRUTH.values()))
    assert 0.925 <= np.mean((ends[..., 0] <= truth) & (truth <= ends[..., 1])) <= 0.985
    assert np.ptp(ends, axis=-1).mean() < 0.09


SAVED = {
    "german till": lambda: (
        "Datum;Artikel;Zustand;Preis;Angeboten;Verkauft\r\n"
        + CLEAN.partition("\n")[2].replace(",", ";").replace(".", ",")
    ),
    "windows": lambda: CLEAN.encode("cp1252"),
    "unicode text": lambda: CLEAN.replace(",", "\t").encode("utf-16"),
    "report": lambda: f"Sales by day\n\n{CLEAN}\nTotal,,,,9999,8888\nPrinted on Monday\n",
    "subtotals": lambda: CLEAN + "2026-03-02,Bananas Total,,1.70,500,400\n",
    "times": lambda: re.sub(r"(-\d\d),", r"\1 09:30:00,", CLEAN),
    "spellings": lambda: CLEAN.replace("half-fresh", "Half Fresh").replace("07,Bananas", "07, BANANAS "),
    "titles": lambda: CLEAN.replace(
        HEADER, "Day,Item Name,Condition,Unit price (net),Qty offered,Units Sold"
    ),
    "dash for nil": lambda: CLEAN.replace(",0\n", ",-\n"),
    "waste": lambda: (
        "date,product,grade,price,wasted,sold\n"
        + "\n".join(",".join([*row[:4], str(int(row[4]) - int(row[5])), row[5]]) for row in ROWS[1:])
    ),
    "pivot": lambda: "\n".join(
        ",".join(["", "", *row[2:]] if at and at % 6 != 1 else row) for at, row in enumerate(ROWS)
    ),
    "units": lambda: CLEAN.replace(HEADER, f"{HEADER}\n,,,$,items,items"),
    "mac": lambda: unicodedata.normalize("NFD", CLEAN),
    "workbook": as_workbook,
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_gives_the_same_result(form):
    assert by_product(read(SAVED[form]())) == by_product(read(CLEAN))


def test_thousands_and_currency_are_read():
    sales = read('grade,price,offered,sold\nfresh,$8,"1,200",900\nfresh,$4,800,760\n')
    assert (sales.currency, pooled(sales).chances["buy_fresh_full"].value) == ("$", 0.75)


def test_columns_and_grades_can_be_mapped():
    other = CLEAN.replace(HEADER, "a,b,c,d,e,f").replace("half-fresh", "B")
    columns = dict(zip(ROWS[0], "abcdef", strict=True))
    with pytest.raises(FreshError, match=r"no column for price or sold\. Choose among its columns: a, b, c"):
        read(other)
    with pytest.raises(FreshError, match="Row 4: the grade 'B'"):
        read(other, columns=columns)
    assert by_product(read(other, columns=columns, grades={"b": "half-fresh"})) == by_product(read(CLEAN))


@pytest.mark.parametrize(
    ("text", "measured", "note"),
    [
        (without("grade"), [], "no grades"),
        (without("offered"), [], "how many were offered"),
        (re.sub(r".*,(6.25|1.39),.*\n", "", CLEAN), list(TRUTH)[::2], "one price only"),
        (f"{HEADER}\n1,Ham,fresh,12.5,9,8\n2,Ham,fresh,6,9,9\n", [], "Too few items"),
        (re.sub(r".*spoiled.*\n", "", CLEAN), list(TRUTH)[:4], "stays for spoiled at full price"),
    ],
    ids=["no grade", "nothing offered", "one price", "few rows", "no spoiled"],
)
def test_what_the_file_cannot_say_keeps_its_assumption(text, measured, note):
    settings = by_product(read(text))[0].settings()
    assert settings.keys() == {"full_price", "discount_price", *measured}
    assert 0 < settings["discount_price"] < settings["full_price"] == 12.5
    assert note in said(text)


@pytest.mark.parametrize(
    ("row", "note"),
    [("1.99,0,-1", "negative"), ("1.99,20,", "missing"), ("0,5,0", "not above 0"), ("199,1,1", "far above")],
)
def test_an_odd_row_is_left_out_with_a_word(row, note):
    text = f"{CLEAN}2026-03-08,Bananas,fresh,{row}\n"
    assert by_product(read(text))[1].settings() == by_product(read(CLEAN))[1].settings()
    assert note in said(text)


def test_a_rise_in_the_list_price_is_no_markdown():
    rows = ["1,Ham,fresh,10,50,40", "1,Ham,fresh,5,50,49", "2,Ham,fresh,12,50,40", "2,Ham,fresh,10.5,50,49"]
    estimate = pooled(read("\n".join([HEADER, *rows])))
    assert (estimate.full_price, estimate.discount_price) == (11, 7.75)


def test_products_together_keep_the_depth_of_their_markdowns():
    rows = ["1,Apple,fresh,1,990,900", "1,Ham,fresh,101,10,9", "1,Ham,half-fresh,50.50,40,30"]
    estimate = pooled(read("\n".join([HEADER, *rows])))
    assert (estimate.full_price, estimate.discount_price) == (2, 1)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "no sales"),
        ("1,Ham,fresh,ten,5,4", "Row 2: 'price' must be a number"),
        ("1,Ham,fresh,1.234,5,4", "could be 1234 or 1.2340"),
        ("1,Ham,fresh,10,4,5", "Row 2: 5 were sold, but only 4 offered"),
        ("1,Ham,fresh,$10,5,4\n1,Ham,fresh,€5,5,4", "keep to one"),
        ("1,Ham,fresh,10,1e300,4", "too large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(rows, message):
    with pytest.raises(FreshError, match=f"sales.csv: .*{message}"):
        read(f"{HEADER}\n{rows}")


def test_the_command_writes_a_scenario_for_any_food(tmp_path, capsys):
    sales, out = tmp_path / "sales.csv", tmp_path / "scenario.json"
    sales.write_text(simulated_sales({"Pork": (12.5, 7.5), "Beef": (20, 10)}), "utf-8")
    assert main(["sales", str(sales), "--out", str(out), "--product", "pork"]) == 0
    for model, incident in (("meat", 10_000), ("produce-freshness", 100)):
        capsys.readouterr()
        assert main(["cost", "--model", model, "--scenario", str(out), "--format", "json"]) == 0
        scenario = json.loads(capsys.readouterr().out)["scenario"]
        assert [scenario[key] for key in ("full_price", "discount_price", "incident_cost")] == [
            12.5,
            7.5,
            incident,
        ]
        assert {key: scenario[key] for key in TRUTH} == pytest.approx(TRUTH, abs=0.04)
    assert main(["sales", str(sales), "--out", str(out)]) == 0
    assert "All 2 products" in capsys.readouterr().out
    assert 12.5 < json.loads(out.read_text("utf-8"))["full_price"] < 20
    assert main(["sales", str(sales), "--out", str(sales)]) == 1
    assert sales.read_text("utf-8").startswith(HEADER)
