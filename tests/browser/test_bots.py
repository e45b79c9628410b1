"""The builder, Beat my bot and the daily rival, on a phone."""

import pytest
from playwright.sync_api import expect

from harness.network import Fault
from harness.servers import wait_until
from tests.browser.test_small_screens import SMALL, finish_try, in_long_languages, shows, throw
from tests.browser.waiting import HURRY_RETRIES, ready


def add_rule(page, number, when, then):
    page.click(f"#add-rule-{number} > summary")
    page.select_option(f"[name=when_{number}]", when)
    page.select_option(f"[name=then_{number}]", then)


def save(page, name="Crusher"):
    page.fill("#builder [name=name]", name)
    with page.expect_navigation():
        page.click("#builder .primary")


def send(page):
    page.click("#challenge button")
    page.click("form#challenge button")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_bot_is_built_changed_and_sent(visit, scripts):
    mia = visit(java_script_enabled=scripts)
    mia.click("text=Rivals")
    mia.click("text=Build a bot")
    expect(mia.locator("select:visible")).to_have_count(3)
    add_rule(mia, 2, "every-3", "scissors")
    expect(mia.locator("select:visible")).to_have_count(5)
    mia.fill("#builder [name=name]", "W" * 25)
    mia.click("#builder .primary")
    expect(mia.locator("#builder #alert")).to_be_in_viewport(ratio=0.99)
    save(mia)
    expect(mia.locator(".scores")).to_be_in_viewport(ratio=1)
    mia.select_option("[name=when_1]", label="Remove this rule")
    save(mia)
    expect(mia.locator(".scores")).to_be_in_viewport(ratio=1)
    expect(mia.locator("[name=when_1]")).to_have_value("every-3")
    expect(mia.locator("#challenge button")).to_be_in_viewport(ratio=1)
    mia.select_option("[name=otherwise]", "copy-mine")
    send(mia)

    sam = visit(mia.input_value("#link"), java_script_enabled=scripts)
    sam.click("#join button")
    finish_try(sam)
    expect(sam.locator("[data-rules]")).to_have_attribute("data-rules", "every-3:scissors copy-mine")


def test_the_daily_rival_without_scripts_ends_in_text_to_select(visit):
    page = visit("/daily", java_script_enabled=False)
    page.click("#start button")
    page.click("#throw [value=paper]")
    expect(page.locator("[data-you]")).to_have_attribute("data-you", "paper")
    finish_try(page, played=1)
    heading, squares, link = page.inner_text(".paste").split("\n")
    assert (heading[:12], len(squares), link) == ("Daily rival,", 20, page.url)


@pytest.mark.parametrize(
    ("path", "button", "then"),
    [("/bot", "#builder .primary", ".scores"), ("/daily", "#start button", "#throw")],
    ids=["bot", "daily"],
)
def test_a_form_whose_answers_are_lost_gets_through(visit, network, path, button, then):
    page = visit(network.url + path)
    page.evaluate(f"() => {HURRY_RETRIES}")
    network.spoil_forms(Fault.DROP_ANSWER)
    page.dblclick(button)
    wait_until(lambda: len(network.spoiled) > 1, "a second try")
    network.mend()
    expect(page.locator(then)).to_be_visible()
    expect(page.locator("#alert")).to_have_count(0)


@in_long_languages
def test_a_daily_try_fits_a_small_phone(visit, language):
    page = visit("/daily", SMALL, locale=language, reduced_motion="reduce")
    expect(page.locator("#start button")).to_be_in_viewport(ratio=1)
    page.click("#start button")
    shows(page, "#throw", "[data-clue]")
    throw(page)
    shows(page, "#throw", "#rounds", "[data-clue]")
    finish_try(page, played=1)
    shows(page, "[data-streak]", "#challenge button")


