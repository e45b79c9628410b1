from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from app.game.activities import Experiment, Refusal, findings
from app.game.activities.base import Throws
from app.game.activities.experiment import OPPONENTS, Uncovered
from app.game.activities.pool import CURVE_POINTS, Pool
from app.game.activities.seating import STRANGERS
from app.game.computer import RIVALS, Opponent
from app.game.match import Score, Throw
from app.game.rules import CLASSIC, GESTURES, LIZARD_SPOCK, Gesture, Rules, judge
from app.game.strategies.rivals import Rival
from app.game.table import Chair
from tests.game.activities.room import Room, events

ROCK, PAPER, SCISSORS = GESTURES
DOUBLE_ROCK = Rules(worth=(2, 1, 1))

experiments = st.builds(
    Experiment,
    rounds=st.integers(1, 4),
    opponent=st.sampled_from(["random", "learner", "looper", *["classmate", "trio", "stranger"] * 2]),
    rules=st.sampled_from([CLASSIC, CLASSIC, LIZARD_SPOCK, DOUBLE_ROCK]),
    homework=st.sampled_from([False, False, False, True]),
).filter(lambda experiment: not experiment.refusal(1))


@given(experiments, st.integers(1, 15), events, st.integers())
def test_whatever_happens_everyone_present_finishes_and_the_pool_is_a_recount(
    experiment, players, happenings, seed
):
    room = Room(experiment, players, seed)
    room.undergo(happenings)
    room.play_out()
    lines, pool = [line for _, line in room.record], room.activity.pool
    for seat in room.present:
        own = [line for line in lines if line.seat == seat]
        outcomes = Counter(line.outcome for line in own)
        assert [line.number for line in own] == list(range(1, experiment.rounds + 1))
        assert room.chair(seat).score == Score(outcomes["win"], outcomes["loss"], outcomes["tie"])
    assert Counter(findings.gestures(room.activity).counts) == Counter(line.result.gesture for line in lines)
    assert pool.rounds == findings.outcomes(room.activity).total == sum(line.counted for line in lines)
    if experiment.opponent != "trio":
        assert all(line.outcome == judge(line.result.gesture, line.result.against) for line in lines)
        # Two lines for a round between students, and one for a round against the computer.
        assert 2 * pool.rounds == sum(1 if line.partner else 2 for line in lines)


@pytest.mark.parametrize("absent", [1, 2])
def test_after_replace_each_keeps_their_own_score_whichever_side_they_sat(absent):
    room = Room(Experiment(opponent="classmate"), 2)
    room.play_round({1: ROCK, 2: SCISSORS})
    room.replace(absent)
    assert [room.chair(seat).score for seat in (1, 2)] == [Score(wins=1), Score(losses=1)]
    assert [room.table(seat).seats for seat in (1, 2)] == [[1], [2]]


@pytest.mark.parametrize(("opponent", "players"), [("trio", 3), ("stranger", 6)])
def test_replace_gives_only_the_absent_players_chair_to_the_computer(opponent, players):
    room = Room(Experiment(opponent=opponent), players)
    for seat in range(2, players + 1):
        room.throw(seat)
    assert room.record == []
    room.replace(1)
    assert (len(room.table(2).chairs), len(room.table(2).seats)) == (players, players - 1)
    assert [room.chair(seat).score.total for seat in room.present] == [0] + [1] * (players - 1)


@pytest.mark.parametrize(
    ("opponent", "chairs"), [("random", 2), ("classmate", 2), ("trio", 3), ("stranger", 2)]
)
def test_a_latecomer_plays_with_the_computer_until_the_end(opponent, chairs):
    room = Room(Experiment(opponent=opponent), 6)
    late = room.join()
    assert (room.table(late).seats, len(room.table(late).chairs)) == ([late], chairs)
    room.apply(room.activity.end())
    assert room.table(room.join()) is None


def test_strangers_sit_in_groups_of_four_to_seven_all_even_but_one():
    for players in range(1, 501):
        groups = STRANGERS.groups(range(players))
        assert sorted(seat for group in groups for seat in group) == list(range(players))
        assert all(min(4, players) <= len(group) <= 7 for group in groups)
        assert sum(len(group) % 2 for group in groups) == players % 2


