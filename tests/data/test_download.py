import hashlib
import re
import time
from urllib.parse import quote

import pytest
from PIL import Image

from fresh.cli import data as data_command
from fresh.cli.main import main
from fresh.data import gallery
from fresh.data.download import DownloadError, fetch
from fresh.data.examples import example, synthetic
from fresh.data.plu import PLU_LIST, plu_names
from fresh.data.sets import Entry, entries, photos_of
from fresh.errors import FreshError
from fresh.photos.intake import read_photo
from fresh.subjects import MEAT, PRODUCE
from fresh.training.scenes import negative_photos
from tests.pictures import saved
from tests.servers import file_server, silent_server

HOME = "/TheLohia/Phteven/b31e61f43f8c608f119d379daa5b76768b50c5b3/data/raw"
CONTENT = {"train/a b.jpg": b"first", "test/c.jpg": b"second"}
PUBLISHED = {f"{HOME}/train/a%20b.jpg": b"first", f"{HOME}/valid/c.jpg": b"second"}


@pytest.fixture
def empty_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("FRESH_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("FRESH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(gallery._Outage, "until", 0.0)
    return tmp_path


@pytest.fixture
def small_set(empty_machine, monkeypatch):
    listed = {
        f: Entry("meat", f, hashlib.sha256(body).hexdigest(), "fresh", 0, 0) for f, body in CONTENT.items()
    }
    for module in (data_command, gallery):
        monkeypatch.setattr(module, "entries", lambda _: listed)
    return empty_machine / "data" / "meat"


def test_get_stops_at_a_missing_file_and_then_resumes(small_set, monkeypatch, capsys):
    files = dict(list(PUBLISHED.items())[:1])
    with file_server(files) as (url, asked):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        assert main(["data", "get", "meat"]) == 1
        assert "test/c.jpg could not be downloaded (status 404)" in capsys.readouterr().err
        files |= PUBLISHED
        asked.clear()
        assert main(["data", "get", "meat"]) == 0
    assert asked == [f"{HOME}/valid/c.jpg"]
    assert {file: (small_set / file).read_bytes() for file in CONTENT} == CONTENT
    assert "2/2" in capsys.readouterr().err


def test_a_wrong_download_is_not_kept_and_a_damaged_copy_is_replaced(small_set, monkeypatch, capsys):
    (small_set / "train").mkdir(parents=True)
    (small_set / "train/a b.jpg").write_bytes(b"fir")
    with file_server(PUBLISHED | {f"{HOME}/valid/c.jpg": b"tampered"}) as (url, _):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        assert main(["data", "get", "meat"]) == 1
    assert "wrong checksum" in capsys.readouterr().err
    assert [file.read_bytes() for file in small_set.rglob("*") if file.is_file()] == [b"first"]


def test_the_negatives_come_each_from_its_own_origin(empty_machine, monkeypatch, capfd):
    listed = photos_of("negatives")
    with pytest.raises(FreshError, match="fresh data get negatives"):
        negative_photos()
    photo = saved(Image.new("RGB", (40, 40)), "JPEG")
    with file_server({f"/{quote(entry.origin)}": photo for entry in listed}) as (url, asked):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        assert main(["data", "get", "negatives"]) == main(["data", "get", "negatives"]) == 0
    assert len(asked) == len(listed)
    assert negative_photos() == sorted(entry.path for entry in listed)
    out, errors = capfd.readouterr()
    assert "complete but without checksums" in out
    assert "Downloading" not in errors


def test_a_file_without_a_checksum_is_kept_only_if_it_is_a_whole_photo(empty_machine, monkeypatch):
    entry = photos_of("negatives")[0]
    for body in (b"<html>Sign in to use this network", synthetic("Fresh").data[:-2000]):
        with file_server({f"/{entry.origin}": body}) as (url, _):
            monkeypatch.setenv("FRESH_DATA_MIRROR", url)
            with pytest.raises(DownloadError, match="did not arrive as a photo"):
                fetch(entry, entry.path, 30)
        assert not list(entry.path.parent.iterdir())


def test_the_negatives_are_pinned_and_none_is_kept_for_measuring(data):
    measured = {file.name for file in (data / "outside").rglob("*")}
    for entry in photos_of("negatives"):
        assert re.fullmatch(r"[^/]+/[^/]+/[0-9a-f]{40}/.+", entry.origin)
        assert entry.path.exists()
        assert entry.file not in measured


def test_the_app_fetches_only_the_photo_it_shows_and_only_once(small_set, monkeypatch):
    with file_server(PUBLISHED) as (url, asked):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        assert gallery.public_photo("test/c.jpg") == gallery.public_photo("test/c.jpg") == b"second"
    assert asked == [f"{HOME}/valid/c.jpg"]


def test_with_a_stalled_network_examples_are_synthetic_and_say_so(empty_machine, monkeypatch):
    monkeypatch.setattr(gallery, "IMPATIENT_SECONDS", 0.1)
    with silent_server() as url:
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        for title in (*MEAT.examples, *PRODUCE.examples):
            assert "synthetic" in example(title).name
            assert read_photo(example(title).data).pixels.std() > 20
        assert gallery._Outage.until > time.monotonic()
        with pytest.raises(DownloadError, match="cannot be reached"):
            gallery.public_photo(photos_of("meat")[0].file)


@pytest.mark.parametrize("name", ["meat", "produce"])
def test_the_listed_checksums_are_those_of_the_photo_sets(data, name):
    for entry in entries(name).values():
        assert hashlib.sha256(entry.path.read_bytes()).hexdigest() == entry.checksum


def test_the_plu_list_is_fetched_once_and_its_absence_is_explained(data, empty_machine, monkeypatch):
    published = {f"/{PLU_LIST.published_at}": (data / "plu/codes.json").read_bytes()}
    with file_server({}) as (url, _):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        with pytest.raises(DownloadError, match="list of PLU codes"):
            plu_names.__wrapped__()
    monkeypatch.setattr(gallery._Outage, "until", 0.0)
    with file_server(published) as (url, asked):
        monkeypatch.setenv("FRESH_DATA_MIRROR", url)
        assert [plu_names.__wrapped__()["4011"] for _ in range(2)] == ["Bananas"] * 2
    assert len(asked) == 1
