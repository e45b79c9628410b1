"""Retakes the README's pictures from the running site: python -m artwork.screens"""

import base64
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from harness.browsers import chromium
from harness.servers import ROOT, Server

DOCS = ROOT / "docs"


def send(page: Page, path: str, **fields: str) -> None:
    token = page.locator("[name=csrf_token]").first.input_value()
    page.goto(page.request.post(path, form={"csrf_token": token, **fields}).url)


def throw(page: Page, *gestures: str) -> None:
    for gesture in gestures:
        form = page.locator("#throw")
        send(
            page,
            form.get_attribute("action") or "",
            gesture=gesture,
            turn=form.locator("[name=turn]").input_value(),
        )


def visit(browser: Browser, site: Server, width: int, height: int, locale: str = "en") -> Page:
    page = browser.new_page(
        base_url=site.url, viewport={"width": width, "height": height}, locale=locale, reduced_motion="reduce"
    )
    page.goto("/")
    return page


def phones(browser: Browser, site: Server) -> Iterator[bytes]:
    page = visit(browser, site, 360, 640)
    while not page.locator("[data-verdict=win]").count():
        send(page, "/new")
        throw(page, "rock", "paper", "scissors")
    page.wait_for_timeout(1500)  # Yes and No are faded at first, against a tap meant for a gesture
    yield page.screenshot()
    send(page, "/new", format="twenty-rounds", opponent="copycat")
    throw(page, "rock", "rock", "scissors", *["rock", "paper", "scissors"] * 2)
    yield page.screenshot()
    host = visit(browser, site, 360, 640)
    send(host, "/rooms")
    send(page, f"{host.url}/join", name="Mia")
    send(host, f"{host.url}/start", activity="experiment", lesson="predict", throws="chosen")
    page.reload()
    yield page.screenshot()
    page = visit(browser, site, 360, 640, "ar")
    send(page, "/new", rules="lizard-spock")
    throw(page, "spock")
    yield page.screenshot()


def projector(browser: Browser, site: Server) -> None:
    page = visit(browser, site, 1280, 720)
    send(page, "/rooms", pretend="yes")
    room = page.url
    page.click(".first-lesson button")
    page.wait_for_selector("#summary button[form=end]", timeout=90_000)
    send(page, f"{room}/end")
    page.screenshot(path=DOCS / "projector.png")
    send(page, f"{room}/start", activity="league")
    send(page, f"{room}/begin")
    page.wait_for_selector("[data-champion]", timeout=90_000)
    page.reload()
    page.screenshot(path=DOCS / "league.png")


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as site,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium())
        shots = [base64.b64encode(shot).decode() for shot in phones(browser, site)]
        row = browser.new_page(viewport={"width": 4 * 360 + 5 * 16, "height": 640 + 2 * 16})
        images = "".join(
            f'<img src="data:image/png;base64,{shot}" style="border-radius: 16px">' for shot in shots
        )
        row.set_content(f'<body style="display: flex; gap: 16px; margin: 16px; background: #1d1640">{images}')
        row.screenshot(path=DOCS / "phones.png")
        projector(browser, site)


if __name__ == "__main__":
    main()
