import csv
import io
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from fresh.catalogue.cards import card
from fresh.checking import check_each
from fresh.cli.main import main
from fresh.costs.dates import NO_DATE, PackDate
from fresh.costs.live import STRICTNESS
from fresh.data.examples import synthetic
from fresh.grades import GRADES
from fresh.reports.round_exports import export
from fresh.rounds import tasks
from fresh.rounds.money import falling_due, money_lost
from fresh.rounds.running import add_result, finish_round, round_summary, start_round
from fresh.store.checks import saved_checks
from fresh.store.products import Product, save_product
from fresh.store.round_items import Chore
from fresh.store.rounds import STORE_LOG as LOG
from fresh.store.rounds import NoSuchRoundError, PracticeLog, RoundError
from fresh.store.settings import save_settings
from tests.pictures import first_test_photo
from tests.rounds.builders import CHANCES, DAY, TODAY, crate, item, logged


def checked(*titles):
    return check_each([(title, lambda title=title: synthetic(title).data) for title in titles], "meat")


def test_photos_come_worst_first_with_their_takings_and_count_once(data):
    sources = [(grade, first_test_photo(grade).read_bytes) for grade in ("fresh", "spoiled", "fresh")]
    round_id = start_round(LOG).id
    added = [add_result(LOG, round_id, each) for each in check_each([*sources, ("b\udcffd", bytes)], "meat")]
    assert [each.repeated for each in added] == [False, False, True, False]
    items = LOG.items(round_id, worst_first=True)
    assert [(each.outcome, round(each.revenue)) for each in items] == [
        ("discard", 0),
        ("error", 0),
        ("sell", 9),
    ]
    assert len(saved_checks(card("meat"))) == 2


def test_a_picture_is_stored_only_if_the_store_says_so(home):
    round_id = start_round(LOG).id
    first, second = checked("Fresh", "Spoiled")
    add_result(LOG, round_id, first)
    assert b"JFIF" not in (home / "fresh.sqlite3").read_bytes()
    save_settings(keep_photos=True)
    add_result(LOG, round_id, second)
    assert [bool(LOG.picture(round_id, number)) for number in (1, 2)] == [False, True]
    LOG.delete_pictures(round_id)
    assert b"JFIF" not in (home / "fresh.sqlite3").read_bytes()


def test_a_practice_round_leaves_no_store(home):
    log = PracticeLog()
    round_id = start_round(log).id
    (added,) = add_result(log, round_id, *checked("Spoiled")).items
    tasks.record_finding(log, round_id, added.id, "spoiled")
    tasks.tick(log, round_id, added.id)
    assert round_summary(log, round_id)["thrown_away"] == 10
    assert not home.exists()


def test_phones_share_one_round_and_lose_nothing_of_each_other():
    def phone(number):
        round_id = start_round(LOG).id
        for each in LOG.add(round_id, crate(["discard"] * 3)).items:
            tasks.tick(LOG, round_id, each.id)
        return round_id

    with ThreadPoolExecutor(4) as pool:
        (round_id,) = set(pool.map(phone, range(8)))
    assert sorted({each.photo for each in LOG.items(round_id)}) == list(range(1, 9))
    assert round_summary(LOG, round_id)["thrown_away"] == 240
    assert start_round(LOG, shared=False).id != round_id == LOG.open_round().id


def test_a_tick_from_a_stale_screen_does_not_pull_what_was_only_marked_down():
    round_id, seen, doubted = logged(item("discount"), item("inspect"))
    tasks.record_finding(LOG, round_id, seen.id, "spoiled")
    assert tasks.tick_as_shown(LOG, [seen])[0].chore is Chore.PULL
    tasks.record_finding(LOG, round_id, doubted.id, "spoiled")
    assert tasks.record_findings(LOG, round_id, [doubted.id], "fresh", overwrite=False)[0].action == "discard"


def test_a_spot_check_neither_hides_a_pull_nor_goes_with_its_tick():
    round_id, spoiled, sound = logged(item("discard", spot_check=True), item("sell", spot_check=True))
    assert LOG.photos_to_do(round_id, [Chore.PULL]) == [spoiled.photo]
    for _ in range(2):
        assert tasks.tick(LOG, round_id, spoiled.id).chores == [Chore.SPOT_CHECK]
    assert tasks.skip_spot_check(LOG, round_id, spoiled.id).chores == []
    assert tasks.tick(LOG, round_id, sound.id).chores == []
    assert tasks.tick(LOG, round_id, sound.id, done=False) == sound


def test_a_round_that_was_left_open_does_not_take_the_next_mornings_photos():
    first = LOG.start(datetime.now().astimezone() - DAY, shared=True)
    assert LOG.open_round() is None
    assert start_round(LOG).id != first.id and LOG.round(first.id).finished


