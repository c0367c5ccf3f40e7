"""One damaged thing gets a clear message or repairs itself, and breaks nothing else."""

import errno
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fresh.catalogue import loading
from fresh.catalogue.cards import card
from fresh.cli.main import main
from fresh.data.examples import synthetic
from fresh.errors import FreshError
from fresh.files import replacing
from fresh.finders.detector import SCENE_ENCODER
from fresh.predictions import OWN_SET, load_predictions
from fresh.runtime import inference
from fresh.runtime.backbones import backbone_file, cached_file
from fresh.runtime.inference import Encoder, fast
from fresh.store.database import FILE
from fresh.store.models import damaged_models, taught_cards
from tests.pictures import fruit_folder

KILLED_WHILE_WRITING = """
import os, pathlib, sys
from fresh.files import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write_bytes(b"half")
    os._exit(9)
"""
TINY = Encoder("small-cnn", 32, "plain")
BLANK = np.zeros((1, 32, 32, 3), np.uint8)


@pytest.fixture
def store(home):
    return shutil.copytree(Path(__file__).parent / "store/format-1", home)


@pytest.fixture
def chop(tmp_path):
    (tmp_path / "chop.jpg").write_bytes(synthetic("Fresh").data)
    return str(tmp_path / "chop.jpg")


def test_a_truncated_network_is_compiled_again_and_a_read_only_cache_still_serves(tmp_path, monkeypatch):
    def read_only(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    def load():
        inference._fast.cache_clear()
        return fast(TINY)

    monkeypatch.setenv("FRESH_CACHE", str(tmp_path))
    load()
    os.truncate(TINY.compiled_path, TINY.compiled_path.stat().st_size // 2)
    repaired = load()(BLANK)
    monkeypatch.setattr(inference, "FileLock", read_only)  # Modes do not stop root, which CI runs as.
    assert np.array_equal(load()(BLANK), repaired)
    TINY.compiled_path.unlink()
    with pytest.raises(FreshError, match="read-only file system"):
        load()


def test_a_truncated_backbone_is_not_taken_for_cached(tmp_path, monkeypatch):
    (tmp_path / "cut").write_bytes(backbone_file(SCENE_ENCODER.backbone).read_bytes()[:1_000_000])
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: str(tmp_path / "cut"))
    assert cached_file(SCENE_ENCODER.backbone) is None


def test_damaged_files_of_a_taught_model_are_named(store, chop, capsys):
    for file in (store / "models").iterdir():
        os.truncate(file, 1000)
    loading._load.cache_clear()
    assert main(["predict", chop, "--model", "fruit"]) == 1
    assert "missing or damaged" in capsys.readouterr().err
    with pytest.raises(FreshError, match="missing or damaged"):
        load_predictions(card("fruit"), OWN_SET)
    assert main(["store", "--delete-model", "fruit"]) == 0


@pytest.mark.parametrize("text", ["'{\"name\": '", "'{}'", "CAST(x'ff00' AS TEXT)"])
def test_an_unreadable_card_blocks_no_other_model(store, chop, capsys, text):
    with sqlite3.connect(store / FILE) as database:
        database.execute(f"INSERT INTO models VALUES ('broken', {text})")
    assert main(["predict", chop, "--model", "fruit"]) == main(["models"]) == main(["store"]) == 0
    assert "Model broken: damaged" in capsys.readouterr().out
    assert main(["predict", chop, "--model", "broken"]) == 1
    assert "'broken' is damaged" in capsys.readouterr().err
    assert main(["store", "--delete-model", "broken"]) == 0
    assert damaged_models() == []


def test_a_damaged_store_blocks_no_shipped_model(store, chop, capsys):
    (store / FILE).write_bytes(b"no database" * 999)
    assert main(["predict", chop, "--model", "meat"]) == 0
    assert main(["store"]) == 1
    assert "cannot be used" in capsys.readouterr().err


def test_a_full_disk_is_put_into_words_and_leaves_nothing_behind(home, tmp_path, monkeypatch, capsys):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = fruit_folder(tmp_path / "fruit")
    monkeypatch.setattr("fresh.predictions.csv.writer", full)
    assert main(["train", str(folder), "--name", "fruit"]) == 1
    assert "no space left on device. Make room" in capsys.readouterr().err
    assert (taught_cards(), list((home / "models").iterdir())) == ([], [])


def test_what_a_kill_left_is_removed_by_the_next_writer(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, tmp_path / "a.bin"]).returncode == 9
    assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "b.bin") as draft:
        draft.write_bytes(b"whole")
    assert [file.name for file in tmp_path.iterdir()] == ["b.bin"]


def test_an_old_sqlite_is_named(store, monkeypatch, capsys):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 22, 0))
    assert main(["store"]) == 1
    assert "needs SQLite 3.24" in capsys.readouterr().err
