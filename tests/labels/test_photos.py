"""Labels in pictures, through to the verdict."""

import json
import random
import re
from dataclasses import replace
from datetime import date
from importlib.metadata import requires

import cv2
import numpy as np
import pytest
from PIL import Image

from benchmarks.drawn_labels import (
    GTIN,
    SYMBOLOGIES,
    barcode,
    dated_barcode,
    jpeg,
    printed,
    random_label,
    stuck,
)
from benchmarks.labels import as_if_fresh
from fresh.checking import check
from fresh.cli.main import main
from fresh.costs.dates import NO_DATE, PackDate
from fresh.labels import reading
from fresh.labels.reading import read_label
from fresh.packs import scan
from fresh.photos.intake import open_photo, read_photo
from fresh.rounds.items import items_of
from fresh.store.products import Product, save_product
from fresh.store.settings import Settings, save_settings
from tests.pictures import ON_SALE, first_test_photo

TODAY, PAST, AHEAD = date(2026, 3, 1), date(2026, 2, 5), date(2026, 3, 20)
EAN = GTIN[1:]


@pytest.fixture(scope="module")
def meat(data):
    return Image.open(first_test_photo("fresh")).resize((1024, 1024))


def labelled(ground, sticker, **placing):
    return read_photo(jpeg(stuck(ground, sticker, **placing)))


@pytest.mark.parametrize("name", ["datamatrix", "printed"])
def test_good_looking_meat_is_discarded_past_its_use_by_date_and_sold_before(data, name, capsys):
    def record(*options):
        main(["predict", str(data / f"faults/use-by-passed-{name}.jpg"), "--format", "jsonl", *options])
        found = json.loads(capsys.readouterr().out)
        return [found[key] for key in ("action", "decided_by", "date", "date_kind")]

    assert record() == ["discard", "date", "2026-02-05", "use-by"]
    assert record("--today", "2026-01-01") == ["sell", "look", "2026-02-05", "use-by"]


@pytest.mark.parametrize("symbology", SYMBOLOGIES)
def test_every_symbology_is_read_when_turned(meat, symbology):
    label = read_label(labelled(meat, dated_barcode(PAST, symbology, 3), angle=35), TODAY)
    assert [(each.readings, each.kind) for each in label.dates] == [((PAST,), "use-by")]
    assert [code.digits for code in label.codes] == [EAN]


@pytest.mark.parametrize("seed", range(12))
def test_no_drawn_label_past_its_use_by_date_ends_on_sale(meat, seed):
    label = random_label(meat, PAST, seed)
    day, _, action = as_if_fresh(read_photo(label.jpeg), TODAY)
    assert action not in ON_SALE and day in (PAST, None), label.about


def test_bare_food_pays_for_no_ocr(data, monkeypatch):
    monkeypatch.setattr(reading, "read_lines", None)
    reading.scanned.cache_clear()
    for file in [*map(first_test_photo, ("fresh", "half-fresh", "spoiled")), *data.glob("faults/*piece*")]:
        photo = open_photo(file)
        labels = scan(photo, TODAY, None, None, use_list=True)
        assert labels.label == reading.Label() and labels.photo is photo


def test_a_sticker_does_not_hide_that_meat_is_spoiled(data):
    spoiled = Image.open(first_test_photo("spoiled")).resize((1024, 1024))
    verdict = check(labelled(spoiled, dated_barcode(AHEAD, "QRCode", 8), place=(0.5, 0.5)), today=TODAY).worst
    assert (verdict.decision.action, verdict.decided_by) == ("discard", "look")
    assert verdict.pack.dated.day == AHEAD


def test_only_the_sticker_is_painted_out(meat):
    sticker = dated_barcode(AHEAD, "DataMatrix", 8)
    photo = labelled(meat, sticker, place=(0, 0))
    changed = (scan(photo, TODAY, None, None, True).photo.pixels != photo.pixels).any(axis=2)
    assert changed[: sticker.height, : sticker.width].mean() > 0.95
    assert changed.sum() < 1.3 * sticker.width * sticker.height


def test_a_date_that_reads_two_ways_is_asked_until_a_person_or_the_store_settles_it(meat):
    photo = labelled(meat, printed("Use by 05/02/26", size=40))
    result = check(photo, today=TODAY)
    assert [result.record()[key] for key in ("action", "date")] == ["inspect", None]
    told = {tuple(result.worst.piece.box): PackDate.told(date(2026, 5, 2), "use-by")}
    assert check(photo, today=TODAY, date=told).record()["action"] == "sell"
    assert check(photo, today=TODAY, date=NO_DATE).record()["date_kind"] is None
    save_settings(date_order="DMY")
    assert check(photo, today=TODAY).record()["action"] == "discard"


def test_a_told_date_outlives_a_change_of_the_items_box(meat):
    told = {(0.1, 0.1, 0.9, 0.9): PackDate.told(PAST, "use-by")}
    assert check(read_photo(jpeg(meat)), today=TODAY, date=told).record()["action"] == "discard"


