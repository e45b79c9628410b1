"""The host's pages on a projector, on a phone and on paper."""

import re

from playwright.sync_api import expect

from harness.client import Client
from tests.browser.hosting import start_from_card
from tests.browser.test_lessons import join as join_in_browser
from tests.browser.test_lessons import new_room
from tests.browser.waiting import answered, ready

PROJECTOR = {"width": 1280, "height": 720}
CONTROLS = "a:visible, button:visible, summary:visible, input:visible, select:visible"


def room_of(site, visit, size):
    projector = visit("/rooms", PROJECTOR, reduced_motion="reduce")
    projector.click("text=Create a room")
    room = "/r/" + projector.inner_text(".room-code")
    return projector, room, [join(site, room) for _ in range(size)]


def join(site, room):
    student = Client(site.port)
    student.open(room)
    student.submit(f"{room}/join")
    return student


def test_the_lobby_fits_a_projector_and_a_refused_card_stays_open_as_students_arrive(site, visit):
    projector, room, _ = room_of(site, visit, 24)
    expect(projector.locator("#arrivals li")).to_have_count(24)
    assert projector.locator(CONTROLS).count() <= 15
    assert projector.evaluate("document.documentElement.scrollHeight") <= PROJECTOR["height"]
    expect(projector.locator("#languages")).to_be_in_viewport()

    projector.click("#lesson-predict summary")
    rounds = projector.locator("#lesson-predict [name=rounds]")
    rounds.fill("0")
    rounds.press("Enter")
    expect(projector.locator("#alert")).to_be_in_viewport(ratio=1)
    rounds.fill("3")
    join(site, room)
    expect(projector.locator("#arrivals li")).to_have_count(25)
    rounds.press("Enter")
    expect(projector.locator("#caption")).to_contain_text("3 rounds against the computer")


def test_a_paused_projector_holds_its_numbers_and_a_verdict_prints_on_one_page(site, visit):
    projector, room, (student,) = room_of(site, visit, 1)
    start_from_card(projector, "plain")
    ready(projector)
    projector.click("text=Pause updates")
    answered(projector)
    student.open()
    student.submit(f"{room}/throw", gesture="rock")
    ready(projector)
    projector.click("#tabs [value=outcomes]")
    expect(projector.locator("#slide-outcomes")).to_be_visible()
    expect(projector.locator("[data-chart=outcomes]")).to_have_attribute("data-counts", "0 0 0")
    ready(projector)
    projector.click("text=Paused: resume")
    expect(projector.locator("[data-chart=gestures]")).to_have_attribute("data-counts", "1 0 0")

    ready(projector)
    projector.click("text=End experiment…")
    projector.click("text=End it now")
    ready(projector)
    projector.click("#tabs [value=standings]")
    expect(projector.locator("#slide-standings")).to_be_visible()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", projector.pdf(format=paper))) == 1
    projector.emulate_media(media="print", color_scheme="dark")
    expect(projector.locator(CONTROLS)).to_have_count(0)
    expect(projector.locator(".slide:visible")).to_have_id("slide-gestures")
    expect(projector.locator("#question")).to_be_visible()
    expect(projector.locator(".finding")).to_have_css("color", "rgb(0, 0, 0)")


def test_a_card_that_is_open_stays_when_a_latecomer_joins(visit):
    host = new_room(visit, reduced_motion="reduce")
    link, card = host.url, host.locator("#lesson-predict")
    card.locator("summary").click()
    card.locator("[name=rounds]").fill("1")
    card.locator("button.primary").click()
    join_in_browser(ann := visit(link, java_script_enabled=False, reduced_motion="reduce"), "Ann")
    ann.click("#throw [value=rock]")
    host.click("#lesson-trios summary")
    join_in_browser(visit(link, java_script_enabled=False), "Late")
    expect(host.locator("#summary")).to_contain_text("1 of 2 finished")
    expect(host.locator("#lesson-trios button.primary")).to_be_visible()


def test_a_removed_nickname_leaves_a_paused_projector_at_once(visit):
    host = new_room(visit, reduced_motion="reduce")
    join_in_browser(visit(host.url, java_script_enabled=False), "Rude")
    start_from_card(host, "random")
    ready(host)
    host.click("#pause button")
    expect(host.locator("#slide-standings[data-held]")).to_contain_text("Rude")
    manage = host.context.new_page()
    manage.goto(f"{host.url}/manage")
    manage.click("[aria-label='Options for Rude']")
    manage.click("[aria-label='Remove Rude']")
    host.bring_to_front()
    expect(host.locator("#slide-standings")).not_to_contain_text("Rude")
