"""Step n takes a store from format n to n + 1, inside one transaction. Released steps never change."""

import sqlite3
from contextlib import suppress
from dataclasses import replace

import msgspec
import numpy as np

from fresh.cards import Card, Dependencies
from fresh.costs.proof import is_proven
from fresh.errors import FreshError
from fresh.predictions import HELD, OWN_SET, load_predictions, save_predictions
from fresh.runtime.weights import load_weights
from fresh.store.round_tables import ROUND_TABLES

FORMAT_1 = """
CREATE TABLE models (name TEXT PRIMARY KEY, card TEXT NOT NULL);
CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT, day TEXT NOT NULL, model TEXT NOT NULL,
    checksum TEXT NOT NULL, label TEXT NOT NULL, jpeg BLOB NOT NULL, UNIQUE (model, checksum));
CREATE TABLE checks (
    model TEXT NOT NULL, day TEXT NOT NULL, checksum TEXT NOT NULL, status TEXT NOT NULL,
    label TEXT, background REAL, answer TEXT, PRIMARY KEY (model, day, checksum))
"""
# A kept photo names its piece, and a check its model's version. A user's own network is a row of `models`.
FORMAT_2 = """
ALTER TABLE photos RENAME TO old_photos;
CREATE TABLE photos (
    id INTEGER PRIMARY KEY AUTOINCREMENT, day TEXT NOT NULL, model TEXT NOT NULL, checksum TEXT NOT NULL,
    label TEXT NOT NULL, box TEXT NOT NULL, jpeg BLOB NOT NULL, UNIQUE (model, checksum, box));
INSERT INTO sqlite_sequence SELECT 'photos', seq FROM sqlite_sequence WHERE name = 'old_photos';
INSERT INTO photos SELECT id, day, model, checksum, label, '[]', jpeg FROM old_photos;
DROP TABLE old_photos;
ALTER TABLE checks RENAME TO old_checks;
CREATE TABLE checks (
    model TEXT NOT NULL, version TEXT NOT NULL, day TEXT NOT NULL, checksum TEXT NOT NULL,
    status TEXT NOT NULL, label TEXT, background REAL, answer TEXT,
    PRIMARY KEY (model, version, day, checksum));
INSERT INTO checks SELECT model, '', day, checksum, status, label, background, answer FROM old_checks;
DROP TABLE old_checks;
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE keys (
    hash TEXT PRIMARY KEY, name TEXT NOT NULL, role TEXT NOT NULL, made TEXT NOT NULL, expires TEXT);
CREATE TABLE requests (
    key TEXT NOT NULL, id TEXT NOT NULL, fingerprint TEXT NOT NULL, made TEXT NOT NULL, answer TEXT,
    PRIMARY KEY (key, id));
CREATE INDEX requests_by_age ON requests (made);
CREATE TABLE taps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, model TEXT NOT NULL, checksum TEXT NOT NULL, label TEXT NOT NULL,
    traits BLOB NOT NULL, UNIQUE (model, checksum));
CREATE TABLE products (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, code TEXT NOT NULL, food TEXT, price REAL,
    cost_price REAL, markdowns TEXT, model TEXT, code_key TEXT UNIQUE, search_text TEXT NOT NULL,
    scale_class TEXT UNIQUE, name_embedding BLOB);
CREATE INDEX products_by_name ON products (search_text)
"""

_SMALL = {"vit_small_patch14_dinov2.lvd142m": "4610ca143709d58a633b6397a74412c2c3842454"}
_BASE = {"vit_base_patch14_dinov2.lvd142m": "4685c99dabffe5affac90bd99dbffd25801ae58d"}
# What every model of format 1 was taught on, by the family of its base.
_TAUGHT_ON = {
    "regions": Dependencies("meat", "3c79eee4", _SMALL, 1),
    "produce": Dependencies("produce", "0a55d0c4", _SMALL | _BASE, 1),
    "frozen": Dependencies("whole-photo", "", _SMALL, 1),
}
_NEWLY_SHIPPED = ("auto", "produce-freshness")  # A taught model of such a name would take over the default.
_SHIPPED_WITH_FORMAT_1 = {
    "meat-resnet18-fe": "ba9309ae6e011ac8",
    "meat-resnet18-ft": "bc2648d027875685",
    "meat-resnet50-fe": "544776ef8067ff5a",
    "meat-resnet50-ft": "5123518ecd82d7e6",
    "meat-unet-densenet": "bd83759ce4ee9b3a",
    "meat": "bb747772ef9aec10",
    "produce-cnn": "88c75c0156ffc84a",
    "produce-vgg16": "16017ec8a0e60411",
    "produce": "0d1fced7c08abd06",
}


def _to_format_1(store: sqlite3.Connection) -> None:
    _run(store, FORMAT_1)


def _to_format_2(store: sqlite3.Connection) -> None:
    _run(store, FORMAT_2)
    _run(store, ROUND_TABLES)
    for table, column in (("models", "name"), ("photos", "model"), ("checks", "model")):
        rename = f"UPDATE {table} SET {column} = {column} || ' (taught)' WHERE {column} IN (?, ?)"
        store.execute(rename, _NEWLY_SHIPPED)
    name_version = "UPDATE checks SET version = ? WHERE model = ? AND day >= ?"
    store.executemany(name_version, [(version, name, "") for name, version in _SHIPPED_WITH_FORMAT_1.items()])
    for name, text in store.execute("SELECT name, CAST(card AS BLOB) FROM models").fetchall():
        # A damaged model stays as it is, and says so when it is used.
        with suppress(msgspec.DecodeError, UnicodeError, KeyError, FreshError):
            card = msgspec.json.decode(text, type=Card)
            card = replace(card, name=name, title=name, depends_on=_TAUGHT_ON[card.base_family])
            with suppress(FreshError):
                if (
                    card.base_family == "regions"
                    and load_weights(card.weights_path, "examples")["familiar"].mean() > 0.5
                ):
                    card = replace(card, foods=["pork"])  # The only meat that its base knew.
            store.execute(
                "UPDATE models SET card = ? WHERE name = ?", [msgspec.json.encode(card).decode(), name]
            )
            # Checks from before the day of its teaching were another model's.
            store.execute(name_version, [card.version, name, card.run["date"]])
            if card.graded:
                _mark_holds(card)


def _mark_holds(card: Card) -> None:
    """Format 1 did not note which validation photos are kept off sale. Doing this twice changes nothing."""
    stored, examples = load_predictions(card, OWN_SET), load_weights(card.weights_path, "examples")
    proven = is_proven(card, examples, examples["embeddings"])
    checksums = (file.astype(np.uint8).tobytes().hex() for file in examples["files"])
    free = dict(zip(checksums, proven | (examples["familiar"] > 0), strict=True))
    # Of a test folder's photo no embedding was kept.
    held = np.array([not free.get(checksum, proven.any()) for checksum in stored.checksums])
    statuses = np.where(held & (stored.statuses == "ok"), HELD, stored.statuses)
    save_predictions(card, OWN_SET, replace(stored, statuses=statuses))


def _run(store: sqlite3.Connection, script: str) -> None:
    for statement in script.split(";"):  # `executescript` would commit first.
        store.execute(statement)


MIGRATIONS = (_to_format_1, _to_format_2)
