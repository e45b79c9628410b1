"""What a page that waits for others asks of its browser: the screen, and a share of its connections."""

import time

from playwright.sync_api import expect

from harness.network import Fault
from harness.servers import wait_until
from tests.browser.waiting import answered, ready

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


def duel_through(visit, network):
    """Two friends, of whom the first reaches the site through the network."""
    first = visit(f"{network.url}/duels")
    first.click("text=Get a duel link")
    second = visit(f"/d/{first.input_value('#link').rpartition('/')[2]}")
    second.click("button:text('Join')")
    expect(first.locator("#link")).to_have_count(0)
    return first, second


def test_a_partners_throw_brings_the_result_with_no_further_request(visit, network):
    first, second = duel_through(visit, network)
    first.click("[value=rock]")
    expect(first.locator(".status")).to_contain_text("Waiting for")
    network.requests.clear()
    second.click("[value=scissors]")
    expect(first.locator("[data-outcome]")).to_have_attribute("data-outcome", "win")
    assert [asked.path for asked in network.requests if not asked.path.startswith("/live/")] == []


def test_a_page_that_is_older_than_the_players_own_move_is_never_shown(visit, network):
    host = visit(f"{network.url}/rooms")
    host.click("text=Create a room")
    expect(host.locator("main.projector")).to_be_visible()
    room = host.url.removeprefix(network.url)
    network.plan = lambda asked: Fault.HANG if "/live/" in asked.path and not network.spoiled else None
    host.goto(f"{host.url}/manage")
    wait_until(lambda: network.spoiled, "its poll")
    visit(room).click("button:text('Join')")
    with host.expect_response(lambda answer: answer.url.endswith(network.spoiled[0].path)) as late:
        time.sleep(3)  # for the pace of Manage: the poll's answer now has the room unlocked
        host.click("button:text('Lock')")
        answered(host)
        host.evaluate("window.shown = []")
        host.evaluate("document.addEventListener('page-shown', () => shown.push(document.body.innerText))")
        network.mend()
    assert 'name="locked" value="yes"' in late.value.text()
    host.wait_for_timeout(300)
    expect(host.locator("button:text('Unlock')")).to_be_visible()
    assert not any("open to new players" in text for text in host.evaluate("shown"))
