"""Homework in two halves: set in an empty room, done at home, and reopened for someone who missed it."""

from playwright.sync_api import expect

from harness.network import Fault
from tests.browser.test_lessons import join, new_room
from tests.browser.waiting import ready


def test_homework_is_set_done_and_reopened(visit, audit, network):
    host = new_room(visit, reduced_motion="reduce")
    card = host.locator("#lesson-random")
    card.locator("summary").click()
    card.locator("[name=rounds]").fill("2")
    card.locator("[name=homework]").click()
    link = host.locator("#homework #link").input_value()
    audit(host)

    ann = visit(link, java_script_enabled=False, reduced_motion="reduce")
    join(ann, "Ann")
    ann.click("#throw [value=rock]")
    expect(ann.locator("#game")).to_contain_text("That was the first half")
    ann.goto(link)
    ann.click("#throw [name=randomise]")
    expect(ann.locator("#receipt")).to_contain_text("You have played every round")

    host.click("#end summary")
    host.click("#end button")
    expect(host.locator("#answer")).to_be_visible()
    bob = visit(network.url + link[link.index("/r/") :], reduced_motion="reduce")
    join(bob, "Bob")
    host.goto(f"{link.partition('?')[0]}/manage")
    host.click("#reopen summary")
    host.click("#reopen button")
    expect(host.locator("#summary")).to_contain_text("1 of 2 finished")

    # The answer to his last chosen throw is lost, so it is sent again when only a random one would do.
    network.spoil_forms(Fault.DROP_ANSWER)
    ready(bob)
    bob.click("#throw [value=rock]")
    expect(host.locator("#waiting-for")).to_contain_text("1/2")
    network.mend()
    ready(bob)
    bob.click("#throw [name=randomise]")
    expect(bob.locator("#receipt")).to_contain_text("You have played every round")
    expect(host.locator("#summary")).to_have_attribute("data-rounds", "4")
