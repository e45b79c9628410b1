"""Every lesson and a line-up, with a host and six phones: one of them absent, and one late."""

import pytest
from playwright.sync_api import expect

from app.web.rooms.kinds.experiment.lessons import LESSONS
from tests.browser.hosting import start_from_card
from tests.browser.waiting import ready

PROJECTOR = {"width": 1280, "height": 720}


def new_room(visit, **options):
    host = visit("/rooms", PROJECTOR, **options)
    host.click("text=Create a room")
    host.wait_for_url("**/r/*")
    return host


def join(phone, name):
    phone.fill("[name=name]", name)
    phone.click("#join button")
    expect(phone.locator("#join")).to_have_count(0)


def start(host, lesson):
    ready(host)
    card = host.locator(f"#lesson-{lesson.name}")
    card.locator("summary").click()
    card.locator("[name=rounds]").fill("1")
    card.locator("button.primary").first.click()


def test_every_lesson_runs_from_start_to_verdict(visit, audit):
    host = new_room(visit, reduced_motion="reduce")
    *present, absent, late = (visit(host.url, reduced_motion="reduce") for _ in range(6))
    for number, phone in enumerate(present):
        join(phone, f"Player {number}")
    join(absent, "Away")

    for lesson in LESSONS:
        expect(host.locator("#start")).to_be_visible()
        start(host, lesson)
        expect(host.locator("#summary")).to_contain_text("0 of 5 finished")
        join(late, f"Late {lesson.name}")
        for phone in (*present, late):
            phone.click("#throw [value=rock]")
            expect(phone.locator("#throw")).to_have_count(0)
        replace = host.get_by_label("Replace Away with the computer")
        if in_company := replace.count():
            replace.click()
            host.click(".confirm[open] .danger")
        expect(host.locator("#summary")).to_contain_text("5 of 6 finished")
        ready(host)
        if in_company:
            host.click("#summary button")
        else:
            host.click("text=End experiment…")
            host.click("text=End it now")
        if lesson.settings.get("hidden"):
            expect(present[0].locator("#finding")).to_contain_text("covered")
            host.click("#reveal-counts button")
            host.click("#reveal-verdict button")
        for screen in (host, *present, absent, late):
            expect(screen.locator(".verdict")).to_contain_text("Hypothesis")
        expect(host.locator("#screen")).to_be_in_viewport(ratio=1)
        if lesson.name in ("trios", "strangers"):
            audit(host)
            audit(present[0])
        ready(late)
        late.click("#not-you summary")
        late.click("#not-you button")


def test_replace_asks_first_and_holds_still_while_others_finish(visit, audit):
    host = new_room(visit, reduced_motion="reduce")
    first, second = (visit(host.url, reduced_motion="reduce") for _ in "12")
    join(first, "Ann")
    join(second, "Bob")
    expect(host.locator("#arrivals li")).to_have_count(2)
    host.click("#lesson-plain summary")
    host.click("#lesson-plain [value=classmate] ~ b")
    host.fill("#lesson-plain [name=rounds]", "١")
    start_from_card(host, "plain")
    join(visit(host.url), "Cat")
    late = host.locator("#waiting-for li").last
    expect(late).to_contain_text("Cat 0/1")
    box = late.bounding_box()

    host.get_by_label("Replace Bob with the computer").click()
    audit(host)
    host.click(".confirm[open] [data-cancel]")
    host.evaluate("scrollTo(0, 0)")
    for phone in (first, second):
        phone.click("#throw [value=rock]")
    expect(host.locator("#summary")).to_contain_text("2 of 3 finished")
    expect(first.locator("main")).not_to_contain_text("Computer")
    assert late.bounding_box() == box


@pytest.mark.quick
def test_three_friends_settle_who_goes_first(visit, audit):
    creator = visit("/duels")
    creator.fill("#new-group [name=name]", "Mia")
    creator.click("text=Get a group link")
    friends = [visit(creator.input_value("#link")) for _ in "12"]
    for friend, name in zip(friends, ("Bo", "Cy"), strict=True):
        join(friend, name)
    expect(creator.locator(".names li")).to_have_count(3)
    audit(creator)
    creator.click("text=Start the line-up")
    for phone, gesture in zip((creator, *friends), ("paper", "paper", "rock"), strict=True):
        phone.click(f"#throw [value={gesture}]")
    expect(friends[1].locator("[data-place]")).to_have_text("3")
    expect(creator.locator(".piles li")).to_have_count(2)
    audit(creator)
    friends[0].click("text=Leave…")
    friends[0].click("#leave .danger")
    expect(creator.locator("h1")).to_have_text("You go first!")
    audit(creator)
    creator.click("text=Line up again")
    expect(friends[1].locator("main")).to_contain_text("Playing for places 1 to 2")


def test_a_double_click_on_remove_removes_one_and_a_scrolled_projector_follows_the_phone(visit):
    host = new_room(visit)
    for name in ("Ann", "Bob", "Cat"):
        join(visit(host.url), name)
    remote = visit("about:blank")
    remote.context.add_cookies(host.context.cookies())
    remote.goto(f"{host.url}/manage")
    remote.get_by_label("Options for Bob").click()
    remote.get_by_label("Remove Bob").dblclick()
    expect(remote.get_by_label("Options for Player 2")).to_be_visible()
    expect(remote.locator("#players h2")).to_have_text("2 players")

    host.set_viewport_size({"width": 1280, "height": 400})
    host.locator("#lesson-plain").scroll_into_view_if_needed()
    remote.goto(host.url)
    start_from_card(remote, "plain")
    expect(host.locator("#summary")).to_be_in_viewport(ratio=1)


def test_a_full_lobby_leaves_the_start_buttons_on_the_projector(visit):
    host = new_room(visit)
    expect(host.locator("#arrivals")).to_be_visible()
    fill = "(list) => list.append(...Array.from({length: 300}, () => document.createElement('li')))"
    host.locator("#arrivals .names").evaluate(fill)
    host.locator("#arrivals li").evaluate_all("(rows) => rows.forEach((row) => row.append('Happy Puffin'))")
    expect(host.locator("#lesson-knockout")).to_be_in_viewport(ratio=1)
