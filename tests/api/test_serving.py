"""The two commands as real servers, and the examples of docs/api.md against one."""

import os
import re
import subprocess
import sys
from pathlib import Path

import requests

from fresh.access import make_key
from fresh.api.app import make_api
from fresh.api.certificate import certificate_for
from fresh.catalogue.cards import card
from fresh.data.examples import synthetic
from fresh.paths import app_root
from fresh.store.checks import saved_checks
from tests.browser.driver import free_port, listening

MANUAL = (app_root() / "docs" / "api.md").read_text("utf-8")


def test_the_examples_of_the_manual_run(tmp_path):
    port, programs = free_port(), f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    blocks = re.findall(r"```(sh|python)\n(.*?)```", MANUAL.replace(":8501", f":{port}"), re.DOTALL)
    script = "".join(code if kind == "sh" else f"python - <<'END'\n{code}END\n" for kind, code in blocks)
    (tmp_path / "orange.jpg").write_bytes(synthetic("Mouldy orange").data)
    with listening([sys.executable, "-m", "fresh", "serve", "--port", port], port, app_root()):
        printed = subprocess.check_output(
            ["bash", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": programs}, text=True
        )
    assert printed.startswith('{"file":"orange.jpg"') and "orange discard\n" in printed
    assert '"detail"' not in printed
    assert [each.answer for each in saved_checks(card("produce-freshness"))] == ["spoiled"]
    assert "orange.jpg" in (tmp_path / "record.csv").read_text("utf-8")
    assert [len(code.splitlines()) <= 10 for kind, code in blocks if kind == "python"] == [True]


def test_the_manual_lists_every_route():
    paths = make_api().openapi()["paths"]
    routes = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert set(re.findall(r"`([A-Z]+ /\S+)`", MANUAL)) == routes


def test_the_app_serves_the_api_and_the_kiosk_over_https():
    port, key = free_port(), make_key("Scale 1")
    command = [sys.executable, "-m", "fresh", "app", "--https", "--no-browser", "--port", port]
    with listening(command, port, app_root()), requests.Session() as session:
        session.verify, session.trust_env = str(certificate_for([])[1]), False
        url = f"https://localhost:{port}"
        assert session.post(f"{url}/api/v1/checks", files={"photo": b"a"}).status_code == 401
        assert session.get(f"{url}/api/v1/models", headers={"Authorization": f"Bearer {key}"}).ok
        assert "kiosk.js" in session.get(f"{url}/kiosk").text
        assert "Streamlit" in session.get(f"{url}/scale").text


def test_a_certificate_is_private_and_is_kept_until_an_address_is_new():
    def issued(*addresses):
        return [file.read_bytes() for file in certificate_for(addresses)]

    first = issued("192.168.1.5")
    assert issued("192.168.1.5") == first != issued("192.168.1.6")
    assert b"PRIVATE" not in first[1]
    assert not certificate_for([])[0].stat().st_mode & 0o077
