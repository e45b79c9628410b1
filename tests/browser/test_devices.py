"""Moving from a laptop to a phone."""

import pytest
from playwright.sync_api import expect

from harness.network import Fault
from harness.servers import wait_until
from tests.browser.waiting import HURRY_RETRIES, ready, rounds_played


def make_link(laptop):
    laptop.click("text=Play on another device")
    laptop.click("text=Get a link")
    return laptop.input_value("#link")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_phone_becomes_the_same_player_and_signs_out_again(visit, audit, throw_to, scripts):
    laptop = visit()
    throw_to(laptop, "win")
    laptop.goto("/stats")
    phone = visit(make_link(laptop), java_script_enabled=scripts)
    if scripts:
        audit(laptop)
        audit(phone)
    phone.click("text=Yes, that’s me")
    phone.click("text=Your devices")
    assert rounds_played(phone) == 1
    phone.click("#leave button")
    expect(phone).to_have_url("/")
    assert (rounds_played(phone), rounds_played(laptop)) == (0, 1)


def test_a_link_is_not_lost_with_its_answer(visit, network, throw_to):
    laptop = visit()
    throw_to(laptop, "win")
    laptop.goto("/duels")
    phone = visit(f"{network.url}/devices/{make_link(laptop).rpartition('/')[2]}")
    phone.evaluate(f"() => {HURRY_RETRIES}")
    network.spoil_forms(Fault.DROP_ANSWER)
    phone.click("text=Yes, that’s me")
    wait_until(lambda: len(network.spoiled) > 1, "a second try")
    network.mend()
    expect(phone.locator("h1")).to_have_text("You can play here")
    assert rounds_played(phone) == 1


def test_a_code_to_keep_and_its_question_are_each_shown_with_scripts_on(visit):
    laptop, school = visit("/devices"), visit()
    laptop.click("#code button")
    expect(laptop.locator("[data-player-code]")).to_be_in_viewport()
    school.click("#throw [value=rock]")
    expect(school.locator("[data-outcome]")).to_be_visible()
    school.goto("/devices")
    school.fill("#return [name=code]", laptop.inner_text("[data-player-code]"))
    school.click("#return button")
    expect(school.locator("#own-play")).to_contain_text("1 round")
    ready(school)
    school.click("button.danger")
    school.wait_for_url("**/ladder")
    laptop.reload()
    expect(laptop.locator("#others")).to_contain_text("1 other browser")
