from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game import computer
from app.game.activities import League
from app.game.activities.league import HOUSE, Entrant, Kind
from app.game.bots import Action, Bot, Condition, Rule
from app.game.computer import RIVALS
from app.game.ladder import RUNGS
from app.game.league import letters
from app.game.league.letters import bot_match_in
from app.game.league.round_robin import RoundRobin
from app.game.league.scores import Scores, Standing
from app.game.rules import Gesture
from app.game.strategies.built import Past, possible_throws

rules = st.builds(Rule, st.sampled_from(Condition), st.sampled_from(Action))
built = st.builds(Bot, st.just("Bot"), st.lists(rules, max_size=5).map(tuple), st.sampled_from(Action))
fields = st.lists(st.none() | built | st.sampled_from(HOUSE), min_size=2, max_size=7)
seeds = st.integers(0, 2**32).map(Random)


def always(action):
    return Bot("Bot", (), Action(action))


def play(bots, rounds, rng, program=lambda rng, matches: "".join(rng.choices("RPS?", k=matches))):
    """The league at its end, and each match as both of its sides recorded it."""
    league, record = RoundRobin.draw(bots, rng), []
    for _ in range(rounds):
        sent = {side: program(rng, len(bots) - 1) for side, bot in enumerate(bots) if bot is None}
        league, round = league.play(sent, rng)
        record.append(round)
    return league, {
        (side, other): bot_match_in([round[side] for round in record], match)
        for side, order in enumerate(league.scores.opponents)
        for match, other in enumerate(order)
    }


def test_each_rival_is_once_in_the_house_with_the_computer_and_once_in_practice_with_the_learner():
    assert set(RIVALS) >= {"favourite", "cycler", "copycat", "counter", "sticker", "looper"}
    assert sorted(HOUSE) == sorted([*RIVALS, "random"])
    assert sorted(RUNGS) == sorted([*RIVALS, "learner"])


@given(fields, seeds)
def test_every_pair_meets_once_and_both_tell_the_same_match(bots, rng):
    league, bot_matches = play(bots, 6, rng)
    assert sum(map(len, league.scores.opponents)) == len(bot_matches)
    assert set(bot_matches) == set(permutations(range(len(bots)), 2))
    for (side, other), bot_match in bot_matches.items():
        assert bot_match.opponent_throws == bot_matches[other, side].throws
        assert bot_match.score.total == 6
        assert league.scores.against(side)[other] == bot_match.score.net


@given(fields, seeds)
def test_scores_add_up_to_nothing_and_equal_ones_share_a_place(bots, rng):
    league, bot_matches = play(bots, 4, rng)
    standings = league.scores.standings()
    assert sum(each.net for each in standings) == 0
    assert [each.net for each in standings] == sorted((each.net for each in standings), reverse=True)
    for side, place, net in standings:
        assert net == sum(bot_match.score.net for (own, _), bot_match in bot_matches.items() if own == side)
        assert place == 1 + sum(other.net > net for other in standings)


@given(built, fields, seeds)
def test_a_built_bot_keeps_to_its_rules_in_each_match_apart(bot, others, rng):
    _, bot_matches = play([bot, *others], 8, rng)
    for other in range(1, len(others) + 1):
        past = Past()
        for mine, theirs in bot_matches[0, other].gestures:
            assert mine in possible_throws(bot, past)
            past = past.after(mine, theirs)


@pytest.mark.parametrize("rival", RIVALS)
def test_a_rival_plays_as_it_does_on_the_ladder(rival):
    league, bot_matches = play([rival, None, None], 200, Random(1))
    for memory, other in zip(league.site_bots[0].memories, league.scores.opponents[0], strict=True):
        alone, by_habit = RIVALS[rival](tuple(map(Gesture, memory["draw"]))), 0
        for mine, theirs in bot_matches[0, other].gestures:
            by_habit += alone.habit() in (mine, None)
            alone.observe(theirs, mine)
        assert by_habit == 200 or (rival is computer.Opponent.FAVOURITE and 140 < by_habit < 180)


def test_paper_takes_every_round_from_rock():
    league, _ = play([always("paper"), always("rock")], 20, Random(1))
    assert league.scores.standings() == [(0, 1, 20), (1, 2, -20)]


def test_a_program_that_gives_no_gesture_is_recorded_with_the_losing_one():
    league, bot_matches = play([None, always("rock")], 20, Random(1), lambda rng, matches: "?")
    assert (bot_matches[0, 1].throws, bot_matches[0, 1].forfeits, bot_matches[1, 0].forfeits) == (
        "S" * 20,
        20,
        0,
    )
    assert league.scores.standings() == [(1, 1, 20), (0, 2, -20)]


def test_two_forfeits_tie_on_a_gesture_that_is_drawn():
    _, bot_matches = play([None, None], 30, Random(1), lambda rng, matches: "?")
    assert (bot_matches[0, 1].score.ties, bot_matches[0, 1].forfeits, bot_matches[1, 0].forfeits) == (
        30,
        30,
        30,
    )
    assert set(bot_matches[0, 1].throws) == set("RPS")


def test_each_side_has_its_matches_in_an_order_of_its_own():
    orders = Scores.draw(12, Random(1)).opponents
    among_the_last_eight = {tuple(side for side in order if side > 3) for order in orders[:4]}
    assert len(among_the_last_eight) == 4


@pytest.mark.parametrize(
    ("sent", "read"),
    [("rPs", "RPS"), ("R S", "R?S"), ("ſ\0я", "???"), ("RP", "???"), ("RPSR", "???"), ("", "???")],
)
def test_throws_count_in_either_case_and_anything_else_is_a_forfeit(sent, read):
    assert letters.read(sent, 3) == read


def test_the_champions_are_the_best_who_are_not_the_house():
    league = League().begin(Entrant(Kind.BUILT, seat) for seat in (11, 12, 13))
    standings = [Standing(4, 1, 9), Standing(2, 2, 5), Standing(0, 2, 5), Standing(1, 4, 1)]
    assert league.champions(standings) == [13, 11]


def test_a_forfeit_withdraws_a_program_once_and_never_a_built_bot():
    league = League().begin([Entrant(Kind.BUILT, 11), Entrant(Kind.PROGRAM, 12)])
    after = league.forfeit_awaited((), [11, 12, 13], Random(1)).activity
    assert after.withdrawn == after.depart(12, None, Random(1)).activity.withdrawn == (1,)
    assert league.end().activity.depart(12, None, Random(1)).activity.withdrawn == ()
