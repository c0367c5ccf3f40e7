import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fresh.data.folders import labelled
from fresh.errors import FreshError
from fresh.grades import GRADES
from fresh.photos.containers import files_in_zip
from tests.pictures import packed


def labels(*names, **options):
    return [photo.label for photo in labelled(dict.fromkeys(names, bytes), GRADES, **options).photos]


@pytest.mark.parametrize(
    "expected",
    [
        {"4011 Äpfel rot/a.jpg": "4011 Äpfel rot", "4012/b.JPG": "4012"},
        {"set/a/1.jpg": "a", "set/b/1.jpg": "b"},
        {"Fruit/Apple/Gala/1.jpg": "Gala", "Fruit/Banana/1.jpg": "Banana", "Veg/Leek/1.jpg": "Leek"},
        {"apple/bag/1.jpg": "apple", "apple/loose/1.jpg": "apple", "pear/bag/1.jpg": "pear"},
        {"apple/1.jpg": "apple", "apple/more/2.jpg": "apple", "pear/1.jpg": "pear"},
        {"apple/2026-01-02/1.jpg": "apple", "pear/batch 2/1.jpg": "pear"},
        {
            "beef/Half Fresh/1.jpg": "half-fresh",
            "pork/HALF_FRESH/1.jpg": "half-fresh",
            "pork/Spoiled/1.jpg": "spoiled",
        },
        {"train/a/1.jpg": "a", "Test/A/1.jpg": "a", "train/b/1.jpg": "b"},
        {"quince/1.jpg": "quince"},
        {"Fresh/ok/1.jpg": "ok", "Fresh/gone off/1.jpg": "gone off"},
        {"Fresh/train/ok/1.jpg": "ok", "Fresh/train/Spoiled/1.jpg": "spoiled"},
        {"Fresh/gone off/1.jpg": "gone off"},
        {"Fresh/4011/1.jpg": "4011", "Fresh/4012/1.jpg": "4012"},
        {"ours/Fresh/1.jpg": "fresh"},
        {"Fresh/batch 1/1.jpg": "fresh", "Fresh/2026-01-02/1.jpg": "fresh"},
        {"Fresh/Fresh/loin/1.jpg": "fresh", "Fresh/gone off/1.jpg": "gone off"},
        {"zip/quince/1.jpg": "quince"},
        {unicodedata.normalize("NFD", "Äpfel/1.jpg"): "Äpfel", "Äpfel/2.jpg": "Äpfel", "b/1.jpg": "b"},
    ],
)
def test_classes_come_from_the_folders_that_name_them(expected):
    assert labels(*expected) == list(expected.values())


def test_the_outermost_folders_can_be_asked_for():
    assert labels("apple/anna/1.jpg", "pear/ben/1.jpg", top_folders=True) == ["apple", "pear"]


def test_strays_and_unlabelled_photos_are_listed():
    names = ["a/1.jpg", "valid/b/1.jpg", "a/.DS_Store", "__MACOSX/a/._1.jpg", "a/notes.txt", "loose.jpg"]
    found = labelled(dict.fromkeys(names, bytes))
    assert [(photo.label, photo.held_out) for photo in found.photos] == [("a", False), ("b", True)]
    assert found.skipped == [
        "loose.jpg is in no class's folder.",
        "a/.DS_Store is hidden.",
        "__MACOSX is hidden.",
        "a/notes.txt is not a photo.",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "filename, Fresh, Half-Fresh, Spoiled\na.jpg, 1, 0, 0\nb.jpg, 0, 0, 1.0E+00\nc.jpg, 1, 0, 1",
        "\ufeffOur photos\r\n\r\nSPOILED;File Name;FRESH\r\n0;A.JPG;1,0\r\n;;\r\n1;b.jpg;0\r\n",
    ],
)
def test_a_classes_file_as_spreadsheets_save_it(text):
    found = labelled(
        {"_classes.csv": text.encode} | dict.fromkeys(["a.jpg", "b.jpg", "c.jpg"], bytes), GRADES
    )
    assert [photo.label for photo in found.photos] == ["fresh", "spoiled"]
    assert found.skipped == ["c.jpg has no single class in _classes.csv."]


def sheet_labels(text, encoding):
    files = {"_classes.csv": lambda: text.encode(encoding, "replace"), "a.jpg": bytes, "b.jpg": bytes}
    return [photo.label for photo in labelled(files, GRADES).photos]


RUSSIAN = "filename;свежее;гнилое\na.jpg;1;0\nb.jpg;0;1"


@pytest.mark.parametrize(
    ("text", "encoding", "cause"),
    [
        (RUSSIAN, "cp1251", "name of a class is not UTF-8"),
        (RUSSIAN, "cp1252", "has lost letters"),
        (RUSSIAN, "utf-16", "neither UTF-8"),
        ("filename;fresh\nмясо.jpg;1", "cp1251", "file name in row 2 is not UTF-8"),
    ],
)
def test_a_classes_file_that_cannot_be_read_as_it_was_meant_is_refused(text, encoding, cause):
    with pytest.raises(FreshError, match=rf"^_classes\.csv: .*{cause}.* CSV UTF-8"):
        sheet_labels(text, encoding)


def test_a_code_page_does_no_harm_to_spaces_or_to_cells_that_do_not_count():
    western = "Qualité\n;filename\xa0;Half\xa0Fresh;spoiled;Détail\n0;a.jpg;1\xa0;0;rosé\n1;b.jpg\xa0;0;1;"
    assert sheet_labels(western, "cp1252") == ["half-fresh", "spoiled"]
    assert sheet_labels(RUSSIAN, "utf-8") == ["свежее", "гнилое"]


def test_folders_named_in_a_code_page_are_refused_and_not_merged():
    names = [f"{name}/1.jpg".encode("cp1251").decode(errors="surrogateescape") for name in ("да", "не")]
    with pytest.raises(FreshError, match=r"folder .* is not UTF-8"):
        labels(*names)


def test_a_zip_is_read_in_place_and_its_names_reach_nowhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = labelled(files_in_zip(packed({"a\\1.jpg": b"one", "b/2.jpg": b"two", "../c/3.jpg": b"up"}), "z"))
    assert [(photo.label, photo.read()) for photo in found.photos] == [("a", b"one"), ("b", b"two")]
    assert not list(tmp_path.parent.glob("c")) + list(tmp_path.iterdir())


@given(st.lists(st.lists(st.sampled_from(["a", "B", "b", "train", "val", "1", " "]), max_size=4), max_size=8))
def test_every_photo_is_labelled_or_listed(paths):
    names = ["/".join([*path, f"{number}.jpg"]) for number, path in enumerate(paths)]
    found = labelled(dict.fromkeys(names, bytes))
    assert len(found.photos) + len(found.skipped) == len(names)
    assert all(photo.label.strip() for photo in found.photos)
