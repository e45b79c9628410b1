"""The documented nginx configuration, with HTTPS and a sub-path."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from app.web.qr import qr_code
from harness.proxies import find_program, nginx, shipped_with_tls
from harness.servers import Server, free_port


@pytest.fixture
def site(browser, tmp_path):
    if find_program("nginx") is None:
        pytest.skip("nginx is not installed")
    port = free_port()
    base_url = f"https://school.test:{port}/rps"
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=school.test -keyout privkey.pem -out fullchain.pem"
    subprocess.run(["openssl", *certify.split()], cwd=tmp_path, check=True, capture_output=True)
    with (
        Server(tmp_path, BASE_URL=base_url, TRUSTED_PROXIES="1") as server,
        nginx(tmp_path, port, shipped_with_tls(tmp_path, port, server.port)),
    ):
        server.url = base_url
        yield server


def test_everything_works_behind_nginx(site, visit):
    page = visit("about:blank", ignore_https_errors=True)
    responses = []
    page.on("response", lambda response: responses.append((response.url, response.status)))
    page.goto(site.url)
    page.click("[value=rock]")
    expect(page).to_have_url(f"{site.url}/result")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].nextHopProtocol") == "h2"
    (cookie,) = page.context.cookies()
    assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/rps")

    page.click("text=Play a friend")
    page.click("text=Get a duel link")
    link = page.input_value("#link")
    assert link == page.url
    assert page.get_attribute(".qr path >> nth=-1", "d") == re.findall(r' d="([^"]*)"', qr_code(link))[-1]
    friend = visit(link, ignore_https_errors=True)
    friend.click("button:text('Join')")
    page.click("[value=rock]")
    expect(page.locator(".resting")).to_be_visible()
    friend.click("[value=paper]")
    expect(page.locator("[data-score]")).to_have_text("0–1")

    page.click("text=Rooms")
    page.click("text=Create a room")
    friend.goto(f"{site.url}/join?code={page.inner_text('.room-code')}")
    assert page.inner_text("#doorway .address").startswith(f"{friend.url}?invite=")
    friend.click("button:text('Join')")
    expect(page.locator("#arrivals li")).to_have_count(1)
    assert [(url, status) for url, status in responses if status >= 400 or not url.startswith(site.url)] == []
