"""What every opponent promises, whatever its way of playing."""

import inspect
from itertools import accumulate
from random import Random

import pytest

from app.game import computer
from app.game.bots import FIRST_BOT
from app.game.computer import RIVALS, Opponent
from app.game.formats import TRY_ROUNDS
from app.game.learner import Learner
from app.game.match import Match, Round
from app.game.rules import GESTURES, RULES
from app.game.strategies.built import Built
from app.game.strategies.chance import Chance
from app.game.tries import Try

SEEDS = range(40)
ALLOWED = [(opponent, rules) for opponent in Opponent for rules in RULES.values() if opponent.plays(rules)]


def new_strategy(opponent, rng):
    if opponent in RIVALS:
        return RIVALS[opponent](RIVALS[opponent].new_draw(rng))
    return {Opponent.RANDOM: Chance(), Opponent.LEARNER: Learner(), Opponent.BOT: Built(FIRST_BOT)}[opponent]


def first_throw(opponent, rng):
    return (
        Try.start(rng, FIRST_BOT).sealed if opponent is Opponent.BOT else computer.first_throw(rng, opponent)
    )


def sealed_throws(opponent, seed, yours, rules=RULES["classic"]):
    """The throw that awaited each of your gestures, then the one that awaits the next."""
    rng, match = Random(seed), Match(rules=rules, remembers=TRY_ROUNDS)
    if opponent is Opponent.BOT:
        tries = accumulate(
            yours, lambda try_, gesture: try_.play(rng, gesture), initial=Try.start(rng, FIRST_BOT)
        )
        return [try_.sealed for try_ in tries]
    sealed = [computer.first_throw(rng, opponent, rules)]
    for gesture in yours:
        match = match.play(Round(gesture, sealed[-1].gesture))
        sealed.append(computer.next_throw(rng, opponent, match, sealed[-1]))
    return sealed


def some_gestures(count, gestures=GESTURES):
    return Random(count).choices(gestures, k=count)


@pytest.mark.parametrize("opponent", Opponent)
def test_the_same_seed_plays_the_same_match(opponent):
    yours = some_gestures(20)
    assert sealed_throws(opponent, 1, yours) == sealed_throws(opponent, 1, yours)


@pytest.mark.parametrize("opponent", Opponent)
def test_it_is_told_only_of_finished_rounds_and_choosing_teaches_it_nothing(opponent):
    asked, unasked = new_strategy(opponent, Random(1)), new_strategy(opponent, Random(1))
    assert list(inspect.signature(asked.choose).parameters) == ["rng"]
    for seed, yours in enumerate(some_gestures(20)):
        asked.choose(Random(-1))
        thrown = asked.choose(Random(seed))
        assert thrown == unasked.choose(Random(seed))
        for strategy in (asked, unasked):
            strategy.observe(yours, thrown)


@pytest.mark.parametrize(("opponent", "rules"), ALLOWED)
def test_it_throws_all_the_gestures_of_its_rules_and_no_others(opponent, rules):
    matches = [sealed_throws(opponent, seed, some_gestures(3, rules.gestures), rules) for seed in SEEDS]
    assert {throw.gesture for sealed in matches for throw in sealed} == set(rules.gestures)


@pytest.mark.parametrize("opponent", Opponent)
def test_its_opening_throw_cannot_be_foreseen(opponent):
    rng = Random(1)
    openings = [first_throw(opponent, rng) for _ in range(300)]
    assert all(70 <= [throw.gesture for throw in openings].count(gesture) <= 130 for gesture in GESTURES)
    assert len({throw.seal for throw in openings}) == len(openings)


@pytest.mark.parametrize("opponent", [*RIVALS, Opponent.BOT])
def test_a_rival_or_bot_rebuilt_for_each_throw_plays_as_one_that_saw_the_whole_match(opponent):
    yours, rng = some_gestures(20), Random(1)
    whole = new_strategy(opponent, rng)
    for gesture, throw in zip(yours, sealed_throws(opponent, 1, yours), strict=False):
        assert (throw.gesture, throw.draw) == (whole.choose(rng), getattr(whole, "draw", ()))
        rng.randbytes(16)  # the seal's nonce
        whole.observe(gesture, throw.gesture)


@pytest.mark.parametrize(("opponent", "possible"), [("favourite", 3), ("cycler", 6), ("looper", 150)])
def test_a_secret_is_drawn_afresh_for_each_match_from_all_that_are_possible(opponent, possible):
    rng = Random(1)
    assert len({computer.first_throw(rng, Opponent(opponent)).draw for _ in range(2000)}) == possible