def test_every_state_of_a_bot_is_accessible(visit, audit):
    mia = visit("/bot")
    audit(mia)
    for number in range(2, 6):
        add_rule(mia, number, "lost", "lose-to-theirs")
    audit(mia)
    mia.fill("#builder [name=name]", "W" * 25)
    mia.click("#builder .primary")
    expect(mia.locator("#alert")).to_be_visible()
    audit(mia)
    save(mia, "W" * 24)
    audit(mia)
    mia.click("[data-practice=learner] button")
    mia.click("#secret summary")
    audit(mia)
    mia.click("text=Back to your bot")
    send(mia)
    sam = visit(mia.input_value("#link"))
    audit(mia)
    audit(sam)
    sam.click("#join button")
    expect(sam.locator("#throw")).to_be_visible()
    audit(sam)
    throw(sam)
    audit(sam)
    finish_try(sam, played=1)
    audit(sam)
    mia.goto("/ladder")
    audit(mia)


def test_every_state_of_the_daily_rival_is_accessible(visit, audit):
    page = visit("/daily")
    audit(page)
    page.click("#start button")
    page.click("#hint summary")
    audit(page)
    gestures = ("rock", "rock", "paper", "scissors")
    for gesture in gestures:
        throw(page, f"#throw [value={gesture}]")
    audit(page)
    finish_try(page, gestures, played=4)
    audit(page)
    page.goto("/ladder")
    audit(page)


def test_after_a_refusal_that_renumbers_the_rules_each_stays_as_it_was_chosen(visit):
    page = visit("/bot")
    add_rule(page, 2, "every-3", "scissors")
    add_rule(page, 3, "won", "paper")
    save(page)
    page.select_option("[name=when_1]", label="Remove this rule")
    page.select_option("[name=then_2]", "rock")
    page.fill("#builder [name=name]", "W" * 25)
    page.click("#builder .primary")
    expect(page.locator("#builder #alert")).to_be_visible()
    page.wait_for_timeout(300)  # until taps are taken again
    save(page)
    rules = [page.input_value(f"[name={part}_{number}]") for number in (1, 2) for part in ("when", "then")]
    assert rules == ["every-3", "rock", "won", "paper"]


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_after_back_no_rule_is_hidden_and_enter_only_saves(visit, scripts):
    page = visit("/bot", java_script_enabled=scripts)
    save(page)
    add_rule(page, 2, "won", "paper")
    page.click("text=Stats")
    page.wait_for_url("**/stats")
    page.go_back()
    expect(page.locator("[name=when_2]")).to_have_value("")
    page.fill("#builder [name=name]", "Tin")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Tin")
    expect(page.locator("select:visible")).to_have_count(3)


def test_an_open_daily_page_is_drawn_anew_when_its_day_is_over(visit):
    page = visit("about:blank")
    page.clock.install()
    page.goto("/daily")
    token = page.locator("#start [name=csrf_token]").input_value()
    page.request.post("/daily", form={"csrf_token": token})  # a change that no poll tells of
    page.clock.fast_forward((int(page.get_attribute("#redraw", "data-seconds")) + 1) * 1000)
    expect(page.locator("#throw")).to_be_visible()


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_friend_joins_a_board_plays_and_shows_on_it(visit, audit, scripts):
    mia = visit("/daily")
    mia.click("#start button")
    finish_try(mia)
    mia.click("#challenge button")
    mia.wait_for_url("**/c/*")
    sam = visit(mia.input_value("#link"), java_script_enabled=scripts)
    if scripts:
        audit(sam)
    sam.fill("[name=name]", "W" * 24)
    sam.click("#join button")
    expect(sam.locator("#board")).to_be_visible()
    if scripts:
        ready(sam)
    sam.click("#start button")
    finish_try(sam)
    expect(sam.locator("[data-entry]")).to_have_count(2)
    expect(mia.locator("[data-today]:not([data-today=''])")).to_have_count(2)
    if scripts:
        audit(mia)
        audit(sam)
