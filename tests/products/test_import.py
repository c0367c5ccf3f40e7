import io
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fresh.cli.main import main
from fresh.errors import FreshError
from fresh.products.importing import import_products, read_product_file
from fresh.products.listing import export_products
from fresh.products.reading import FileFormat, column_titles
from fresh.products.text import read_name
from fresh.store.products import Product, find_product, save_product, search_products
from fresh.store.scale import AddedProduct, save_added_product
from fresh.teaching.adding import add_model, plan_model
from tests.networks import linear

EXPECTED = [
    Product("Hähnchenbrust", "4006381333931", price=12.5, cost_price=8.25),
    Product("Äpfel süß", "4011", price=1250, cost_price=1.299),
]
PLAIN = "Name,Barcode,Price,Cost price\nHähnchenbrust,4006381333931,12.50,8.25\nÄpfel süß,4011,1250,1.299\n"
GERMAN = (
    "sep=;\r\nArtikelliste;;;\r\n\r\nArt.-Nr.;Bezeichnung;EAN;PLU;VK netto;VK brutto (€);EK-Preis\r\n"
    "A7;Hähnchenbrust;4006381333931;7;11,68;12,50 €;8,25\r\nA8;Äpfel süß;0;4011;1.168,22;1.250,00 €;1,299\r\n"
    ";Summe;;;;1.262,50;\r\nStand: 05.01.2027\r\n"
)


