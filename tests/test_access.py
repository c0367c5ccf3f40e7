"""The rules of who may do what, with no web server."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import timedelta
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from fresh import access
from fresh.access import Right, Role, SignInError, launch_token, revoke, role_of, sign_in, visible_cards
from fresh.cards import built_in_cards
from fresh.cli.main import main
from fresh.paths import app_root
from fresh.store.database import FILE, StoreError


def test_each_role_has_its_rights():
    assert {role: [right for right in Right if role.may(right)] for role in Role} == {
        Role.VISITOR: [Right.CHECK],
        Role.DEVICE: [Right.CHECK, Right.USE_TAUGHT, Right.CONFIRM],
        Role.STAFF: list(Right),
        Role.DEMO: [Right.CHECK, Right.READ],
    }


def test_a_visitor_sees_no_taught_model(home):
    shutil.copytree(app_root() / "tests/store/format-1", home)
    assert visible_cards(Role.VISITOR) == built_in_cards()
    assert len(visible_cards(Role.DEVICE)) == len(built_in_cards()) + 1


def test_looking_and_wrong_guesses_write_nothing(home):
    for guess in ("", "guess", "\udcff"):
        assert role_of(guess) is Role.VISITOR
        with pytest.raises(SignInError):
            sign_in(guess)
    assert not home.exists()


def test_secrets_are_stored_hashed_and_end_one_at_a_time(home):
    secrets = [sign_in(launch_token()), sign_in(launch_token()), access.make_key("till")]
    assert not any(secret.encode() in (home / FILE).read_bytes() for secret in secrets)
    revoke(secrets[0])
    assert list(map(role_of, secrets)) == [Role.VISITOR, Role.STAFF, Role.DEVICE]


def test_a_sign_in_expires(monkeypatch):
    monkeypatch.setattr(access, "SIGN_IN_LASTS", timedelta())
    assert role_of(sign_in(launch_token())) is Role.VISITOR


def test_a_new_password_ends_sign_ins_and_the_token_but_no_key(monkeypatch):
    token = launch_token()
    earlier, key = sign_in(token), access.make_key("till")
    monkeypatch.setenv("FRESH_PASSWORD", "sésame")
    assert [role_of(each) for each in (earlier, key, sign_in("sésame"))] == ["visitor", "device", "staff"]
    for unlimited_guess in (token, "sésame"):
        with pytest.raises(SignInError):
            access.sign_in_by_token(unlimited_guess)


def test_signing_in_and_out_needs_no_usable_store(home):
    home.write_text("A file where the folder should be, which not even root can write into.")
    secret = sign_in(launch_token())
    assert role_of(secret) is Role.STAFF
    assert visible_cards(Role.STAFF) == built_in_cards()
    revoke(secret)
    assert role_of(secret) is Role.VISITOR


def test_a_saved_sign_in_ends_though_the_disk_is_full(monkeypatch):
    secret = sign_in(launch_token())
    monkeypatch.setattr("fresh.store.keys.transaction", Mock(side_effect=StoreError("full")))
    for _ in range(2):
        revoke(secret)
        assert role_of(secret) is Role.VISITOR


def test_wrong_passwords_wait_their_turn_and_a_crowd_is_sent_away(monkeypatch):
    waits, over = [], threading.Event()
    monkeypatch.setenv("FRESH_PASSWORD", "sésame")
    monkeypatch.setattr(access, "time", SimpleNamespace(sleep=lambda wait: (waits.append(wait), over.wait())))
    with ThreadPoolExecutor(access.WAITING_GUESSES + 1) as pool:
        guesses = [pool.submit(sign_in, "guess") for _ in range(access.WAITING_GUESSES + 1)]
        first, at_once = next(as_completed(guesses)).exception(), len(waits)
        over.set()
    assert isinstance(first, access.TooManyGuessesError)
    assert at_once <= 1
    assert waits == [1.0] * access.WAITING_GUESSES


def test_a_token_short_enough_to_guess_is_refused(monkeypatch, capsys):
    monkeypatch.setenv("FRESH_TOKEN", "1234")
    assert main(["app"]) == 1
    assert "at least 20" in capsys.readouterr().err


def test_the_address_and_code_for_phones_hold_no_token(monkeypatch, capsys):
    ips, make = [SimpleNamespace(ip="192.168.1.20", is_IPv4=True)], Mock()
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr("runpy.run_module", Mock())
    monkeypatch.setattr("segno.make", make)
    monkeypatch.setattr("sys.argv", [])
    assert main(["app", "--lan"]) == 0
    make.assert_called_once_with("http://192.168.1.20:8501/check")
    assert launch_token() not in capsys.readouterr().out
