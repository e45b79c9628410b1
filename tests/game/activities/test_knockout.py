from hypothesis import given
from hypothesis import strategies as st

from app.game.activities import Knockout
from app.game.rules import GESTURES, RULES
from tests.game.activities.room import Room, events

ROCK, PAPER, SCISSORS = GESTURES


@given(st.integers(2, 20), st.sampled_from(list(RULES.values())), events, st.integers())
def test_whatever_happens_it_ends_with_one_entrant_who_lost_no_match(players, rules, happenings, seed):
    room = Room(Knockout(rules=rules), players, seed)
    room.undergo(happenings)
    room.play_out()
    losers = []
    for table in room.tables:
        beaten = [chair.seat for chair in table.chairs if chair.score.losses == 2]
        assert not table.open
        (loser,) = table.forfeited or beaten
        losers.append(loser)
    assert room.activity.ended
    assert sorted([*losers, room.activity.bracket.champion]) == list(range(1, players + 1))


def test_two_points_win_and_ties_are_replayed():
    room = Room(Knockout(), 2)
    for theirs in (ROCK, PAPER, SCISSORS):
        room.play_round({1: ROCK, 2: theirs})
    assert not room.activity.ended
    room.play_round({1: ROCK, 2: PAPER})
    assert room.activity.bracket.champion == 2


def test_whoever_has_thrown_is_spared_and_otherwise_the_coin_is_fair():
    champions = []
    for seed in range(40):
        spared, tossed = Room(Knockout(), 2, seed), Room(Knockout(), 2, seed)
        spared.throw(2)
        for room in (spared, tossed):
            room.forfeit(1, 2)
        assert (spared.activity.bracket.champion, spared.table(1).coin_toss) == (2, False)
        assert tossed.table(1).coin_toss
        champions.append(tossed.activity.bracket.champion)
    assert 10 < champions.count(1) < 30


def test_someone_who_goes_while_waiting_loses_their_next_match_unless_they_are_back():
    for comes_back in (False, True):
        room = Room(Knockout(), 3)
        (with_bye,) = (seat for seat in room.present if not room.table(seat))
        room.depart(with_bye)
        if comes_back:
            room.restore(with_bye)
        room.forfeit(room.awaited()[0])
        assert room.activity.ended is not comes_back
        assert room.table(with_bye).forfeited == (() if comes_back else (with_bye,))
