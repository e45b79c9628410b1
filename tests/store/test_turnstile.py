from concurrent.futures import ThreadPoolExecutor

import pytest

from app.store.turnstile import OverloadedError, Turnstile
from harness.servers import wait_until
from tests.player import Page

FOR_EVER = 60


def test_requests_go_in_in_the_order_that_they_came():
    turnstile, order = Turnstile(places=8, head_start=FOR_EVER, patience=FOR_EVER), []

    def pass_through(number):
        ticket = turnstile.enter()
        order.append(number)
        turnstile.leave(ticket)

    first = turnstile.enter()
    with ThreadPoolExecutor(8) as threads:
        for number in range(8):
            threads.submit(pass_through, number)
            wait_until(lambda joined=number + 1: turnstile.waiting == joined, "the line to grow")
        turnstile.leave(first)
        pass_through("latecomer")
    assert order == [*range(8), "latecomer"]


@pytest.mark.parametrize("head_start", [0, 0.01])
def test_slow_requests_are_joined_by_others_until_the_places_are_taken(head_start):
    turnstile = Turnstile(places=3, head_start=head_start, patience=0.2)
    tickets = [turnstile.enter() for _ in range(3)]
    with pytest.raises(OverloadedError):
        turnstile.enter()
    turnstile.leave(tickets[1])
    turnstile.enter()


def test_a_request_has_its_head_start_to_itself():
    turnstile = Turnstile(places=3, head_start=FOR_EVER, patience=0.01)
    ticket = turnstile.enter()
    with pytest.raises(OverloadedError):
        turnstile.enter()
    turnstile.leave(ticket)
    turnstile.enter()


def test_a_request_that_is_turned_away_gets_503_and_the_site_recovers(app, player):
    turnstile = app.extensions["turnstile"] = Turnstile(places=1, head_start=0, patience=0.01)
    ticket = turnstile.enter()
    assert Page(player.client.get("/")).status == 503
    turnstile.leave(ticket)
    assert player.throw("rock").hook("you") == "rock"
