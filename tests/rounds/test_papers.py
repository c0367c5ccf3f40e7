import csv
import io
import shutil
import subprocess
from datetime import date

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from pypdf import PdfReader

from fresh.reports.markdown_labels import SHEETS, labels_pdf
from fresh.reports.round_exports import export
from fresh.rounds import tasks
from fresh.rounds.running import start_round
from fresh.store.rounds import PracticeLog
from tests.rounds.builders import item

CODES = ["4006381333931", "036000291452", "96385074", "4011", "14006381333938", "4006381333930"]


@pytest.fixture
def printed(tmp_path):
    if shutil.which("pdftoppm") is None:
        pytest.skip("needs pdftoppm on PATH")

    def first_page(items, sheet):
        command = ["pdftoppm", "-r", "300", "-gray", "-l", "1", "-"]
        return Image.open(io.BytesIO(subprocess.check_output(command, input=labels_pdf(items, sheet))))

    return first_page


@pytest.mark.parametrize("sheet", SHEETS)
def test_each_printed_barcode_scans(printed, sheet):
    groups = [[code] for code in CODES] if sheet == "roll" else [CODES]
    for codes in groups:
        page = printed([item("discount", code=code) for code in codes], sheet)
        assert {each.text.lstrip("0") for each in zxingcpp.read_barcodes(page)} == {
            each.lstrip("0") for each in codes
        }


def test_a_label_has_the_product_both_prices_and_the_date():
    pack = item("sell", date(2027, 1, 6), today=date(2027, 1, 5), product="Żeberka Свинина <b>", currency="€")
    pages = PdfReader(io.BytesIO(labels_pdf([pack] * 22))).pages
    assert len(pages) == 2
    assert all(
        each in pages[1].extract_text() for each in (pack.product, "€7.00", "€10.00", "Use by 6 Jan 2027")
    )


@pytest.mark.parametrize("name", ["豚肉", "猪肉", "돼지", "لحم", "בשר"])
def test_other_scripts_are_drawn_and_not_boxed(name):
    def ink(text):
        (image,) = PdfReader(io.BytesIO(labels_pdf([item("discount", product=text)]))).pages[0].images
        return np.asarray(image.image.convert("L")) < 128

    # A missing glyph is a frame around its number, which has a line along the whole of its top.
    assert ink("\U0010fffd")[:6].mean(axis=1).max() > 0.9
    drawn = ink(name)
    assert drawn.any() and drawn[:6].mean(axis=1).max() < 0.8


@pytest.mark.parametrize("name", ["W" * 300, "豚" * 120, "\u200b", "a\x00\nb", "&<i>لحم"])
def test_any_name_stays_on_its_label(printed, name):
    page = np.asarray(printed([item("discount", product=name, full_price=1e6, currency="CHF")], "roll"))
    assert page[:, -30:].min() == page[:, :30].min() == page[:20].min() == 255


def test_the_record_says_what_was_found_and_done_and_keeps_names_as_text():
    log = PracticeLog()
    round_id = start_round(log).id
    (doubted,) = log.add(round_id, [item("inspect", product="=<script>", discount_price=3.33)]).items
    log.add(round_id, [item("discard")])
    tasks.record_finding(log, round_id, doubted.id, "half-fresh")
    tasks.tick(log, round_id, doubted.id)
    first, second = csv.DictReader(export(log, round_id, "csv").decode("utf-8-sig").splitlines())
    columns = ("Product", "Advice", "Found by hand", "Decision", "Done", "New price", "Marked down")
    assert [first[name] for name in columns] == [
        *("'=<script>", "Check by hand", "half-fresh", "Discount", "Marked down", "3.33", "6.67")
    ]
    assert (second["Done"], second["Thrown away"]) == ("Not done: pull", "")
    page = export(log, round_id, "html").decode()
    assert "<script>" not in page and "$6.67 marked down and $0.00 thrown away" in page
    assert b"/Count 1" in export(log, round_id, "pdf", only_open=True)
