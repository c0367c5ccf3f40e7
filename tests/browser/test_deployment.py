"""The app as others install and serve it."""

import os
import shutil
import site
import subprocess
import sys
import venv
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect

from fresh.data.examples import example, synthetic
from fresh.paths import app_root
from fresh.photos.intake import read_photo
from fresh.store.photos import keep_photo
from fresh.ui.navigation import MENU
from tests.browser.driver import TOKEN, free_port, listening, open_page, serve, upload
from tests.servers import file_server

CERTIFICATE = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
TEMPORARY = " ".join(
    f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
)


@contextmanager
def behind_nginx(folder, **environment):
    """The documented configuration, on loopback ports."""
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl on PATH")
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    port, text = free_port(), (app_root() / "docs/nginx.conf").read_text("utf-8")
    with ExitStack() as stack:
        text = text.replace("listen 443", f"listen 127.0.0.1:{port}").replace("/etc/ssl/fresh", str(folder))
        for usual in (":8501;", ":8502;"):
            url = stack.enter_context(
                serve(signed_in=False, STREAMLIT_SERVER_COOKIE_SECRET="shared", **environment)
            )
            text = text.replace(usual, f":{url.rpartition(':')[2]};")
        alone = "daemon off; master_process off; pid nginx.pid; events {}"
        extras = f"access_log off; add_header Replica $upstream_addr always; {TEMPORARY}"
        (folder / "nginx.conf").write_text(f"{alone} http {{ {extras}\n{text} }}")
        stack.enter_context(
            listening(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port, folder)
        )
        yield f"https://localhost:{port}"


def test_behind_nginx_a_shop_uses_both_replicas_and_a_sign_in_holds_on_each(chromium, tmp_path, data):
    keep_photo(read_photo(synthetic("Apples").data), "produce", "Secret-Quince")
    (tmp_path / "chop.jpg").write_bytes(example("Spoiled").data)
    with (
        behind_nginx(tmp_path, FRESH_PASSWORD="sésame") as url,
        chromium.new_context(ignore_https_errors=True) as context,
    ):

        def replica():
            return context.request.get(url, headers={"Accept": "text/html"}).headers["replica"]

        context.clear_cookies()
        page = context.new_page()
        open_page(page, f"{url}/check")  # The very first request, with no cookie.
        upload(page, tmp_path / "chop.jpg")
        expect(page.get_by_text("Why spoiled")).to_be_visible()
        expect(page.get_by_text("Confirm or correct")).to_have_count(0)
        (first,) = {replica() for _ in range(20)}

        open_page(page, f"{url}/teach")
        expect(page.get_by_role("tab")).to_have_count(0)
        box = page.get_by_label("Password")
        box.fill("guess")
        box.press("Enter")
        expect(page.get_by_text("That is not the password")).to_be_visible()
        box.fill("sésame")
        box.press("Enter")
        expect(page.get_by_role("tab", name="Kept photos")).to_be_visible()
        assert [each["secure"] for each in context.cookies() if "sign_in" in each["name"]] == [True]

        def new_visitors_replica():
            context.clear_cookies(name="fresh_visit")
            replica()
            return replica()

        assert any(new_visitors_replica() != first for _ in range(50))
        page.reload()
        page.get_by_role("tab", name="Kept photos").click()
        expect(page.get_by_text("Secret-Quince")).to_be_visible()


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_install_outside_the_checkout_serves_every_page_with_no_network(page, tmp_path, source):
    """The new environment borrows this one's dependencies, which are gigabytes."""
    pip = [sys.executable, "-m", "pip", "--quiet"]
    alone = ["--no-deps", "--no-build-isolation", "--no-index"]
    package = f"git+{app_root().as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", *alone, "-w", tmp_path, app_root()], check=True)
        (package,) = tmp_path.glob("*.whl")
    venv.create(tmp_path / "env")
    (packages,) = tmp_path.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    subprocess.run([*pip, "--python", tmp_path / "env", "install", *alone, package], check=True)

    fresh, port = tmp_path / "env/bin/fresh", free_port()
    photo = packages / "fresh/assets/samples/spoiled.jpg"
    clean = os.environ | {"PYTHONPATH": ""}
    assert (
        "spoiled"
        in subprocess.check_output(
            [fresh, "predict", photo.with_name("mouldy-orange.jpg")], cwd=tmp_path, env=clean, text=True
        ).split()
    )
    subprocess.run([fresh, "predict", photo, "--model", "produce"], cwd=tmp_path, env=clean, check=True)
    with file_server({}) as (nowhere, asked):
        offline = {"FRESH_DATA": str(tmp_path), "FRESH_DATA_MIRROR": nowhere, "HF_ENDPOINT": f"{nowhere}/hub"}
        command = [fresh, "app", "--port", port, "--no-browser"]
        with listening(command, port, tmp_path, PYTHONPATH="", FRESH_TOKEN=TOKEN, **offline):
            open_page(page, f"http://localhost:{port}/?token={TOKEN}")
            for name in [name for pages in MENU.values() for name in pages]:
                open_page(page, f"http://localhost:{port}/{name.replace('home', '')}")
                expect(page.get_by_test_id("stAlertContentError")).to_have_count(0)
            expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(252, 252, 250)")
    assert not [path for path in asked if path.startswith("/hub")]


def test_the_browser_asks_no_other_host(page, app_url):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for name in ("", "check", "costs"):
        open_page(page, f"{app_url}/{name}")
    assert asked
    assert [url for url in asked if url.startswith("http") and not url.startswith(app_url)] == []
