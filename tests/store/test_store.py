import io
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image

from fresh.catalogue.cards import card, cards
from fresh.checking import check
from fresh.data.examples import synthetic
from fresh.data.folders import labelled
from fresh.errors import FreshError
from fresh.photos.containers import files_at
from fresh.photos.intake import read_photo
from fresh.shelf import saved_check
from fresh.store.checks import SavedCheck, check_counts, save_checks, saved_checks
from fresh.store.database import FILE
from fresh.store.models import delete_model, taught_cards
from fresh.store.photos import delete_photos, keep_photo, kept_photos
from fresh.teaching.teach import teach
from tests.pictures import fruit_folder

# Ends the process as `kill -9` does, at a named step of saving.
KILLED_AT = """
import os, sys, pkgutil
from fresh.cli.main import main
module, name = sys.argv[1].split(":")
setattr(pkgutil.resolve_name(module), name, lambda *_, **__: os._exit(9))
main(sys.argv[2:])
"""
KILLED_IN_A_WRITE = """
import os
from fresh.store.database import transaction
with transaction() as store:
    store.execute("DELETE FROM photos")
    store.execute("INSERT INTO photos VALUES (99, '', '', '', '', '', zeroblob(20000000))")
    os._exit(9)
"""
WRITER = """
import sys
from fresh.catalogue.cards import card
from fresh.store.checks import SavedCheck, save_checks
for number in range(40):
    save_checks([SavedCheck("meat", card("meat").version, f"{sys.argv[1]}-{number}", "ok", "fresh")])
"""


def apples():
    return read_photo(synthetic("Apples").data)


def test_looking_and_checking_store_nothing(home):
    assert (kept_photos(), saved_checks(card("meat")), taught_cards()) == ([], [], [])
    check(apples())
    assert not home.exists()


def test_a_kept_photo_has_no_exif_and_a_deleted_one_leaves_no_trace(home):
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x010F] = "SecretMaker"
    Image.fromarray(apples().pixels).save(file, "JPEG", exif=exif)
    keep_photo(read_photo(file.getvalue(), "secret-name.jpg"), "produce", "'); DROP TABLE photos; --")
    (photo,) = kept_photos()
    jpeg = photo.read()
    assert (photo.label, dict(Image.open(io.BytesIO(jpeg)).getexif())) == ("'); DROP TABLE photos; --", {})
    assert b"ecret" not in (home / FILE).read_bytes()
    delete_photos([photo.number])
    assert jpeg[-200:-100] not in (home / FILE).read_bytes()


def test_a_kill_in_mid_write_loses_nothing(home):
    keep_photo(apples(), "produce", "Lime")
    before = kept_photos()[0].read()
    assert subprocess.run([sys.executable, "-c", KILLED_IN_A_WRITE]).returncode == 9
    assert (home / f"{FILE}-journal").exists()
    assert [photo.read() for photo in kept_photos()] == [before]


@pytest.mark.parametrize("step", ["os:fsync", "fresh.store.models:save_predictions", "msgspec.json:encode"])
def test_a_kill_while_replacing_a_model_leaves_the_old_one_whole(tmp_path, step):
    folder = fruit_folder(tmp_path)
    old = teach(labelled(files_at(folder)), "fruit").card
    command = [sys.executable, "-c", KILLED_AT, step, "train", str(folder), "--name", "fruit", "--replace"]
    assert subprocess.run(command).returncode == 9
    assert taught_cards() == [old]
    assert check(apples(), "fruit").record()["label"] == "4011 Äpfel grün"


def test_two_users_writing_at_once_both_get_in():
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(saved_checks(card("meat"))) == 80


def test_of_two_users_teaching_one_name_one_is_told(tmp_path, home):
    found = labelled(files_at(fruit_folder(tmp_path)))
    with ThreadPoolExecutor(2) as pool:
        attempts = [pool.submit(teach, found, "fruit") for _ in range(2)]
    (error,) = filter(None, (attempt.exception() for attempt in attempts))
    assert "already exists" in str(error)
    assert {file.stem for file in (home / "models").iterdir()} == {card("fruit").stored_as}


def test_saving_a_check_again_keeps_what_was_known():
    save_checks(
        [
            SavedCheck("meat", card("meat").version, "1", "ok", "fresh", answer="spoiled"),
            SavedCheck("meat", card("meat").version, "1", "ok", "fresh", 0.5),
        ]
    )
    assert [(each.background, each.answer) for each in saved_checks(card("meat"))] == [(0.5, "spoiled")]


def test_a_store_from_a_newer_release_is_left_alone(home):
    keep_photo(apples(), "produce", "Lime")
    sqlite3.connect(home / FILE).execute("PRAGMA user_version = 99").connection.close()
    before = (home / FILE).read_bytes()
    with pytest.raises(FreshError, match="newer Fresh"):
        cards()
    assert (home / FILE).read_bytes() == before


def open_to_others(folder):
    return [path.name for path in (folder, *folder.rglob("*")) if path.stat().st_mode & 0o077]


def test_a_new_store_is_private(home, tmp_path):
    teach(labelled(files_at(fruit_folder(tmp_path))), "fruit")
    assert open_to_others(home) == []


def test_a_store_that_was_left_open_is_made_private(home):
    shutil.copytree(Path(__file__).parent / "format-1", home)
    subprocess.run(["chmod", "-R", "a+rX", home], check=True)
    kept_photos()
    assert open_to_others(home) == []


def test_a_folder_that_serves_others_too_stays_open_to_them(home):
    home.mkdir(mode=0o755)
    (home / "notes.txt").touch()
    keep_photo(apples(), "produce", "Lime")
    assert sorted(open_to_others(home)) == ["home", "notes.txt"]


def test_checks_never_count_for_another_model_of_the_same_name(tmp_path):
    found = labelled(files_at(fruit_folder(tmp_path)))
    save_checks([saved_check(check(apples(), teach(found, "fruit").card.name), explained=False)])
    assert len(saved_checks(card("fruit"))) == 1
    assert saved_checks(teach(found, "fruit", overwrite=True).card) == []
    delete_model("fruit")
    assert check_counts() == {}