def test_a_finished_round_takes_ticks_but_no_photos():
    round_id, pulled, doubted = logged(item("discard"), item("inspect"))
    assert finish_round(LOG, round_id) == finish_round(LOG, round_id)
    assert tasks.tick(LOG, round_id, pulled.id).done
    for refused, words in (
        (lambda: LOG.add(round_id, [item()]), "finished"),
        (lambda: LOG.remove_photo(round_id, doubted.photo), "on the record"),
        (lambda: tasks.tick(LOG, round_id, doubted.id), "what you found"),
        (lambda: tasks.record_finding(LOG, round_id, doubted.id, "fine"), "one of fresh"),
    ):
        with pytest.raises(RoundError, match=words):
            refused()
    for numbers in ((round_id + 1, pulled.id), (round_id, 10**30), (-(10**30), 1)):
        with pytest.raises(NoSuchRoundError):
            tasks.tick(LOG, *numbers)


@given(
    st.sampled_from([*CHANCES]),
    st.none() | st.integers(-2, 3),
    st.sampled_from(["use-by", "best-before", None]),
    st.sampled_from(GRADES),
)
def test_a_finding_settles_a_doubt_but_lifts_no_guard(look, days_left, kind, found):
    log = PracticeLog()
    round_id, before = logged(
        item(look, None if days_left is None else TODAY + days_left * DAY, kind), log=log
    )
    after = tasks.record_finding(log, round_id, before.id, found)
    strictness, is_past = STRICTNESS.index(after.action), days_left is not None and days_left < 0
    assert strictness >= STRICTNESS.index(("sell", "discount", "discard")[GRADES.index(found)])
    assert look == "inspect" or strictness >= STRICTNESS.index(before.action)
    if is_past:
        assert after.action != "sell" and (kind == "best-before" or after.price is None)
    elif look == "inspect":
        assert after.action != "inspect"
    assert after.advised == before.action
    assert tasks.record_finding(log, round_id, before.id, None) == before


def test_a_date_that_can_be_read_two_ways_is_asked_about_and_can_be_corrected():
    either = PackDate((TODAY - 30 * DAY, TODAY + 30 * DAY), "use-by")
    round_id, doubted = logged(item("sell", dates=(either,)))
    assert (doubted.chore, doubted.asks_date, doubted.asks_grade) == (Chore.CHECK, True, False)
    assert tasks.record_finding(LOG, round_id, doubted.id, "fresh").action == "inspect"

    def told(date):
        corrected = tasks.correct_date(LOG, round_id, doubted.id, date)
        return corrected.action, corrected.price, bool(corrected.done)

    assert told(PackDate.told(TODAY + DAY, "use-by")) == ("discount", 7, False)
    tasks.tick(LOG, round_id, doubted.id)
    assert told(PackDate.told(TODAY - DAY, "use-by")) == ("discard", None, False)
    assert told(NO_DATE) == ("sell", 10, False)


def test_a_task_that_was_left_overnight_never_sells_a_pack_whose_date_has_passed():
    then = {"today": TODAY - DAY, "checked": datetime.now().astimezone() - DAY}
    round_id, reduced, doubted, lasting = logged(
        item("sell", TODAY - DAY, **then), item("inspect", TODAY - DAY, **then), item("sell", TODAY, **then)
    )
    assert [tasks.has_lapsed(each, TODAY) for each in (reduced, doubted, lasting)] == [True, True, False]
    assert PdfReader(io.BytesIO(export(LOG, round_id, "pdf"))).pages[0].extract_text().count("Use by") == 1
    assert tasks.record_finding(LOG, round_id, doubted.id, "fresh").chore is Chore.PULL
    (again,) = tasks.decide_for_today(LOG, round_id, [reduced.id])
    assert (again.advised, again.chore) == ("discount", Chore.PULL)
    assert b"judged for" in export(LOG, round_id, "html")


def test_later_prices_and_steps_rewrite_nothing(data):
    pack = data / "faults" / "use-by-passed-datamatrix.jpg"
    code = next(check_each([("", pack.read_bytes)])).worst.pack.code
    product = save_product(Product("Pork chops", code, price=8, cost_price=3))
    round_id = start_round(LOG).id
    (added,) = add_result(LOG, round_id, *check_each([("", pack.read_bytes)], today=date(2026, 2, 4))).items
    assert (added.name, added.price, added.decided_by) == ("Pork chops", 5.6, "date")
    finish_round(LOG, round_id)
    before = [export(LOG, round_id, kind) for kind in ("csv", "html")]
    save_product(Product("Chops", code, price=99, id=product.id), was=product)
    save_settings(markdowns=((1, 10),), currency="€")
    assert [export(LOG, round_id, kind) for kind in ("csv", "html")] == before
    assert tasks.record_finding(LOG, round_id, added.id, "half-fresh").price == 4