def test_strangers_meet_anew_within_their_group_and_wait_for_nobody_else():
    room = Room(Experiment(opponent="stranger", rounds=40), 12)
    group = room.table(1).seats
    for _ in range(40):
        for seat in group:
            room.throw(seat)
    assert {line.partner for _, line in room.record if line.seat == 1} == set(group) - {1}


def test_stay_or_shift_is_counted_by_the_last_outcome():
    room = Room(Experiment(opponent="stranger", rounds=30), 5, seed=3)
    room.play_out()
    recount = Counter(
        (before.outcome, "stay" if before.result.gesture == after.result.gesture else "shift")
        for seat in room.present
        for before, after in pairwise(line for _, line in room.record if line.seat == seat)
    )
    table = findings.staying(room.activity)
    assert {
        (outcome, move): count for outcome, row in table.items() for move, count in row.items()
    } == recount
    spans = findings.gestures_by_round(room.activity, 4)
    assert [(first, last, sum(counts.values())) for first, last, counts in spans] == [
        (1, 8, 40),
        (9, 16, 40),
        (17, 24, 40),
        (25, 30, 30),
    ]


@pytest.mark.parametrize(("throws", "steps"), [(Throws.EITHER, 1), (Throws.RANDOM, 3)])
def test_a_random_throw_is_no_step_unless_all_are_random(throws, steps):
    room = Room(Experiment(throws=throws), 1)
    for randomised in (False, True, False, False):
        room.throw(1, ROCK, randomised)
    assert findings.test(room.activity, findings.Question.STEPS).total == steps


@pytest.mark.parametrize(
    ("gestures", "pattern", "outcomes"),
    [
        ((ROCK, ROCK, ROCK), "all-same", "tie tie tie"),
        ((ROCK, ROCK, PAPER), "two-same", "loss loss win"),
        ((ROCK, PAPER, SCISSORS), "all-different", "tie tie tie"),
    ],
)
def test_a_trios_round_is_one_pattern(gestures, pattern, outcomes):
    room = Room(Experiment(opponent="trio"), 3)
    room.play_round(dict(enumerate(gestures, 1)))
    test = findings.outcomes(room.activity)
    assert +Counter(test.counts) == {pattern: 1}
    assert [share * 27 for share in test.shares.values()] == [3, 18, 6]
    assert [room.chair(seat).recent[-1].outcome for seat in (1, 2, 3)] == outcomes.split()


def test_the_loser_loses_what_the_win_is_worth_and_points_rank_first():
    room = Room(Experiment(opponent="classmate", rules=Rules(worth=(5, 1, 1))), 2)
    for gestures in ({1: ROCK, 2: SCISSORS}, {1: ROCK, 2: PAPER}, {1: PAPER, 2: SCISSORS}):
        room.play_round(gestures)
    ranked = room.activity.ranked([room.chair(2), room.chair(1)])
    assert [(chair.seat, chair.points, chair.score.wins) for chair in ranked] == [(1, 3, 1), (2, -3, 2)]


def test_standings_go_by_wins_then_fewest_losses_with_the_idle_last():
    scores = [Score(), Score(0, 3), Score(2, 1), Score(2, 0, 1), Score(3)]
    ranked = Experiment().ranked(Chair(seat, score=score) for seat, score in enumerate(scores))
    assert [chair.seat for chair in ranked] == [4, 3, 2, 1, 0]


def test_the_computer_in_a_chair_draws_by_the_shares():
    room = Room(Experiment(opponent="classmate", rules=Rules(worth=(7, 1, 1)), rounds=300), 1)
    room.play_out()
    assert Counter(line.result.against for _, line in room.record)[PAPER] / 300 == pytest.approx(
        7 / 9, abs=0.07
    )


@pytest.mark.parametrize(
    ("rules", "ties"),
    [(CLASSIC, Fraction(1, 3)), (DOUBLE_ROCK, Fraction(3, 8)), (LIZARD_SPOCK, Fraction(1, 5))],
)
def test_the_expected_share_of_ties_follows_from_the_rules(rules, ties):
    assert findings.outcomes(Experiment(opponent="classmate", rules=rules)).shares == {
        "decided": 1 - ties,
        "tied": ties,
    }


