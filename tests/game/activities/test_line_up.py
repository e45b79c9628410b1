from dataclasses import replace
from statistics import mean

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.game.activities import LineUp
from app.game.match import Match
from app.game.rules import GESTURES, RULES
from app.web.rooms import visible_table
from tests.game.activities.room import Room, events

ROCK, PAPER, SCISSORS = GESTURES


def after(*gestures):
    room = Room(LineUp(), len(gestures))
    room.play_round(dict(enumerate(gestures, 1)))
    return room


@pytest.mark.parametrize(
    ("gestures", "scores", "order", "again"),
    [
        ((ROCK, ROCK, SCISSORS, PAPER), [0, 0, -1, 1], (4, None, None, 3), [(2, [1, 2])]),
        ((ROCK, PAPER, SCISSORS), [0, 0, 0], (None, None, None), [(1, [1, 2, 3])]),
        ((ROCK, ROCK, SCISSORS), [1, 1, -2], (None, None, 3), [(1, [1, 2])]),
    ],
)
def test_the_worked_rounds(gestures, scores, order, again):
    room = after(*gestures)
    assert [room.chair(seat).recent[-1].net for seat in room.present] == scores
    assert room.activity.order == order
    assert [(table.place, table.seats) for table in room.playing()] == again


@settings(max_examples=30)
@given(st.integers(2, 12) | st.integers(2, 500), st.sampled_from(list(RULES.values())), events, st.integers())
@example(2, RULES["classic"], [], 0)
@example(500, RULES["classic"], [("depart", 3), ("throw", 1), ("forfeit", 7)], 0)
def test_whatever_happens_every_place_is_given_once(players, rules, happenings, seed):
    room = Room(LineUp(rules=rules), players, seed)
    room.undergo(happenings)
    room.play_out()
    assert room.activity.ended
    assert sorted(room.activity.order) == list(range(1, players + 1))
    assert not any(table.open for table in room.tables)


@settings(max_examples=20)
@given(st.integers(2, 8) | st.integers(2, 500), st.integers(0, 2), st.integers())
def test_no_throw_shows_until_all_have_thrown(players, rounds_before, seed):
    room = Room(LineUp(), players, seed)
    for _ in range(rounds_before):
        for seat in room.awaited():
            room.throw(seat)
    for table in room.playing()[:3]:
        viewer, *others = table.seats
        before = visible_table.seen_from(table, viewer, Match(), str)
        for seat in others:
            room.throw(seat)
        now = visible_table.seen_from(room.table(viewer), viewer, Match(), str)
        assert replace(now, visible=replace(now.visible, they_threw=False)) == before


def test_the_absent_go_last_at_their_own_table_and_the_others_throws_stand():
    room = after(PAPER, PAPER, PAPER, ROCK)
    room.play_round({1: ROCK, 2: PAPER})
    room.forfeit(3)
    assert room.activity.order == (2, 1, 3, 4)


def test_several_forfeited_at_once_are_ordered_by_lot():
    orders = set()
    for seed in range(30):
        room = Room(LineUp(), 4, seed)
        room.throw(4)
        room.forfeit(1, 2, 3, 4)
        orders.add(room.activity.order)
    assert {order[0] for order in orders} == {4}
    assert len(orders) == 6


def test_what_is_kept_of_those_who_leave_is_in_step_with_their_number():
    room = Room(LineUp(), 500)
    for seat in range(1, 451):
        room.depart(seat)
    assert sum(len(table.chairs) for table in room.tables) == 500
    assert room.activity.order == (None,) * 50 + tuple(range(450, 0, -1))


def test_a_latecomer_watches():
    room = Room(LineUp(), 3)
    assert room.table(room.join()) is None


@pytest.mark.parametrize(("players", "rounds"), [(4, 3), (30, 8)])
def test_it_takes_about_as_many_rounds_as_the_rules_say(players, rounds):
    def longest(seed):
        room = Room(LineUp(), players, seed)
        room.play_out()
        return max(table.rounds_played for table in room.tables)

    assert mean(map(longest, range(60))) == pytest.approx(rounds, abs=1)