def test_money_is_summed_by_product_and_week_once_it_is_ticked_off():
    monday, now = date(2027, 1, 4), datetime.now().astimezone()
    logged(
        item("discard", today=monday, done=now, product="Chops", cost_price=4.0),
        item("discard", today=monday - DAY, done=now, product="Chops", cost_price=4.0),
        item("sell", monday + DAY, today=monday, done=now, product="Mince"),
        item("discard", today=monday, product="Mince"),
        item("discard", today=monday - 8 * DAY, done=now, product="Too long ago"),
        item("discard", today=monday, done=now, product="Chops", currency="€"),
    )
    found = money_lost(LOG, monday + DAY, weeks=2)

    def figures(groups):
        return {
            (each.title, each.currency): (each.marked_down, each.thrown_away, each.open) for each in groups
        }

    assert figures(found.by_product) == {
        ("Chops", "$"): (0, 20, 0),
        ("Mince", "$"): (3, 0, 10),
        ("Chops", "€"): (0, 10, 0),
    }
    assert figures(found.by_week) == {
        ("2027-01-04", "$"): (3, 10, 10),
        ("2027-01-04", "€"): (0, 10, 0),
        ("2026-12-28", "$"): (0, 10, 0),
    }
    assert [each.thrown_away_at_cost for each in found.by_product] == [8, None, None]


def test_a_pack_that_is_seen_each_morning_falls_due_once():
    def packs(count):
        return [item("sell", TODAY + DAY, product="Chops") for _ in range(count)]

    finish_round(
        LOG, logged(*packs(5), item("sell", TODAY + DAY, product="Mince"), item(day=TODAY + 2 * DAY))[0]
    )
    logged(*packs(3), item("discard", TODAY + DAY, product="Chops", done=datetime.now().astimezone()))
    assert [(each.name, each.items) for each in falling_due(LOG, TODAY)] == [("Chops", 3), ("Mince", 1)]


def test_a_round_that_is_killed_keeps_every_answer_and_goes_on(tmp_path, home, capsys):
    for number in range(8):
        (tmp_path / f"{number:02}.jpg").write_bytes(synthetic("Two pieces").data + bytes(number))
    command = ["round", str(tmp_path), "--model", "meat"]
    with subprocess.Popen(
        [sys.executable, "-m", "fresh", *command], stdout=subprocess.PIPE, text=True
    ) as running:
        answered = [running.stdout.readline() for _ in range(3)]
        running.send_signal(signal.SIGKILL)
        answered += running.stdout.readlines()
    kept = LOG.items(1)
    assert len(answered) <= len(kept) < 16 and len(kept) % 2 == 0
    assert all(each.file in line for each, line in zip(kept, answered, strict=False))
    assert sqlite3.connect(home / "fresh.sqlite3").execute("PRAGMA integrity_check").fetchall() == [("ok",)]

    assert main([*command, "--number", "1", "--out", str(tmp_path / "out")]) == 0
    assert f"not counted again: {len(kept) // 2}." in capsys.readouterr().err
    record, page, labels = (next((tmp_path / "out").glob(f"*.{kind}")) for kind in ("csv", "html", "pdf"))
    assert len(list(csv.DictReader(record.read_text("utf-8-sig").splitlines()))) == 16
    assert "16 items in 8 photos" in page.read_text("utf-8") and labels.read_bytes().startswith(b"%PDF")
    assert main([*command, "--number", "1"]) == 1
    assert main(["round"]) == 0
    printed = capsys.readouterr()
    assert "is finished" in printed.err and printed.out.startswith("Round 1, ")


KILLED_AT = """
import os, signal, sqlite3, sys
from fresh.store.rounds import STORE_LOG
from tests.rounds.builders import crate

connect, photos = sqlite3.connect, [crate(["sell", "discard", "inspect"]) for _ in range(200)]
for moment in range(1, 200):
    if not (child := os.fork()):
        statements = iter(range(moment, -1, -1))

        def doomed(*arguments, **options):
            store = connect(*arguments, **options)
            store.set_trace_callback(lambda _: next(statements) or os.kill(os.getpid(), signal.SIGKILL))
            return store

        sqlite3.connect = doomed
        print(STORE_LOG.add(1, photos[moment], b"picture").number, flush=True)
        os._exit(0)
    if os.waitpid(child, 0)[1] == 0:
        sys.exit(print(moment))
"""


def test_a_kill_before_any_statement_leaves_a_photo_whole_or_absent():
    round_id, earlier = logged(item("discard"))
    number, kills = map(int, subprocess.check_output([sys.executable, "-c", KILLED_AT], text=True).split())
    assert kills > 8 and number == 2
    assert LOG.items(round_id) == [earlier, *LOG.photo(round_id, 2)] and len(LOG.photo(round_id, 2)) == 3
    assert LOG.count_pictures(round_id) == 1