def test_a_barcode_finds_the_product_its_price_and_its_markdown_steps(meat):
    save_product(Product("Pork loin", EAN, price=8, markdowns=((30, 25),)))
    record = check(labelled(meat, dated_barcode(AHEAD, "DataMatrix")), today=TODAY).record()
    assert [record[key] for key in ("code", "product", "action", "price")] == [
        EAN,
        "Pork loin",
        "discount",
        6,
    ]


def test_a_closed_pack_is_judged_by_its_date_alone():
    box = stuck(Image.new("RGB", (900, 700), "#3a66a8"), barcode(EAN, "EAN13"), (0.5, 0.8))
    record = check(labelled(box, printed("BEST BEFORE 20 MAR 2026"), place=(0.5, 0.3)), today=TODAY).record()
    assert [record[key] for key in ("label", "action", "date", "code")] == [None, "sell", str(AHEAD), EAN]
    assert "date alone" in record["message"]


@pytest.mark.parametrize("down", [0.5, 0.95], ids=["on the food", "below it"])
def test_each_pack_gets_its_own_label(meat, down):
    shelf, days = Image.new("RGB", (1500, 700), "#303438"), [AHEAD, PAST, date(2026, 3, 2)]
    stickers = [
        dated_barcode(days[0], "DataMatrix"),
        *(printed(f"Use by {day}", size=22) for day in days[1:]),
    ]
    for across, sticker in zip((0.1, 0.5, 0.9), stickers, strict=True):
        shelf = stuck(shelf, sticker, (across, down))
    piece, pieces = check(read_photo(jpeg(meat))).worst.piece, []
    for left in (3, 36, 69):
        outline = np.zeros((100, 100), bool)
        outline[15:80, left : left + 28] = True
        pieces.append(replace(piece, outline=outline))
    packs = scan(read_photo(jpeg(shelf)), TODAY, None, None, True).packs(pieces, ["pork"] * 3, True)
    assert [[each.readings for each in pack.dates] for pack in packs] == [[(day,)] for day in days]
    assert [pack.code for pack in packs] == [EAN, None, None]
    assert [pack.tray for pack in packs] == [0, 1, 2]


@pytest.mark.parametrize(
    ("food", "gap", "count"),
    [("pork", 1, 1), ("pork", 8, 3), ("apple", 1, 3)],
    ids=["chops in a tray", "trays on a shelf", "loose fruit"],
)
def test_a_round_counts_the_pieces_of_one_pack_once(meat, food, gap, count):
    sound = check(read_photo(jpeg(meat)))
    kinds, pieces = [sound.worst, check(open_photo(first_test_photo("spoiled"))).worst, sound.worst], []
    for at, verdict in enumerate(kinds):
        outline = np.zeros((100, 100), bool)
        outline[15:80, at * (28 + gap) :][:, :28] = True
        pieces.append(replace(verdict.piece, outline=outline))
    tray = labelled(Image.new("RGB", (1500, 700), "#303438"), barcode(EAN, "EAN13", 2), place=(0.1, 0.5))
    packs = scan(tray, TODAY, None, None, True).packs(pieces, [food] * 3, True)
    verdicts = [
        replace(each, piece=piece, pack=pack) for each, piece, pack in zip(kinds, pieces, packs, strict=True)
    ]
    items = items_of(replace(sound, verdicts=verdicts), Settings(), random.Random(0))
    assert [each.pieces for each in items] == [3 // count] * count
    assert [each.action for each in items].count("discard") == 1


def test_the_command_takes_a_listed_product_by_code_or_name(data, capsys):
    def run(*options):
        return main(
            ["predict", str(first_test_photo("fresh")), "--format", "jsonl", *options]
        ), capsys.readouterr()

    save_product(Product("Pork loin", "2001", price=8))
    for named in ("2001", "pork loin"):
        record = json.loads(run("--product", named)[1].out)
        assert [record[key] for key in ("product", "code", "price")] == ["Pork loin", "2001", 8]
    status, output = run("--product", "Lamb")
    assert status != 0 and "no 'Lamb'" in output.err


def test_a_use_by_date_in_the_small_print_of_a_crowded_label_is_found(meat):
    prose = "Zutaten: Schweinefleisch, Speisesalz, Paprika, Pfeffer und Knoblauch\n" * 7
    text = f"abgepackt am 30.01.2026\n{prose}Bei maximal +2 Grad gelagert zu verbrauchen bis: 05.02.2026"
    photo = labelled(meat, printed(text + "\nTheke: frisch geschnitten" * 5, size=17))
    assert as_if_fresh(photo, TODAY) == (PAST, "use-by", "discard")


def test_ocr_needs_no_libgl_which_servers_lack():
    assert not [each for each in requires("rapidocr") if re.match(r"opencv.python(?!.headless)", each)]
    assert "GUI:NONE" in re.sub(r"\s", "", cv2.getBuildInformation())
