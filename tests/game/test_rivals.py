"""Each rival has its habit, and knowing the habit is enough to clear it."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from app.game import computer
from app.game.computer import RIVALS, Opponent
from app.game.match import Match, Round
from app.game.rules import GESTURES, Outcome

ROCK, PAPER, SCISSORS = GESTURES
BEATEN_BY = {ROCK: PAPER, PAPER: SCISSORS, SCISSORS: ROCK}
ROUNDS, CLEARED_BY = 20, 6


def go(rival, seed, foresee=lambda past: None):
    """The player beats whatever they foresee from the finished rounds, and otherwise throws at random."""
    rng, dice = Random(f"{rival} {seed}"), Random(f"against {rival} {seed}")
    match, past = Match(rounds=ROUNDS), []
    sealed = computer.first_throw(rng, rival)
    while not match.over:
        expected = foresee(past) if past else None
        past.append(Round(BEATEN_BY[expected] if expected else dice.choice(GESTURES), sealed.gesture))
        match = match.play(past[-1])
        sealed = computer.next_throw(rng, rival, match, sealed)
    return past


def goes(rival, count=30):
    return [go(rival, seed) for seed in range(count)]


def is_cleared(past):
    outcomes = Counter(round.outcome for round in past)
    return outcomes[Outcome.WIN] - outcomes[Outcome.LOSS] >= CLEARED_BY


def test_the_favourite_comes_eight_times_in_ten_and_the_others_once_each():
    ahead = Counter()
    for past in goes(Opponent.FAVOURITE, 200):
        favourite = GESTURES.index(its_commonest(past))
        ahead.update((GESTURES.index(round.them) - favourite) % 3 for round in past)
    assert [ahead[places] / ahead.total() for places in range(3)] == pytest.approx([0.8, 0.1, 0.1], abs=0.02)


@pytest.mark.parametrize(("rival", "length"), [(Opponent.CYCLER, 3), (Opponent.LOOPER, 5)])
def test_the_cycler_and_the_looper_repeat_a_run_that_holds_all_three_gestures(rival, length):
    for past in goes(rival):
        thrown = [round.them for round in past]
        assert set(thrown[:length]) == set(GESTURES)
        assert thrown[length:] == thrown[:-length]


def its_commonest(past):
    return Counter(round.them for round in past).most_common(1)[0][0]


def the_one_missing_from_its_last_two(past):
    missing = set(GESTURES) - {round.them for round in past[-2:]}
    return missing.pop() if len(missing) == 1 else None


def the_same_unless_it_lost(past):
    return BEATEN_BY[past[-1].them] if past[-1].outcome is Outcome.WIN else past[-1].them


# What a player who has read each rival's explanation expects it to throw next. A new rival can add its line.
FORESIGHT = {
    Opponent.FAVOURITE: its_commonest,
    Opponent.CYCLER: the_one_missing_from_its_last_two,
    Opponent.COPYCAT: lambda past: past[-1].you,
    Opponent.COUNTER: lambda past: BEATEN_BY[past[-1].you],
    Opponent.STICKER: the_same_unless_it_lost,
    Opponent.LOOPER: lambda past: past[-5].them if len(past) >= 5 else None,
}


@pytest.mark.parametrize("rival", [Opponent.COPYCAT, Opponent.COUNTER, Opponent.STICKER])
def test_a_rival_that_answers_the_last_round_never_strays(rival):
    for past in goes(rival):
        assert all(round.them == FORESIGHT[rival]([before]) for before, round in pairwise(past))


@pytest.mark.parametrize("rival", FORESIGHT)
def test_playing_by_its_explanation_clears_it_in_at_least_95_goes_in_100(rival):
    assert sum(is_cleared(go(rival, seed, FORESIGHT[rival])) for seed in range(300)) >= 0.95 * 300


def test_random_play_clears_a_rival_about_66_times_in_1000():
    cleared = [is_cleared(past) for rival in RIVALS for past in goes(rival, 500)]
    assert sum(cleared) / len(cleared) == pytest.approx(0.066, abs=0.014)  # three standard errors
