"""The exported workbook, recomputed by LibreOffice."""

import io
import shutil
import subprocess
from dataclasses import replace

import openpyxl
import pytest

from fresh.business.case import Case
from fresh.business.example import EXAMPLE
from fresh.business.year import Year
from fresh.cards import built_in_cards
from fresh.reports.case_tables import STEPS, TOTAL
from fresh.reports.case_workbook import workbook
from tests.business import by_hand

FORMULA = '=1+1&"{row}"'
TYPED = {"stores": 120, "trading_days": 310, "photo_minutes": 0.07, "unfamiliar": 0.2, "displaced": 0.3}
TYPED |= {"loose_half_fresh_pulled": 0.6, "dated_fresh_marked": 0.25, "running_store": 900}
NAMED = replace(
    EXAMPLE, client=FORMULA, products=tuple(replace(each, name=FORMULA) for each in EXAMPLE.products)
)


def year_of(case):
    return Year(case, built_in_cards())


def typed_into(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    for _, value, _, name in book["Chain"].iter_rows(min_row=2):
        value.value = (TYPED | {"only_where_it_pays": 0}).get(name.value, value.value)
    book["Products"]["C2"] = 75
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.fixture(scope="module")
def recomputed(tmp_path_factory):
    if shutil.which("soffice") is None:
        pytest.skip("needs soffice on PATH")
    folder, example = tmp_path_factory.mktemp("workbooks"), workbook(year_of(EXAMPLE))
    books = {"example": example, "typed": typed_into(example)}
    books |= {"named": workbook(year_of(NAMED)), "empty": workbook(year_of(Case()))}
    for name, data in books.items():
        (folder / f"{name}.xlsx").write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out"]
    subprocess.run([*command, *folder.glob("*.xlsx")], check=True, capture_output=True, timeout=300)
    return {name: openpyxl.load_workbook(folder / "out" / f"{name}.xlsx", data_only=True) for name in books}


def summary(book):
    return {label: values for label, *values in book["Summary"].values}


def expect_figures(book, year):
    found = summary(book)
    for key, amount in year.waterfall.items():
        assert found[STEPS[key]][0] == pytest.approx(amount, abs=0.01)
    assert found[TOTAL][0] == pytest.approx(year.saving)
    assert found["Food saved, kg"][0] == pytest.approx(year.food_saved_kg)
    assert found["Checked by hand"][0] == pytest.approx(year.checked_share)
    for name, way in year.ways.items():
        totals = [
            each.sum() for each in (way.takings, way.wasted_cost, way.wasted_kg, way.spoiled_sold, way.hours)
        ]
        assert found[name] == pytest.approx([year.against_today[name], *totals])


def test_the_example_recomputes_to_the_independent_calculation(recomputed):
    stored = openpyxl.load_workbook(io.BytesIO(workbook(year_of(EXAMPLE))), data_only=True)
    saving = by_hand.change(["Pork chops", "Pork loin"], "profit") - by_hand.RUNNING
    # No formula has a stored result, so the figures below are LibreOffice's own. A preview has the plain one.
    assert summary(stored)[TOTAL][:2] == [None, pytest.approx(saving)]
    assert summary(recomputed["example"])[TOTAL][0] == pytest.approx(saving)
    assert summary(recomputed["example"])["Payback, months"][0] == pytest.approx(12 * by_hand.SETUP / saving)
    expect_figures(recomputed["example"], year_of(EXAMPLE))


def test_numbers_typed_into_the_workbook_reach_its_summary(recomputed):
    products = (EXAMPLE.products[0].changed({"volume": 75}), *EXAMPLE.products[1:])
    expect_figures(recomputed["typed"], year_of(Case(products, given=TYPED, only_where_it_pays=False)))


def test_names_stay_text(recomputed):
    book = recomputed["named"]
    assert book["Summary"]["A1"].value.startswith(FORMULA)
    assert {sheet["A2"].value for sheet in book.worksheets[2:]} == {FORMULA}


def test_a_case_without_products_is_its_running_cost(recomputed):
    found = summary(recomputed["empty"])
    assert (found[TOTAL][0], found["Payback, months"][0]) == (-by_hand.RUNNING, "Never")
