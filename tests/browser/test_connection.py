"""One intention plays one throw, however the network behaves."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from harness.client import Client
from harness.network import Fault
from harness.servers import wait_until
from tests.browser.waiting import HURRY_RETRIES, answered, ready, rounds_played


def solo(site, open_page):
    return open_page("/")


def duel(site, open_page):
    """The friend has thrown, so the next throw ends the round and a repeat could start another."""
    friend = Client(site.port)
    friend.open("/duels")
    friend.submit("/duels")
    friend.submit(f"{friend.path}/throw", gesture="scissors")
    page = open_page(friend.path)
    page.click("button:text('Join')")
    return page


def room(site, open_page):
    host = Client(site.port)
    host.open("/rooms")
    host.submit("/rooms")
    page = open_page(host.path)
    page.click("button:text('Join')")
    answered(page)
    host.submit(f"{host.path}/start", activity="experiment", opponent="random", rounds=5)
    return page


@pytest.fixture
def start(site, network, visit):
    def at_first_throw(game):
        page = game(site, lambda path: visit(network.url + path))
        expect(page.locator("#throw")).to_be_visible()
        ready(page)
        return page

    return at_first_throw


def played_rock_once(page):
    expect(page.locator("[data-you]")).to_have_attribute("data-you", "rock")
    answered(page)
    page.reload()
    expect(page.locator(".prompt")).to_contain_text("Round 2")
    expect(page.locator("#throw")).to_be_visible()


@pytest.mark.parametrize("game", [solo, duel, room])
@pytest.mark.parametrize("fault", [Fault.DROP_REQUEST, Fault.DROP_ANSWER], ids=["request", "answer"])
def test_a_dropped_throw_is_sent_again_and_counts_once(start, network, game, fault):
    page = start(game)
    network.spoil_forms(fault)
    page.click("[value=rock]")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.click("[value=paper]")
    wait_until(lambda: len(network.spoiled) > 1, "a second try")
    network.mend()
    expect(page.locator("#connection")).to_have_text("Your throw arrived.")
    played_rock_once(page)


@pytest.mark.parametrize("game", [solo, duel, room])
def test_a_hung_answer_shows_a_sign_of_waiting_and_takes_no_second_tap(start, network, game):
    page = start(game)
    network.spoil_forms(Fault.HANG)
    page.click("[value=rock]")
    expect(page.locator("#connection")).to_contain_text("Waiting")
    page.click("[value=paper]")
    expect(page.locator(".pressed")).to_have_attribute("value", "rock")
    network.mend()
    expect(page.locator("#connection")).to_be_empty()
    played_rock_once(page)


@pytest.mark.parametrize("game", [solo, duel, room])
def test_two_taps_before_a_slow_answer_send_one_form(start, network, game):
    page = start(game)
    network.spoil_forms(Fault.DELAY)
    page.locator("#throw button").evaluate_all("([rock, paper]) => { rock.click(); paper.click() }")
    played_rock_once(page)
    assert len(network.spoiled) == 1


def test_an_answer_that_never_comes_is_asked_for_again(start, network):
    page = start(duel)
    network.plan = lambda request: Fault.HANG if request.method == "POST" and not network.spoiled else None
    page.clock.install()
    ready(page)  # again, as the new clock starts from nought
    page.click("[value=rock]")
    wait_until(lambda: network.spoiled, "the first try")
    page.clock.fast_forward(5000)
    expect(page.locator("#connection")).to_have_text("Your throw arrived.")
    played_rock_once(page)


def test_a_throw_made_offline_is_sent_on_reconnecting(start):
    page = start(duel)
    page.context.set_offline(True)
    page.click("[value=rock]")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.context.set_offline(False)
    played_rock_once(page)


def test_a_locked_database_is_named_as_the_cause(site, start):
    page = start(solo)
    with closing(sqlite3.connect(site.folder / "rps.sqlite3")) as database:
        database.execute("BEGIN IMMEDIATE")
        page.click("[value=rock]")
        expect(page.locator("#connection")).to_contain_text("The database is busy")
    played_rock_once(page)


def test_a_fault_of_the_sites_own_is_told_and_leaves_the_game_playable(start):
    page = start(solo)
    failure = '<main><h1>Oh</h1><p>Something broke.</p></main><p id="announcer"></p>'
    page.route("**/throw", lambda route: route.fulfill(status=500, body=failure), times=1)
    page.click("[value=paper]")
    expect(page.locator("#connection")).to_have_text("Something broke.")
    ready(page)
    page.click("[value=rock]")
    played_rock_once(page)


def test_with_slow_answers_the_next_word_is_not_wiped(start, network):
    page = start(solo)
    network.spoil_forms(Fault.DELAY)
    page.locator("#typed-gesture").press_sequentially("rock\npa")
    expect(page.locator("[data-you]")).to_have_attribute("data-you", "rock")
    page.keyboard.type("per\n")
    expect(page.locator("[data-you]")).to_have_attribute("data-you", "paper")
    assert rounds_played(page) == 2


def test_a_duel_with_every_third_answer_dropped_counts_each_throw_once(network, visit):
    creator = visit(f"{network.url}/duels")
    creator.click("text=Get a duel link")
    friend = visit(creator.input_value("#link"))
    for page in (creator, friend):
        page.evaluate(f"() => {HURRY_RETRIES}")
    network.plan = lambda _request: None if len(network.requests) % 3 else Fault.DROP_ANSWER
    friend.click("button:text('Join')")
    for mine, theirs, score in (
        ("rock", "paper", "0–1"),
        ("paper", "rock", "1–1"),
        ("rock", "scissors", "2–1"),
    ):
        for page, gesture in ((creator, mine), (friend, theirs)):
            ready(page)
            page.click(f"[value={gesture}]")
        expect(creator.locator("[data-score]")).to_have_text(score)
        expect(friend.locator("[data-score]")).to_have_text(score[::-1])
    assert network.spoiled


def test_ones_own_throw_costs_no_page_fetch_and_no_poll_is_cut_off(start, network):
    page = start(duel)
    seen = page.get_attribute("main", "data-live")
    wait_until(lambda: network.requests[-1].path == f"{seen}?wait=20", "a held poll")
    network.requests.clear()
    with page.expect_request_finished(lambda request: seen in request.url):
        page.click("[value=rock]")
    answered(page)
    following = page.get_attribute("main", "data-live")
    wait_until(lambda: following in network.requests[-1].path, "the next poll")
    assert [request.path for request in network.requests] == [
        page.evaluate("location.pathname") + "/throw",
        f"{following}?wait=20",
    ]


def test_a_throw_made_offline_while_the_friend_leaves_is_not_said_to_have_arrived(visit):
    page = visit("/duels")
    page.click("text=Get a duel link")
    friend = visit(page.input_value("#link"))
    friend.click("button:text('Join')")
    expect(page.locator("#link")).to_have_count(0)
    ready(page)
    page.context.set_offline(True)
    page.click("[value=rock]")
    expect(page.locator("#connection")).to_contain_text("No connection")
    friend.click("text=Leave this duel")
    friend.click("button:text('Leave')")
    friend.wait_for_url("**/duels")
    page.context.set_offline(False)
    expect(page.locator("#alert")).to_have_text("The duel ended before this throw arrived.")
    expect(page.locator("#connection")).to_be_empty()


@pytest.mark.parametrize("fault", [Fault.REFUSE, Fault.REDIRECT, Fault.REDIRECT_AWAY])
def test_a_sign_in_that_has_run_out_stops_a_throw_and_offers_to_reload(browser, network, fault):
    # Not `visit`: the policy rightly reports the redirect to another host.
    with browser.new_page() as page:
        page.goto(network.url)
        ready(page)
        network.spoil_forms(fault)
        page.click("[value=paper]")
        expect(page.locator("#connection")).to_contain_text("sign in again")
        answered(page)
        network.mend()
        with page.expect_navigation():
            page.click("#connection a")
        ready(page)
        page.click("[value=rock]")
        played_rock_once(page)


def test_a_sign_in_that_has_run_out_rests_the_polls_until_the_page_is_returned_to(start, network):
    page = start(duel)
    page.clock.install()
    network.plan = lambda _request: Fault.REDIRECT
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#connection a")).to_have_text("Reload the page")
    network.mend()
    asked = len(network.requests)
    page.clock.run_for(60_000)
    assert len(network.requests) == asked
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#connection")).to_be_empty()