def workbook(rows, **cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


def read(content, **form):
    data = content.encode() if isinstance(content, str) else content
    return read_product_file("till.csv", data, FileFormat(**form))


def imported(content, **form):
    return import_products(read(content, **form)).summary()


@pytest.fixture
def our_model():
    network = linear([[1, 0], [0, 1], [0, 0]])
    add_model(plan_model("ours", network, ["fresh", "spoiled"]), network)


SAVED = {
    "plain": PLAIN,
    "German till": GERMAN.encode("cp1252"),
    "Unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "pasted twice": PLAIN.encode("utf-8-sig") * 2,
    "guarded codes": PLAIN.replace("4006381333931", '"=""4006381333931"""').replace("4011", "'4011"),
    "dressed codes": PLAIN.replace("4006381333931", "4 006381 333931").replace("4011", "4011.0"),
    "workbook": workbook(
        [
            [],
            [None, "Item name", "GTIN", "Price [GBP]", "Cost"],
            [None, "Hähnchenbrust", 4006381333931, 12.5, 8.25],
            [None, "Äpfel süß", 4011, 1250, 1.299],
        ]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_lists_as_tills_save_them_read_the_same(form):
    assert list(read(SAVED[form]).products) == EXPECTED


def test_what_was_guessed_or_passed_over_is_said(our_model):
    notes = " ".join(read(SAVED["German till"]).notes)
    assert all(said in notes for said in ("not products (rows 7, 8)", "1252, as in “Hähnchenbrust”", "in €"))
    file = read(
        "name;ean;food;price;model\nPfand;1;Getränk;-0,25;XL\nMince;12345670|4006381333931;Beef;3;ours"
    )
    assert list(file.products) == [
        Product("Pfand", "1"),
        *(Product("Mince", code, "beef", 3, model="ours") for code in ("12345670", "4006381333931")),
    ]
    assert len(file.notes) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (PLAIN + "Mince,4.00638E+12,1,1", r"Row 4: A spreadsheet has rounded the barcode to 4.00638E\+12"),
        (GERMAN.replace("4006381333931", "4,00638E+12"), "Row 5: A spreadsheet has rounded"),
        (workbook([["name", "ean"], ["Mince", 4.00638e12]]), "Row 2: A spreadsheet has rounded"),
        (workbook([["name", "price"], ["Mince", "#REF!"]]), "Row 2: The price must be a number"),
        (workbook([["name", "price"]], CZ900000="x"), "too large"),
        (PLAIN + "Mince,5,12,50,1", "Row 4 has more cells"),
        (PLAIN + '"Mince,5,1,1\nSteak,6,1,1', "Row 4 opens a quote"),
        (PLAIN + "Apples,04011,2,1", "Row 4: 04011 is also in row 3, with another price"),
        (PLAIN + "Mince,AB12,1,1", "Row 4: A barcode or PLU has only digits"),
        (PLAIN + ",77,1,1", "Row 4: 77 is not in the list yet"),
        ("name;price\nMince;1.250", "Row 2: '1.250' could be 1250 or 1.25"),
        ("name,price,Price\nMince,1,2", "seem to hold the same thing"),
        ("name,price\n", "no products below the header"),
        (b"\xd0\xcf\x11\xe0\0", "old XLS"),
        (b"", "No header row"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",
)
def test_a_bad_file_names_its_fault_and_changes_nothing(content, cause):
    before = [save_product(Product("Old name", "4011", price=9))]
    with pytest.raises(FreshError, match=cause):
        imported(content)
    assert search_products() == before


def test_the_user_can_say_how_a_file_is_written():
    data = "Ware;Nr;Betrag\nRød pølse;5;1.250".encode("cp1252")
    assert column_titles(data, FileFormat()) == ["Ware", "Nr", "Betrag"]
    columns = {"name": "Ware", "code": "nr", "price": "Betrag"}
    file = read(data, columns=columns, encoding="cp1252", decimal_mark=",")
    assert list(file.products) == [Product("Rød pølse", "5", price=1250)]
    with pytest.raises(FreshError, match="There is no column 'VK'"):
        read(PLAIN, columns={"price": "VK"})


def test_importing_again_updates_and_loses_no_link():
    mince = save_product(Product("Mince", "0036000291452", "beef", 4, 2, ((0, 20),), "meat"))
    steak = save_product(Product("Steak", model="meat"))
    text = "name,ean,price,model\nBeef mince,36000291452,5,\nSteak,77,9,\nSoup,,1,\nSoup,,2,"
    assert imported(text) == "2 new, 2 changed, 0 unchanged"
    assert imported(text) == "0 new, 0 changed, 4 unchanged"
    assert find_product(mince.code) == replace(mince, name="Beef mince", price=5)
    assert find_product("77") == replace(steak, code="77", price=9)


def test_a_list_of_prices_needs_only_codes_or_only_names():
    imported("name,plu,price\nBanana,4011,1\nBanana,94011,1\nLime,4048,1")
    assert imported("name,price\nBANANA,2") == "0 new, 2 changed, 0 unchanged"
    assert imported("plu,price\n4048,3") == "0 new, 1 changed, 0 unchanged"
    assert [(each.name, each.price) for each in search_products()] == [("BANANA", 2)] * 2 + [("Lime", 3)]


def test_products_that_the_file_lacks_go_only_when_asked_and_never_from_the_scale():
    imported("name,plu,price\nBanana,4011,1\nLime,4048,1\nSoup,,2")
    save_added_product(AddedProduct("Kiwi", "4030", b"1234"))
    file = read("name,plu,price\nBanana,4011,1\nLeek,4629,1")
    assert import_products(file, True, delete_missing=True).summary().endswith("1 unchanged, 2 deleted")
    assert {each.name for each in import_products(file).missing} == {"Lime", "Soup"}
    assert len(search_products()) == 5
    import_products(file, delete_missing=True)
    assert [each.name for each in search_products()] == ["Banana", "Kiwi", "Leek"]


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Mięso wołowe"), ("cp1251", "Говядина"), ("cp1252", "Crème fraîche")]
)
def test_one_name_among_many_plain_ones_tells_the_code_page(encoding, name):
    text = f"name;plu\n{name};1\n" + "".join(f"Milk {number};{number}\n" for number in range(2, 99))
    assert next(iter(read(text.encode(encoding)).products)).name == name


names = st.text(st.characters(exclude_categories=["Cs", "Cn"]), max_size=8) | st.sampled_from(
    ["=1+1", "@SUM(A1)", "-5% beef", "a;=b", '"', "007"]
)
amounts = st.none() | st.integers(1, 10**7).map(lambda number: number / 1000)
fields = st.tuples(
    names.map(read_name).filter(lambda name: len(name) > 1 and name[0] != "'" and name.lower() != "na"),
    st.sampled_from([None, "beef"]),
    amounts,
    amounts,
    st.sampled_from([None, (), ((3, 10), (0, 75))]),
)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(fields, min_size=1, max_size=4), st.booleans())
def test_an_export_reads_back_the_same(rows, as_workbook):
    products = [Product(name, f"00400638133393{at}", *rest) for at, (name, *rest) in enumerate(rows)]
    assert list(read(export_products(products, as_workbook)).products) == products


def test_an_export_holds_no_formula_and_keeps_a_barcodes_digits():
    products = [Product("=HYPERLINK(1)", "0036000291452", price=2)]
    assert b"\n'=HYPERLINK(1),0036000291452,,2.00" in export_products(products, False)
    name, code, _, price, *_ = openpyxl.load_workbook(io.BytesIO(export_products(products, True))).active[2]
    assert (name.data_type, code.value, price.value) == ("s", "0036000291452", 2)


def test_the_command(tmp_path, capsys, our_model):
    def said(*arguments, status=0):
        assert main(["products", *map(str, arguments)]) == status
        return "".join(capsys.readouterr())

    (till := tmp_path / "till.csv").write_text(GERMAN, "utf-8")
    assert "Would import: 2 new" in said("import", till, "--dry-run")
    assert "No product" in said()
    assert "price from 'VK netto'" in said("import", till, "--column", "price=VK netto")
    assert "3.50" in said("set", "04011", "--price", "3,50", "--model", "ours")
    assert "no model of its own named 'meat'" in said("set", "4011", "--model", "meat", status=1)
    assert "needs a name" in said("set", "5", "--price", "1", status=1)
    said("export", tmp_path / "list.xlsx")
    assert "Deleted Äpfel süß" in said("delete", "4011")
    assert "1 new, 0 changed, 1 unchanged" in said("import", tmp_path / "list.xlsx")
    assert "ours" in said("list", "apfel")
    said("settings", "--date-order", "dmy", "--spot-check-share", "2,5 %", "--keep-photos", "yes")
    assert {"DMY", "2.5%", "yes"} <= set(said("settings").split())
