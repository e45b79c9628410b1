import hashlib
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game import Gesture, Outcome
from app.game.computer import Opponent, first_throw
from app.game.formats import FORMATS
from app.game.match import RECENT_ROUNDS, Match, MatchOverError, Round, Score, Throw
from app.game.rules import GESTURES
from app.game.statistics import ChiSquare
from app.game.tallies import Tallies
from app.game.versus import Versus

gestures = st.sampled_from(GESTURES)
rounds = st.lists(st.builds(Round, gestures, gestures), max_size=30)


def played(match, rounds):
    for round in rounds:
        match = match if match.over else match.play(round)
    return match


@given(rounds)
def test_best_of_3_ends_after_exactly_three_rounds(rounds):
    match = played(FORMATS["best-of-3"].new_match(), rounds)
    assert match.over == (len(rounds) >= 3)
    assert match.score.total == min(len(rounds), 3)


@given(rounds)
def test_first_to_2_ends_at_two_points_and_never_in_a_tie(rounds):
    match = played(FORMATS["first-to-2"].new_match(), rounds)
    expected = {(True, False): Outcome.WIN, (False, True): Outcome.LOSS, (False, False): None}
    assert match.verdict == expected[match.score.wins >= 2, match.score.losses >= 2]
    assert max(match.score.wins, match.score.losses) <= 2


@given(rounds)
def test_an_endless_run_never_ends_or_grows(rounds):
    match = played(FORMATS["endless"].new_match(), rounds)
    assert (match.over, match.score.total) == (False, len(rounds))
    assert list(match.recent) == rounds[-RECENT_ROUNDS:]


@given(st.sampled_from(list(FORMATS.values())), rounds)
def test_the_other_side_sees_the_mirror_image(format, rounds):
    mirrored = played(format.new_match(), [Round(round.them, round.you) for round in rounds])
    assert played(format.new_match(), rounds).seen_by(1) == mirrored


def test_a_finished_match_takes_no_more_rounds():
    with pytest.raises(MatchOverError):
        Match(rounds=1, score=Score(wins=1)).play(Round(Gesture.ROCK, Gesture.ROCK))


outcomes = st.sampled_from(Outcome)


@given(st.lists(st.tuples(st.sampled_from(Opponent), outcomes, st.none() | outcomes), max_size=60))
def test_tallies_agree_with_a_recount(rounds):
    tallies = Tallies()
    for round in rounds:
        tallies = tallies.after(*round)
    outcomes, verdicts = [round[1] for round in rounds], [round[2] for round in rounds]
    assert tallies.rounds == Score(*map(outcomes.count, Outcome))
    assert tallies.matches == Score(*map(verdicts.count, Outcome))
    runs = "".join("w" if outcome == "win" else " " for outcome in outcomes).split(" ")
    assert (tallies.streak, tallies.best_streak) == (len(runs[-1]), max(map(len, runs)))


def test_the_random_computer_is_uniform_and_never_repeats_a_nonce():
    rng = Random(2)
    throws = [first_throw(rng) for _ in range(30_000)]
    counts = Counter(throw.gesture for throw in throws)
    assert len(counts) == 3
    assert ChiSquare(counts).p > 0.01
    assert len({throw.nonce for throw in throws}) == len(throws)


def test_a_seal_is_the_sha256_of_the_gesture_and_128_bits():
    throw = first_throw(Random(3))
    assert len(bytes.fromhex(throw.nonce)) == 16
    assert throw.seal == hashlib.sha256(f"{throw.gesture}:{throw.nonce}".encode()).hexdigest()


@given(st.sampled_from([0, 1]), gestures, gestures)
def test_a_hidden_throw_is_final_and_tells_others_nothing(side, first, second):
    one, other = (Versus(Match(3)).throw(side, Throw(gesture)) for gesture in (first, second))
    assert one.throw(side, Throw(second)) == one
    assert one.seen_by(1 - side) == other.seen_by(1 - side)
    assert one.seen_by(None) == other.seen_by(None)
    assert one.seen_by(side).your_gesture == first
