"""Confirmations, sharing and names, which many pages use."""

import pytest
from playwright.sync_api import expect

from harness.client import Client
from tests.browser.hosting import start_from_card


def host_with(site, visit, names, **options):
    host = visit("/rooms", **options)
    host.click("text=Create a room")
    room = "/r/" + host.inner_text(".room-code")
    for name in names:
        student = Client(site.port)
        student.open(room)
        student.submit(f"{room}/join", name=name)
    host.reload()
    return host


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_confirmation_has_cancel_and_takes_every_click(site, visit, scripts):
    host = host_with(site, visit, ["Ana", "Ben"], java_script_enabled=scripts)
    start_from_card(host, "plain")
    expect(host.locator("text=End experiment…")).to_be_visible()
    address, question = host.url, host.locator(".confirm[open]")
    manage = host.get_by_role("link", name="Manage").bounding_box()
    assert host.locator("text=End experiment…").bounding_box()["height"] >= 44

    host.click("text=End experiment…")
    host.mouse.click(manage["x"] + 5, manage["y"] + 5)
    expect(question).to_have_count(0)
    host.click("text=End experiment…")
    question.get_by_text("Cancel").click()
    expect(question).to_have_count(0)
    assert host.url == address

    host.click("text=End experiment…")
    host.click("text=End it now")
    expect(host.locator("text=End experiment…")).to_have_count(0)


def test_share_opens_the_share_sheet_where_there_is_one(visit):
    page = visit("/duels")
    page.add_init_script("delete Navigator.prototype.share")
    page.click("text=Get a duel link")
    expect(page.locator("#copy")).to_be_visible()
    expect(page.locator("#share")).to_be_hidden()

    # Chromium on a computer has no sheet to drive.
    page.add_init_script("navigator.share = async (shared) => { window.shared = shared }")
    page.reload()
    page.click("#share")
    assert page.evaluate("shared.url") == page.input_value("#link")

    page.locator("#link").evaluate("(box) => box.dataset.text = '🟩🟥'")
    page.click("#share")
    assert page.evaluate("shared.text") == f"🟩🟥\n{page.input_value('#link')}"


@pytest.mark.parametrize(
    ("agent", "sheet", "label"),
    [
        (None, "throw new DOMException('', 'NotAllowedError')", "Copied"),
        ("Mozilla/5.0 (Android 14; Mobile; rv:130.0) Gecko/130.0 Firefox/130.0", "", "Copied"),
        (None, "throw new DOMException('', 'AbortError')", "Share"),
    ],
    ids=["refused", "drops-text", "closed"],
)
def test_text_that_the_share_sheet_will_not_take_is_copied(visit, agent, sheet, label):
    page = visit("/duels", user_agent=agent)
    page.add_init_script(f"navigator.share = async () => {{ {sheet} }}")
    page.click("text=Get a duel link")
    link = page.input_value("#link")
    page.locator("#link").evaluate("(box) => box.dataset.text = '🟩🟥'")
    page.click("#share")
    expect(page.locator("#share")).to_have_text(label)
    if label == "Copied":
        page.goto("/")
        page.locator("#typed-gesture").press("Control+v")
        expect(page.locator("#typed-gesture")).to_have_value(f"🟩🟥 {link}")


def test_wide_and_tall_names_stay_in_their_boxes(site, visit):
    host = host_with(site, visit, ["Ana", "Ben"], reduced_motion="reduce")
    names = host.locator("#arrivals ul")
    wide, tall = names.locator("bdi").all()
    rename = "(box, name) => box.textContent = name"
    wide.evaluate(rename, "\ufdfd" * 24)
    assert names.evaluate("(list) => list.scrollWidth <= list.clientWidth")
    before = wide.screenshot()
    # A name stored before marks were capped may be like this.
    tall.evaluate(rename, "A" + "\u030d" * 40)
    assert wide.screenshot() == before
