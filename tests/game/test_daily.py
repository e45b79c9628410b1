"""The family of daily rivals, their order, and a player's days."""

from datetime import date, timedelta
from itertools import product
from random import Random

import pytest

from app.game.daily import Daily
from app.game.daily_rivals import family, rival_on
from app.game.ladder import clears
from app.game.rules import GESTURES, Gesture
from app.game.strategies.built import Built
from app.game.strategies.rivals import Cycler
from app.game.tries import Try
from tests import solver
from tests.game.playing_bots import play_bot_match

MONDAY = date(2027, 3, 1)


def day(number):
    return MONDAY + timedelta(days=number)


def finished(*days):
    daily = Daily()
    for on in days:
        daily = daily.start(day(on)).finish(day(on), 0)
    return daily


def bot_match(bot, theirs, seed):
    return play_bot_match(Random(seed), Built(bot), Cycler(tuple(theirs)), len(theirs))


def test_the_family_is_of_one_rule_each_with_nothing_left_to_chance():
    assert len(family()) == 181  # another number would change every site's order, in mid-day
    for bot in family():
        (rule,) = bot.rules
        assert rule.then != bot.otherwise
        assert not {"behind", "random", "beat-commonest"} & {rule.when, rule.then, bot.otherwise}


def test_one_gesture_over_and_over_clears_none_of_them_on_any_opening():
    seeds = (1, 0, 5)
    assert [Random(seed).choice(GESTURES) for seed in seeds] == list(GESTURES)  # each opening once
    for bot, gesture in product(family(), GESTURES):
        assert max(-bot_match(bot, [gesture] * 20, seed).score.net for seed in seeds) < 6


def test_no_two_with_the_same_clue_play_alike():
    matches = [Random(seed).choices(GESTURES, k=12) for seed in range(12)]
    ways = {
        (bot.rules[0].when, *(bot_match(bot, theirs, seed).throws for seed, theirs in enumerate(matches)))
        for bot in family()
    }
    assert len(ways) == len(family())


def test_the_stars_and_the_rounds_are_enough_to_clear_them():
    rng, nets = Random(1), []
    for bot in family():
        try_, seen = Try.start(rng, bot), []
        while not try_.match.over:
            starred = bool(try_.rules_fired()[-1])
            try_ = try_.play(rng, Gesture(solver.choose(seen, starred)))
            seen.append(solver.Seen(try_.match.last.you, try_.match.last.them, starred))
        nets.append(try_.net)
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


def test_a_try_counts_for_the_day_on_which_it_began():
    late = finished(0).start(day(1)).finish(day(2), 0)
    assert (late.streak(day(2)), late.may_start(day(2))) == (2, True)
    assert (late.shows_try(day(2)), late.shows_try(day(3))) == (True, False)


@pytest.mark.parametrize(
    ("daily", "on"),
    [(finished(0), 0), (Daily().start(day(0)), 1), (finished(0, 1), 0)],
    ids=["finished", "under way", "the clock went back"],
)
def test_no_second_try_starts(daily, on):
    with pytest.raises(ValueError, match="one try a day"):
        daily.start(day(on))
