"""What a page that waits for others asks of its browser: the screen, and a share of its connections."""

import time

from playwright.sync_api import expect

from harness.servers import wait_until
from tests.browser.waiting import ready

COUNT_LOCKS = """
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""
SET_HIDDEN = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""
AN_HOUR_MS = 60 * 60 * 1000


def holds(page, count):
    wait_until(lambda: page.evaluate("locks") == count, f"{count} wake locks")


def counting_locks(page, path, button, arrived):
    page.add_init_script(COUNT_LOCKS)
    page.clock.install()
    page.goto(path)
    holds(page, 0)
    page.click(f"text={button}")
    expect(page.locator(arrived)).to_be_visible()
    holds(page, 1)
    return page


def test_a_waiting_phone_stays_awake_while_it_is_in_view_and_not_for_ever(visit):
    page = counting_locks(visit(), "/duels", "Get a duel link", "#link")
    for hidden in (True, False):
        page.evaluate(SET_HIDDEN, hidden)
        holds(page, int(not hidden))
    page.clock.fast_forward(AN_HOUR_MS)
    holds(page, 0)


def test_the_projector_stays_awake(visit):
    page = counting_locks(visit(), "/rooms", "Create a room", "main.projector")
    page.clock.fast_forward(AN_HOUR_MS)
    assert page.evaluate("locks") == 1


def test_with_seven_live_pages_in_view_a_throw_is_prompt_and_the_last_still_hears_news(visit, network):
    player = visit(network.url)
    for _page in range(7):
        last = player.context.new_page()
        last.goto(f"{network.url}/duels")
        last.click("text=Get a duel link")
        link = last.input_value("#link")
        poll = last.get_attribute("main", "data-live")
        wait_until(lambda poll=poll: any(poll in asked.path for asked in network.requests), "its poll")
    assert (
        len({asked.path for asked in network.requests if "wait=" in asked.path and "/d/" in asked.path}) == 4
    )
    ready(player)
    began = time.monotonic()
    player.click("[value=rock]")
    expect(player.locator("[data-you]")).to_have_attribute("data-you", "rock")
    assert time.monotonic() - began < 5
    visit(link).click("button:text('Join')")
    expect(last.locator("#link")).to_have_count(0)
