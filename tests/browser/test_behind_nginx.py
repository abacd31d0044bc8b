"""The configuration that the docs give, with only its names, ports and paths changed."""

import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect

from tests.browser.screens import fill, press, row, shows
from tests.cast import PASSWORD
from tests.ports import free_port
from tests.server import ROOT, TABLE_HOST, Server, wait_for


@pytest.fixture
def left_out():
    """Parametrize this name to take a line out of the configuration."""
    return ""


@pytest.fixture
def public_url(tmp_path, transactional_db, left_out):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("nginx and openssl are not both on PATH")
    port = free_port()
    url = f"https://{TABLE_HOST}:{port}"
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
    subprocess.run([*certify.split(), "-subj", "/CN=test"], cwd=tmp_path, check=True)
    with Server(env={"FATIGUE_PUBLIC_URL": url}) as site:
        given = (ROOT / "docs/nginx.conf").read_text().replace(left_out, "")
        for old, new in {
            "/etc/letsencrypt/live/fatigue.example.org": tmp_path,
            "fatigue.example.org": TABLE_HOST,
            "listen 80": f"listen 127.0.0.1:{free_port()}",
            "listen 443": f"listen 127.0.0.1:{port}",
            "127.0.0.1:8000": f"127.0.0.1:{site.port}",
        }.items():
            given = given.replace(old, str(new))
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        folders = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
        around = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        (file := tmp_path / "nginx.conf").write_text(f"{around} http {{ {folders}\n{given}}}")
        with subprocess.Popen(["nginx", "-e", "stderr", "-c", file]) as nginx:
            try:
                wait_for(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
                yield url
            finally:
                nginx.terminate()


def test_a_tap_reaches_the_board_through_https_and_a_socket(public_url, device, hero, party, gm):
    options = {"base_url": public_url, "ignore_https_errors": True}
    board = device(gm, **options, laptop=True)
    with board.expect_websocket() as opened:
        board.goto(party.get_absolute_url())
    press(board, "Invite")
    expect(board.get_by_label("Invitation link")).to_have_value(
        f"{public_url}/join/{party.invitation}/"
    )
    phone = device(None, hero, **options)
    fill(phone, Name="Olle", Password=PASSWORD)
    phone.keyboard.press("Enter")
    shows(phone, 0, 0)
    assert all(cookie["secure"] for cookie in phone.context.cookies())
    news = []
    opened.value.on("framereceived", lambda frame: news.append(int(frame)))
    press(phone, "Parry")
    board.keyboard.press("Escape")
    expect(row(board, "Borghild")).to_contain_text("1 mark")
    party.refresh_from_db()
    assert (opened.value.url.startswith("wss://"), party.version in news) == (True, True)


@pytest.mark.parametrize("left_out", ["proxy_set_header X-Forwarded-Proto $scheme;"])
def test_a_proxy_that_hides_https_gets_a_page_and_no_endless_redirect(public_url, device):
    page = device(None, base_url=public_url, ignore_https_errors=True)
    expect(page.get_by_role("main")).to_contain_text("must make it send the headers X-Forwarded")
