"""The tables of rounds. The store has them, and so has each practice round's database in memory."""

# `item` is the whole item, as JSON. The columns before it repeat what is searched or summed, and the indexes
# hold all that those queries read, so that no page walks through a year of items.
ROUND_TABLES = """
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT, shared INTEGER NOT NULL, started TEXT NOT NULL, finished TEXT,
    last_photo TEXT, numbered INTEGER NOT NULL DEFAULT 0, changes INTEGER NOT NULL DEFAULT 0);
CREATE TABLE round_items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, round INTEGER NOT NULL REFERENCES rounds, photo INTEGER NOT NULL,
    place INTEGER NOT NULL, checksum TEXT NOT NULL, today TEXT NOT NULL, name TEXT NOT NULL, date TEXT,
    outcome TEXT NOT NULL, urgency REAL NOT NULL, task TEXT, done INTEGER NOT NULL, currency TEXT NOT NULL,
    revenue REAL NOT NULL, loss REAL, cost_price REAL, model TEXT NOT NULL, version TEXT NOT NULL, look TEXT,
    check_chance REAL NOT NULL, asked INTEGER NOT NULL, label TEXT, found TEXT, standing TEXT NOT NULL,
    chances BLOB, item BLOB NOT NULL, UNIQUE (round, checksum, place));
CREATE TABLE round_pictures (
    round INTEGER NOT NULL REFERENCES rounds, photo INTEGER NOT NULL, jpeg BLOB NOT NULL,
    PRIMARY KEY (round, photo));
CREATE INDEX items_by_photo ON round_items (round, photo, place, urgency, task, done);
CREATE INDEX items_by_outcome ON round_items (round, outcome, task, currency, done, place, revenue, loss);
CREATE INDEX items_by_date ON round_items (date) WHERE date IS NOT NULL;
CREATE INDEX items_lost ON round_items (today, name, currency, outcome, done, loss, cost_price)
    WHERE loss IS NOT NULL;
CREATE INDEX items_graded ON round_items (model, version, look, check_chance) WHERE check_chance > 0;
CREATE INDEX items_found ON round_items (
    model, version, asked, round, photo, look, check_chance, label, found, standing, chances)
    WHERE found IS NOT NULL
"""
