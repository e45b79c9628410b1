import re

import pytest
from playwright.sync_api import expect

from harness.client import Client
from tests.browser.hosting import start_from_card

PROJECTOR = {"width": 1280, "height": 720}


def open_room(visit, viewport=PROJECTOR):
    host = visit("/rooms", viewport)
    host.fill("[name=title]", "Year 8 maths")
    host.click("text=Create a room")
    return host, host.inner_text(".room-code")


def test_a_lesson_with_a_host_and_three_phones(visit, audit):
    def check(page, text):
        expect(page.locator("main")).to_contain_text(text)
        audit(page)

    host, code = open_room(visit)
    phones = {name: visit() for name in ("Ana", "محمد", "W" * 24)}
    first, second, third = phones.values()
    for name, phone in phones.items():
        phone.fill("#code", f" {code.lower()}")
        phone.keyboard.press("Enter")
        phone.fill("[name=name]", name)
        if phone is third:
            check(phone, "Year 8 maths")
        phone.click("button:text('Join')")
    check(third, "You’re in")
    host.click("#lesson-plain summary")
    host.fill("#lesson-plain [name=rounds]", "2")
    check(host, "3 players")

    host.check("#lesson-plain [value=classmate]")
    start_from_card(host, "plain")
    check(third, "Round 1 of 2")
    for round in (1, 2):
        for phone in phones.values():
            expect(phone.locator(".prompt")).to_contain_text(f"Round {round} of 2: your throw")
            phone.click("[value=rock]")
        check(host, f"{2 * round} rounds, for the first")
    check(first, "You’ve finished")
    host.click("text=End and show the verdict")
    check(host, "fewer than 15 throws")
    check(second, "The experiment has ended")

    start_from_card(host, "knockout")
    check(host, "Waiting for 2")
    for phone in phones.values():
        expect(phone.locator("h1")).to_have_text(re.compile("Knockout|You have a bye"))
    winner, loser, bye = sorted(phones.values(), key=lambda phone: phone.locator("#throw").count() == 0)
    check(bye, "You have a bye")
    for score in ("0–1", "0–2"):
        winner.click("[value=paper]")
        loser.click("[value=rock]")
        expect(loser.locator("[data-score]")).to_have_text(score)
    check(loser, "You’re out")
    check(winner, "Last match ended 2–0")
    winner.click("[value=paper]")
    expect(host.locator("#waiting-for")).to_contain_text("Waiting for 1")
    host.click("text=Forfeit all…")
    audit(host)
    host.click("#forfeit-all")
    champion = next(name for name, phone in phones.items() if phone is winner)
    for screen in (host, *phones.values()):
        expect(screen.locator("[data-champion]")).to_have_attribute("data-champion", champion)
    check(host, "Champion")
    check(winner, "You won the knockout!")

    host.click("text=Manage")
    check(host, "Download every round")
    host.click("text=A second device")
    host.click("text=Show the private link")
    check(host, "Private host link")
    colleague = visit(host.input_value("#link"))
    check(colleague, "Take the controls")
    colleague.click("text=Take the controls")
    colleague.click("text=Rooms")
    check(colleague, "Your rooms")
    colleague.goto(f"/r/{code}/manage")
    colleague.click("text=Delete this room")
    colleague.click("text=Delete the room")
    expect(first.locator("h1")).to_have_text("No such room")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080)])
def test_a_bracket_of_32_is_legible_on_one_screen(site, visit, width, height):
    host, code = open_room(visit, {"width": width, "height": height})
    for _ in range(32):
        student = Client(site.port)
        student.open(f"/r/{code}")
        student.submit(f"/r/{code}/join")
    expect(host.locator("#arrivals li")).to_have_count(32)
    expect(host.locator("#lesson-knockout")).to_be_in_viewport(ratio=1)
    start_from_card(host, "knockout")
    expect(host.locator("#bracket bdi")).to_have_count(32)
    expect(host.locator("#bracket")).to_be_in_viewport(ratio=1)
    assert (
        host.locator("#bracket").evaluate("(bracket) => parseFloat(getComputedStyle(bracket).fontSize)")
        >= height / 50
    )


@pytest.mark.quick
def test_forfeit_all_spares_those_who_throw_while_the_host_is_deciding(site, visit):
    host, code = open_room(visit)
    students = [Client(site.port) for _ in range(2)]
    for student in students:
        student.open(f"/r/{code}")
        student.submit(f"/r/{code}/join")
    start_from_card(host, "knockout")
    host.click("text=Forfeit all…")
    for student in students:
        student.open()
        student.submit(f"/r/{code}/throw", gesture="rock")
    expect(host.locator("#waiting-for li button")).to_have_count(2)
    expect(host.locator("#waiting-for li button").last).to_have_attribute("value", re.compile("-2 $"))
    host.click("#forfeit-all")
    expect(host.locator("#forfeit-all")).to_be_hidden()
    expect(host.locator("#waiting-for")).to_contain_text("Waiting for 2")
