import pytest

from fresh.access import Role, api_key, sign_in_by_token, single_use_token
from fresh.cli.main import main


def test_a_key_is_printed_once_stored_hashed_listed_and_revoked(capsys, home):
    assert main(["keys", "add", " Scale  1 "]) == 0
    secret = capsys.readouterr().out.split()[-1]
    assert (api_key(secret).name, api_key(secret).role) == ("Scale 1", Role.DEVICE)
    assert secret.removeprefix("fresh_").encode() not in (home / "fresh.sqlite3").read_bytes()

    assert main(["keys", "add", "office", "--staff"]) == 0
    assert api_key(capsys.readouterr().out.split()[-1]).role == Role.STAFF
    assert api_key(sign_in_by_token(single_use_token())) is None
    assert main(["keys"]) == 0
    listed = capsys.readouterr().out
    assert [line.split(maxsplit=2)[1:] for line in listed.splitlines()] == [
        ["device", "Scale 1"],
        ["staff", "office"],
    ]

    assert main(["keys", "revoke", "scale-1"]) == 0
    assert api_key(secret) is None
    assert main(["keys", "revoke", "scale-1"]) == 1


@pytest.mark.parametrize("name", ["", " ", "...", "a\0b", "x" * 61, "TILL"])
def test_a_name_must_tell_the_key_from_the_others(capsys, name):
    assert main(["keys", "add", "till"]) == 0
    assert main(["keys", "add", name]) == 1
    assert "name" in capsys.readouterr().err
