"""The rules of built bots, and Practice."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.game.bot_match import LETTERS, BotMatch
from app.game.bots import MOST_RULES, Action, Bot, Condition, Rule
from app.game.strategies.built import Built, fired
from tests.game.playing_bots import play_bot_match

rules = st.builds(Rule, st.sampled_from(Condition), st.sampled_from(Action))
bots = st.builds(
    Bot, st.just("Pixel"), st.lists(rules, max_size=MOST_RULES).map(tuple), st.sampled_from(Action)
)


def bot(notation):
    *pairs, otherwise = (word.split(":") for word in notation.split())
    return Bot(
        "Pixel", tuple(Rule(Condition(when), Action(then)) for when, then in pairs), Action(*otherwise)
    )


def after(notation, mine, theirs):
    built = Built(bot(notation))
    for own, other in BotMatch(mine, theirs).gestures:
        built.observe(other, own)
    return built


def may_throw(built):
    return {LETTERS[built.choose(Random(seed))] for seed in range(30)}


@pytest.mark.parametrize(
    ("notation", "theirs", "mine", "opening"),
    [
        ("lost:beat-theirs copy-mine", "RRPSSR", "SPPPRR", "RPS"),
        ("every-3:scissors they-repeated:beat-theirs rock", "RRRRPP", "RRSPPS", "R"),
    ],
)
def test_worked_matches(notation, theirs, mine, opening):
    throws = [may_throw(after(notation, mine[:played], theirs[:played])) for played in range(6)]
    assert throws == [set(opening), *map(set, mine[1:])]
    assert bot(notation).notation == notation


@pytest.mark.parametrize(
    ("when", "rounds"),
    [
        ("won", [4, 5, 6]),
        ("lost", [2, 7]),
        ("tied", [3]),
        ("they-rock", [3, 7]),
        ("they-paper", [2]),
        ("they-scissors", [4, 5, 6]),
        ("they-repeated", [5, 6]),
        ("every-2", [2, 4, 6]),
        ("every-3", [3, 6]),
        ("behind", [2, 3]),
    ],
)
def test_the_rounds_in_which_each_condition_holds(when, rounds):
    numbers = fired(bot(f"{when}:rock paper"), BotMatch("RRRRRS", "PRSSSR").gestures)
    assert [round for round, number in enumerate(numbers, 1) if number] == rounds


@pytest.mark.parametrize(
    ("action", "first", "later"),
    [
        ("rock", "R", "R"),
        ("paper", "P", "P"),
        ("scissors", "S", "S"),
        ("random", "RPS", "RPS"),
        ("copy-theirs", "RPS", "P"),
        ("beat-theirs", "RPS", "S"),
        ("lose-to-theirs", "RPS", "R"),
        ("copy-mine", "RPS", "S"),
        ("beat-mine", "RPS", "R"),
        ("lose-to-mine", "RPS", "P"),
        ("beat-commonest", "RPS", "P"),
    ],
)
def test_what_each_action_throws_at_first_and_later(action, first, later):
    assert may_throw(after(action, "", "")) == set(first)
    assert may_throw(after(action, "PPS", "RRP")) == set(later)


def test_equally_common_throws_are_drawn_by_lot():
    assert may_throw(after("beat-commonest", "RRRRR", "RPRPS")) == {"P", "S"}


def test_a_bot_has_at_most_five_rules():
    with pytest.raises(ValueError, match="at most 5"):
        bot("won:rock " * 6 + "paper")


@given(bots, bots, st.integers(0, 99))
def test_each_throw_of_a_bot_match_is_one_that_the_rule_marked_on_it_allows(own, other, seed):
    bot_match = play_bot_match(Random(seed), Built(own), Built(other), 8)
    number = fired(own, bot_match.gestures)[7]
    action = own.rules[number - 1].then if number else own.otherwise
    assert bot_match.throws[7] in may_throw(
        after(action, bot_match.throws[:7], bot_match.opponent_throws[:7])
    )
    assert bot_match.score.net == -BotMatch(bot_match.opponent_throws, bot_match.throws).score.net