@pytest.mark.parametrize(
    ("settings", "question"),
    [
        ({"opponent": "trio"}, "trios"),
        ({"opponent": "stranger", "rules": DOUBLE_ROCK}, "gestures"),
        ({"opponent": "stranger"}, "staying"),
        ({"opponent": "learner"}, "outcomes"),
        ({"opponent": "copycat"}, "outcomes"),
        ({"opponent": "classmate"}, "gestures"),
        ({"opponent": "classmate", "rules": LIZARD_SPOCK}, "ties"),
        ({"opponent": "stranger", "rules": LIZARD_SPOCK}, "ties"),
        ({"rules": LIZARD_SPOCK}, "ties"),
        ({"opponent": "trio", "rules": LIZARD_SPOCK}, "trios"),
        ({"throws": Throws.RANDOM}, "gestures"),
    ],
)
def test_the_verdict_rests_on_the_first_test_that_fits_and_all_agree_with_scipy(settings, question):
    room = Room(Experiment(**settings | {"throws": Throws.EITHER}), 12)
    room.play_out()
    assert findings.questions(Experiment(**settings))[0] == question
    for each in set(findings.questions(room.activity)) - {"staying"}:
        test = findings.test(room.activity, each)
        shares = (test.shares or dict.fromkeys(test.counts, 1 / 3)).values()
        expected = stats.chisquare(list(test.counts.values()), [float(s) * test.total for s in shares])
        assert (test.statistic, test.p) == pytest.approx((expected.statistic, expected.pvalue))


def test_only_mixes_that_make_sense_can_start():
    for opponent in OPPONENTS:
        with_points = Experiment(opponent=opponent, rules=DOUBLE_ROCK).refusal(2)
        with_five = Experiment(opponent=opponent, rules=LIZARD_SPOCK).refusal(2)
        assert (with_points is None) == (opponent in ("classmate", "stranger"))
        assert (with_five is None) == (opponent in ("random", "classmate", "trio", "stranger"))
    both = Experiment(opponent="classmate", rules=Rules("lizard-spock", (2, 1, 1)))
    assert both.refusal(2) is Refusal.POINTS_NEED_CLASSIC


def test_a_hidden_experiment_is_uncovered_only_after_its_end_and_never_covered_again():
    running = Experiment(hidden=True)
    ended = running.end().activity
    counts = ended.uncover(Uncovered.COUNTS).activity
    verdict = ended.uncover(Uncovered.VERDICT).activity.uncover(Uncovered.COUNTS).activity
    states = (running.uncover(Uncovered.VERDICT).activity, ended, counts, verdict, Experiment())
    assert [(each.shows_counts, each.shows_verdict) for each in states] == [
        (False, False),
        (False, False),
        (True, False),
        (True, True),
        (True, False),
    ]


def test_a_pools_curve_stays_small_and_true_as_rounds_pile_up():
    rng, pool, wins = Random(5), Pool(), {0: 0}
    while pool.rounds < 2001:
        # A table of strangers finishes several rounds at once.
        won = [rng.random() < 0.4 for _ in range(rng.randint(1, 3))]
        wins[pool.rounds + len(won)] = wins[pool.rounds] + sum(won)
        pool = pool.after(["rounds"] * len(won) + ["win"] * sum(won), "win")
    assert CURVE_POINTS / 2 <= len(pool.curve) <= CURVE_POINTS + 1
    assert pool.trace("win")[-1][0] == pool.rounds
    assert all(share == pytest.approx(100 * wins[rounds] / rounds) for rounds, share in pool.trace("win"))


def test_a_rival_remembers_more_than_the_table_does(monkeypatch):
    @dataclass
    class Elephant(Rival):
        first: Gesture | None = None

        def observe(self, player, computer):
            self.first = self.first or player

        def habit(self):
            return self.first

    monkeypatch.setitem(RIVALS, Opponent.COPYCAT, Elephant)
    rng = Random(1)
    changes = Experiment(opponent="copycat", rounds=50).start([1], rng)
    for gesture in [Gesture.PAPER, *[Gesture.ROCK] * 40]:
        changes = changes.activity.finish_round(changes.updates[0].table.throw(1, Throw(gesture)), rng)
        assert changes.updates[0].table.chairs[1].sealed.gesture is Gesture.PAPER
