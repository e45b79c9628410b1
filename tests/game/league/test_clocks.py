import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game.league.clocks import FULL, Clocks

CLASS = range(30)


def moved(clocks, now, awaited=(0,), silent=(), idle_since=0, came_at=None):
    came_at = now if came_at is None else came_at
    return clocks.move(set(awaited), set(silent), idle_since=idle_since, came_at=came_at, now=now)


def test_only_the_awaited_are_charged():
    assert moved(Clocks.start([0, 1], now=0), 2500).left == {0: 7500, 1: FULL}


def test_a_hung_program_is_out_after_ten_seconds_and_stays_out():
    clocks = Clocks.start([0, 1], now=0)
    for now in (3000, 6000, 9000, 9999):
        clocks = moved(clocks, now, silent=[0] * (now > 6000))
    assert clocks.left == {0: 1, 1: FULL}
    assert moved(clocks, 10_000).next_round(10_000, {0: 4}).next_round(11_000, {0: 5}) == Clocks(
        {1: FULL}, 11_000, out={0: 4}
    )


def test_a_round_gains_a_second_up_to_ten_and_the_time_that_it_took_to_play_is_free():
    clocks = moved(Clocks.start([0, 1], now=0), 3000).next_round(5000, {})
    assert clocks.left == {0: 8000, 1: FULL}
    assert moved(clocks, 5100).left[0] == 7900


def test_the_time_that_a_request_spends_at_the_server_is_nobodys():
    clocks = moved(Clocks.start([0, 1], now=0), now=9000, came_at=500)
    assert clocks.left[0] == 9500
    assert moved(clocks, now=12_000, came_at=8000).left[0] == 9500, "it was in line all that while"


def test_no_clock_runs_while_the_server_is_still_taking_throws_or_before_it_was_back():
    assert moved(Clocks.start([0, 1], now=0), 3000, idle_since=2900).left[0] == 9900


def test_a_gap_in_which_nobody_called_costs_nothing():
    assert moved(Clocks.start([0], now=0), 4001).left == {0: FULL}


@pytest.mark.parametrize(("awaited", "charged"), [(15, 1000), (16, 0)])
def test_no_clock_runs_until_half_have_thrown(awaited, charged):
    assert moved(Clocks.start(CLASS, now=0), 1000, awaited=range(awaited)).left[0] == FULL - charged


def test_when_most_fall_silent_the_league_waits_and_they_get_their_time_back():
    clocks, heard_at = Clocks.start(CLASS, now=0), dict.fromkeys(CLASS, 0)
    for now in range(350, 60_000, 350):
        clocks = moved(clocks, now, awaited=range(10), silent=clocks.silent(heard_at, now))
    assert clocks.left == dict.fromkeys(CLASS, FULL)


@pytest.mark.parametrize(
    ("programs", "silent", "are_most"), [(1, 1, False), (2, 2, True), (3, 2, True), (4, 2, False)]
)
def test_most_means_more_than_half_and_at_least_two(programs, silent, are_most):
    assert Clocks.start(range(programs), now=0).are_most(range(silent)) is are_most


@given(st.lists(st.tuples(st.integers(0, 200), st.booleans()), max_size=30))
def test_machines_whose_times_differ_charge_the_difference_once_at_most(moves):
    clocks, now = Clocks.start([0], now=0), 0
    for passed, on_the_fast_one in moves:
        now += passed
        clocks = moved(clocks, now + 900 * on_the_fast_one)
    assert now <= FULL - clocks.left[0] <= now + 900


@pytest.mark.parametrize(("back_at", "are_in"), [(40_000, 30), (60_000, 20)])
def test_after_most_were_silent_the_last_have_half_a_minute_more_to_come_back(back_at, are_in):
    clocks = Clocks.start(CLASS, now=0)
    for now in range(350, back_at, 350):
        missing = CLASS if now < 12_000 else range(10)
        clocks = moved(clocks, now, awaited=missing, silent=[side for side in missing if now > 6000])
    assert len(clocks.left) == are_in
