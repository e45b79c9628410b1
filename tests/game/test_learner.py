"""How the learner plays."""

import random

import pytest

from app.game import Outcome
from app.game.learner import Learner
from app.game.rules import GESTURES, judge

ROCK, PAPER, SCISSORS = GESTURES
POINTS = {Outcome.WIN: 1, Outcome.TIE: 0, Outcome.LOSS: -1}


def beats(gesture):
    return GESTURES[(GESTURES.index(gesture) + 1) % 3]


def play(strategy, rounds, seed=1, learner=None):
    """The learner's score in each round. A strategy sees the finished rounds as (its own, the learner's)."""
    learner, rng, past, scores = learner or Learner(), random.Random(seed), [], []
    for _ in range(rounds):
        computer, player = learner.choose(rng), strategy(past)
        learner.observe(player, computer)
        past.append((player, computer))
        scores.append(POINTS[judge(computer, player)])
    return scores


def cycle(*gestures):
    return lambda past: gestures[len(past) % len(gestures)]


def at_random(seed, weights=None):
    rng = random.Random(f"player {seed}")
    return lambda past: rng.choices(GESTURES, weights)[0]


def stay_on_a_win_else_shift(past):
    if not past:
        return ROCK
    mine, theirs = past[-1]
    return mine if judge(mine, theirs) is Outcome.WIN else beats(mine)


def counter_the_favourite(past):
    return beats(max(GESTURES, key=[computer for _, computer in past].count))


PATTERNS = {
    "always rock": cycle(ROCK),
    "two in turn": cycle(PAPER, SCISSORS),
    "round the circle": cycle(ROCK, PAPER, SCISSORS),
    "a cycle of seven": cycle(ROCK, ROCK, PAPER, SCISSORS, PAPER, ROCK, SCISSORS),
    "copy the last throw": lambda past: past[-1][1] if past else ROCK,
    "beat the last throw": lambda past: beats(past[-1][1]) if past else ROCK,
    "stay on a win, else shift": stay_on_a_win_else_shift,
    "counter the favourite": counter_the_favourite,
}


@pytest.mark.parametrize("name", PATTERNS)
def test_it_crushes_a_simple_pattern(name):
    assert sum(play(PATTERNS[name], 150)[50:]) >= 80


def test_it_needs_only_a_few_rounds_to_read_one_gesture():
    assert play(cycle(ROCK), 20)[8:] == [1] * 12


def test_it_profits_from_a_lean_towards_one_gesture():
    assert sum(play(at_random(1, weights=(3, 1, 1)), 300)) >= 75  # the best possible averages 120


def test_it_only_ties_with_random_play():
    assert abs(sum(play(at_random(1), 1500))) <= 95  # three standard deviations


def test_it_follows_a_change_of_habit():
    learner = Learner()
    play(cycle(ROCK), 200, learner=learner)
    assert sum(play(cycle(SCISSORS, PAPER), 60, learner=learner)[20:]) >= 35


def test_it_strikes_again_after_being_outguessed():
    learner = Learner()
    play(lambda past: beats(GESTURES[learner.forecast().throw]), 100, learner=learner)
    assert sum(play(cycle(ROCK), 80, learner=learner)[40:]) >= 35


def test_a_player_who_knows_its_forecast_soon_faces_pure_chance():
    learner = Learner()
    scores = play(lambda past: beats(GESTURES[learner.forecast().throw]), 30, learner=learner)
    assert sum(scores) >= -18
    sentences = {learner.decide(random.Random(seed))[1] for seed in range(50)}
    assert sentences == {"My guesses about you had not been paying off, so I threw at random."}


def test_a_player_who_counters_a_copy_gains_little():
    # `choose` changes nothing, so the learner itself with other dice is an exact copy.
    learner, dice = Learner(), random.Random(2)
    assert sum(play(lambda past: beats(learner.choose(dice)), 1000, learner=learner)) >= -80


def test_the_first_throw_is_left_to_chance():
    throws = [Learner().choose(random.Random(seed)) for seed in range(300)]
    assert all(70 <= throws.count(gesture) <= 130 for gesture in GESTURES)


def test_it_takes_a_system_generator():
    assert Learner().choose(random.SystemRandom()) in GESTURES


def test_choosing_changes_nothing():
    asked, unasked, rng = Learner(), Learner(), random.Random(1)
    for _ in range(60):
        asked.choose(rng)
        asked.decide(rng)
        throws = rng.choice([ROCK, PAPER]), rng.choice(GESTURES)
        asked.observe(*throws)
        unasked.observe(*throws)
    assert asked.dumps() == unasked.dumps()


def test_one_learner_does_not_teach_another():
    fresh = Learner().dumps()
    play(cycle(ROCK), 20)
    assert Learner().dumps() == fresh
