"""The family of daily rivals, their order, and a player's days."""

from datetime import date, timedelta
from itertools import product
from random import Random

import pytest

from app.game.bots import FIRST_BOT
from app.game.daily import Daily
from app.game.daily_rivals import family, rival_on
from app.game.ladder import Go, clears
from app.game.rules import GESTURES, Gesture
from app.game.strategies.built import Built
from app.game.strategies.rivals import Cycler
from tests import solver
from tests.game.bouts import play_bout

MONDAY = date(2027, 3, 1)


def day(number):
    return MONDAY + timedelta(days=number)


def started(daily, on):
    return daily.start(Go.against_bot(Random(1), FIRST_BOT), day(on), match_number=1)


def played(daily, on, rounds=20):
    rng = Random(1)
    for _ in range(rounds):
        daily = daily.after(daily.latest.play(rng, Gesture.ROCK, day(on)))
    return daily


def finished(*days):
    daily = Daily()
    for on in days:
        daily = played(started(daily, on), on)
    return daily


def bout(bot, theirs, seed):
    return play_bout(Random(seed), Built(bot), Cycler(tuple(theirs)), len(theirs))


def test_the_family_is_of_one_rule_each_with_nothing_left_to_chance():
    assert len(family()) == 217  # another number would change every site's order, in mid-day
    for bot in family():
        (rule,) = bot.rules
        assert rule.then != bot.otherwise
        assert not {"behind", "random", "beat-commonest"} & {rule.when, rule.then, bot.otherwise}


def test_one_gesture_over_and_over_clears_none_of_them_on_average():
    seeds = (1, 0, 5)
    assert [Random(seed).choice(GESTURES) for seed in seeds] == list(GESTURES)  # each opening once
    for bot, gesture in product(family(), GESTURES):
        assert sum(-bout(bot, [gesture] * 20, seed).score.net for seed in seeds) < 6 * 3


def test_no_two_with_the_same_clue_play_alike():
    matches = [Random(seed).choices(GESTURES, k=12) for seed in range(12)]
    ways = {
        (bot.rules[0].when, *(bout(bot, theirs, seed).throws for seed, theirs in enumerate(matches)))
        for bot in family()
    }
    assert len(ways) == len(family())


def test_the_stars_and_the_rounds_are_enough_to_clear_them():
    rng, nets = Random(1), []
    for bot in family():
        go, seen = Go.against_bot(rng, bot), []
        while not go.match.over:
            starred = bool(go.rules_fired()[-1])
            go = go.play(rng, Gesture(solver.choose(seen, starred)))
            seen.append(solver.Seen(go.match.last.you, go.match.last.them, starred))
        nets.append(go.net)
    assert sum(map(clears, nets)) >= 0.95 * len(nets)


def test_each_comes_once_before_any_comes_again_in_an_order_that_is_the_sites_own():
    days = [day(number) for number in range(len(family()))]
    here, there = ([rival_on(each, secret) for each in days] for secret in (b"here", b"there"))
    assert len({bot.notation for bot in here}) == len(family())
    assert sum(ours == theirs for ours, theirs in zip(here, there, strict=True)) < 10
    assert [bot.name for bot in here] == [bot.name for bot in there]


@pytest.mark.parametrize(
    ("days", "today", "streak"),
    [((), 0, 0), ((0,), 0, 1), ((0, 1), 2, 2), ((0, 1), 3, 0), ((0, 1, 3), 3, 1), ((0, 2, 3), 4, 2)],
)
def test_a_streak_is_days_in_a_row_and_today_does_not_yet_break_it(days, today, streak):
    assert finished(*days).streak(day(today)) == streak


def test_a_go_counts_for_the_day_on_which_it_began():
    late = played(played(started(finished(0), 1), 1, rounds=19), 2, rounds=1)
    assert (late.streak(day(2)), late.may_start(day(2))) == (2, True)
    assert (late.shown(day(2)), late.shown(day(3))) == (late.latest, None)


@pytest.mark.parametrize(
    ("daily", "on"),
    [(finished(0), 0), (started(Daily(), 0), 1), (finished(0, 1), 0)],
    ids=["finished", "under way", "the clock went back"],
)
def test_no_second_go_starts(daily, on):
    with pytest.raises(ValueError, match="one go a day"):
        started(daily, on)
