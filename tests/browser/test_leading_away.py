"""Forms that lead to another page get the same care as a throw."""

import re

import pytest
from playwright.sync_api import expect

from harness.network import Fault
from harness.servers import wait_until
from tests.browser.waiting import HURRY_RETRIES

SMALL_PHONE = {"width": 360, "height": 560}
creating = pytest.mark.parametrize(
    ("button", "path"), [("Get a duel link", "/d/"), ("Get a group link", "/r/")], ids=["duel", "group"]
)


@creating
def test_one_sent_offline_waits_and_then_opens_its_page_as_a_step_in_the_history(visit, button, path):
    page = visit("/duels")
    page.context.set_offline(True)
    page.click(f"text={button}")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(page).to_have_url(re.compile(path))
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    page.go_back()
    expect(page.locator(".list li")).to_have_count(1)


@creating
def test_one_whose_answers_are_lost_counts_once(visit, network, button, path):
    page = visit(f"{network.url}/duels")
    page.evaluate(f"() => {HURRY_RETRIES}")
    network.spoil_forms(Fault.DROP_ANSWER)
    page.dblclick(f"text={button}")
    wait_until(lambda: len(network.spoiled) > 1, "a second try")
    network.mend()
    expect(page).to_have_url(re.compile(path))
    page.goto(f"{network.url}/duels")
    expect(page.locator(".list li")).to_have_count(1)


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_refusal_is_in_view_beside_its_box(visit, scripts):
    page = visit("/duels", SMALL_PHONE, java_script_enabled=scripts)
    page.fill("#new-group [name=name]", "W" * 25)
    page.click("text=Get a group link")
    expect(page.locator("#new-group #alert")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#new-group [name=name]")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#new-duel [name=name]")).to_have_value("")


def test_a_page_that_back_brings_out_of_memory_is_fetched_again(visit):
    page = visit("/duels")
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator("#new-duel")).to_be_visible()
