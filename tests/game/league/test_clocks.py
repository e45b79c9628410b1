from hypothesis import given
from hypothesis import strategies as st

from app.game.league.clocks import Clocks


def test_only_the_awaited_are_charged():
    assert Clocks.start([0, 1], now=0).stop(0).move(2500).left == {0: 10_000, 1: 7500}


def test_a_long_gap_costs_four_seconds_at_most():
    assert Clocks.start([0], now=0).move(3_600_000).left == {0: 6000}


def test_a_round_gains_a_second_up_to_ten():
    clocks = Clocks.start([0, 1], now=0).move(300).stop(0).move(3000).stop(1).next_round(5000)
    assert (clocks.left, clocks.awaited) == ({0: 10_000, 1: 8000}, {0, 1})
    assert clocks.move(5100).left == {0: 9900, 1: 7900}, "the time that the round took to play is free"


def test_a_program_is_out_at_zero_and_stays_out():
    clocks = Clocks.start([0, 1], now=0).stop(0).move(4000).move(8000).move(9999)
    assert (clocks.awaited, clocks.shortest) == ({1}, 1)
    clocks = clocks.move(10_000)
    assert (clocks.awaited, clocks.has_thrown(1)) == (set(), False)
    assert clocks.next_round(10_000).left == {0: 10_000}


@given(st.lists(st.tuples(st.integers(0, 200), st.booleans()), max_size=30))
def test_machines_whose_times_differ_charge_the_difference_once_at_most(moves):
    clocks, now = Clocks.start([0], now=0), 0
    for passed, on_the_fast_one in moves:
        now += passed
        clocks = clocks.move(now + 900 * on_the_fast_one)
    assert now <= 10_000 - clocks.left[0] <= now + 900
