from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from app.game.activities.bracket import Bracket


def test_every_size_draws_everyone_once_with_the_fewest_byes():
    for size in range(2, 501):
        bracket = Bracket.draw(range(1, size + 1), Random(size))
        assert sorted(bracket.entrants) == sorted(bracket.still_in) == list(range(1, size + 1))
        assert sum(stage.matches for stage in bracket.stages()) == size - 1
        assert len(bracket.stages()) == (size - 1).bit_length()


@given(st.integers(2, 500), st.integers())
@example(2, 0)
@example(257, 0)
@example(500, 0)
def test_any_order_of_results_gives_one_champion_after_n_minus_1_matches(size, seed):
    rng, losers = Random(seed), []
    bracket = Bracket.draw(range(1, size + 1), rng)
    while ready := bracket.ready():
        playing = [player for pair in ready.values() for player in pair]
        assert len(playing) == len(set(playing))
        assert set(playing).isdisjoint(losers)
        for place in rng.sample(list(ready), rng.randint(1, len(ready))):
            winner, loser = rng.sample(ready[place], 2)
            bracket = bracket.advance(place, winner)
            losers.append(loser)
    assert sorted([*losers, bracket.champion]) == list(range(1, size + 1))
    assert bracket.still_in == [bracket.champion]


def test_the_draw_is_shuffled():
    assert len({tuple(Bracket.draw(range(1, 9), Random(seed)).entrants) for seed in range(10)}) == 10


def test_a_match_is_decided_only_once():
    with pytest.raises(ValueError, match="not playing"):
        Bracket.draw([1, 2], Random(0)).advance(1, 1).advance(1, 2)
