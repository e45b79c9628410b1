import hashlib
import json
import sqlite3
from contextlib import closing

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

from harness.browsers import chromium
from harness.network import Network
from harness.servers import Server

PHONE = {"width": 360, "height": 640}
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser():
    program = chromium()
    if program is None:
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        # A name that is not localhost makes plain HTTP as insecure a context as it is in a classroom.
        yield playwright.chromium.launch(
            executable_path=program, args=["--host-resolver-rules=MAP *.test 127.0.0.1"]
        )


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), WEB_CONCURRENCY="1") as server:
        yield server


@pytest.fixture
def site(shared_server):
    """Each test comes as new people. The one before may have left the server killed."""
    return shared_server.start()


@pytest.fixture
def network(site):
    """Pages opened at `network.url` reach the site through it."""
    with Network(site.port) as proxy:
        yield proxy


@pytest.fixture
def visit(browser, site):
    """Open a page as a new person. A script error or a policy violation on it fails the test."""
    contexts, problems = [], []

    def open_page(url="/", viewport=PHONE, **options):
        contexts.append(browser.new_context(base_url=site.url, viewport=viewport, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


SOLO_AND_LADDER = """
    SELECT session, state FROM browsers JOIN players ON players.id = browsers.player
    LEFT JOIN tries ON tries.player = players.id AND slot = 'ladder' WHERE browsers.id = ?
"""


@pytest.fixture
def throw_to(site):
    """Play a solo round with a chosen outcome, by looking at the sealed throw in the database."""

    def throw(page, outcome):
        cookie = hashlib.sha256(page.context.cookies()[0]["value"].encode()).hexdigest()
        with closing(sqlite3.connect(site.folder / "rps.sqlite3")) as database:
            found = database.execute(SOLO_AND_LADDER, [cookie]).fetchone()
        solo, on_ladder = json.loads(found[0])["data"]["solo"], found[1]
        game = json.loads(on_ladder)["data"] if solo["on_ladder"] else solo
        turn = page.locator("[name=turn]").first
        next_turn = int(turn.input_value()) + 1
        gestures = ["rock", "paper", "scissors"]
        place = gestures.index(game["sealed"]["gesture"]) + ["tie", "win", "loss"].index(outcome)
        page.click(f"button[value={gestures[place % 3]}]")
        expect(turn).to_have_value(str(next_turn))

    return throw


@pytest.fixture
def audit():
    """Run axe-core on the page as it stands, in both themes, and check that it reflows at 320 px."""

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme, reduced_motion="reduce")
            page.wait_for_function("() => !document.getAnimations().length")
            found = page.evaluate("axe.run({preload: false, rules: {'target-size': {enabled: true}}})")[
                "violations"
            ]
            assert [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]] == [], theme
        size = page.viewport_size
        page.set_viewport_size({"width": 320, "height": 568})
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
        page.set_viewport_size(size)

    return check
