"""The host's pages on a projector, on a phone and on paper."""

import re

from playwright.sync_api import expect

from harness.client import Client
from tests.browser.hosting import start_from_chooser
from tests.browser.waiting import answered, ready

WALL = {"width": 1280, "height": 720}
CONTROLS = "a:visible, button:visible, summary:visible, input:visible, select:visible"


def room_of(site, visit, size):
    wall = visit("/rooms", WALL, reduced_motion="reduce")
    wall.click("text=Create a room")
    room = "/r/" + wall.inner_text(".room-code")
    return wall, room, [join(site, room) for _ in range(size)]


def join(site, room):
    student = Client(site.port)
    student.open(room)
    student.submit(f"{room}/join")
    return student


def test_the_lobby_fits_a_projector_and_a_refused_card_stays_open_as_students_arrive(site, visit):
    wall, room, _ = room_of(site, visit, 24)
    expect(wall.locator("#arrivals li")).to_have_count(24)
    assert wall.locator(CONTROLS).count() <= 15
    assert wall.evaluate("document.documentElement.scrollHeight") <= WALL["height"]
    expect(wall.locator("#languages")).to_be_in_viewport()

    wall.click("#lesson-predict summary")
    rounds = wall.locator("#lesson-predict [name=rounds]")
    rounds.fill("0")
    rounds.press("Enter")
    expect(wall.locator("#alert")).to_be_in_viewport(ratio=1)
    rounds.fill("3")
    join(site, room)
    expect(wall.locator("#arrivals li")).to_have_count(25)
    rounds.press("Enter")
    expect(wall.locator("#caption")).to_contain_text("3 rounds against the computer")


def test_a_paused_wall_holds_its_numbers_and_a_verdict_prints_on_one_page(site, visit):
    wall, room, (student,) = room_of(site, visit, 1)
    start_from_chooser(wall, "plain")
    ready(wall)
    wall.click("text=Pause updates")
    answered(wall)
    student.open()
    student.submit(f"{room}/throw", gesture="rock")
    ready(wall)
    wall.click("#tabs [value=outcomes]")
    expect(wall.locator("#slide-outcomes")).to_be_visible()
    expect(wall.locator("[data-chart=outcomes]")).to_have_attribute("data-counts", "0 0 0")
    ready(wall)
    wall.click("text=Paused: resume")
    expect(wall.locator("[data-chart=gestures]")).to_have_attribute("data-counts", "1 0 0")

    ready(wall)
    wall.click("text=End experiment…")
    wall.click("text=End it now")
    ready(wall)
    wall.click("#tabs [value=standings]")
    expect(wall.locator("#slide-standings")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", wall.pdf(format=paper))) == 1
    wall.emulate_media(media="print", color_scheme="dark")
    expect(wall.locator(CONTROLS)).to_have_count(0)
    expect(wall.locator(".slide:visible")).to_have_id("slide-gestures")
    expect(wall.locator("#question")).to_be_visible()
    expect(wall.locator(".finding")).to_have_css("color", "rgb(0, 0, 0)")
