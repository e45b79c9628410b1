"""How a pretend student plays. Each takes after one recorded person, and is known by their seat's number."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from app.game.activities.at_tables import AtTables
from app.game.activities.base import Throws
from app.game.bots import STOCK_NAMES, Action, Bot, Condition, Rule
from app.game.match import Throw
from app.game.pretend.people import AFTER_OUTCOME, PEOPLE, THROWN, Person
from app.game.rules import Gesture, Outcome, judge
from app.game.table import Result, Table

CLASS_SIZE = len(PEOPLE)
MOST_LEAGUE_ROUNDS = 200
# What a step counts as that its person never took. At 0, two students could tie with each other for ever.
UNSEEN = 0.1


def throw(activity: AtTables, table: Table, seat: int, rng: Random) -> Throw:
    """The student's throw at this table. They choose it, unless the round takes only random ones."""
    if activity.throws_at(table) is Throws.RANDOM:
        return Throw(activity.rules.draw(rng), randomised=True)
    person, recent = PEOPLE[seat % CLASS_SIZE], table.chair_of(seat).recent
    gestures = activity.rules.gestures
    return Throw(rng.choices(gestures, [_leaning(person, recent, each) for each in gestures])[0])


def bot(seat: int) -> Bot:
    """The bot that the student has built: a few rules, drawn by lot, and the same each time."""
    rng, actions = Random(seat), list(Action)
    rules = tuple(Rule(when, rng.choice(actions)) for when in rng.sample(list(Condition), rng.randint(1, 3)))
    return Bot(rng.choice(STOCK_NAMES), rules, rng.choice(actions))


def _leaning(person: Person, recent: Sequence[Result], gesture: Gesture) -> float:
    """How strongly they lean to this gesture: the crowd's habits, times their own."""
    leaning = THROWN.get(gesture) or fmean(THROWN.values())  # nobody was recorded with lizard and Spock
    if not recent:
        return leaning
    step = _step(recent[-1].gesture, gesture)
    leaning *= AFTER_OUTCOME[recent[-1].outcome][step]
    if len(recent) > 1:
        leaning *= person[_step(recent[-2].gesture, recent[-1].gesture)][step] or UNSEEN
    return leaning


def _step(earlier: Gesture, later: Gesture) -> int:
    """Its place in `Steps`. Up is to any gesture that beats the earlier one, so this also fits five."""
    return (Outcome.TIE, Outcome.WIN, Outcome.LOSS).index(judge(later, earlier))
