"""A player's rounds against the computer."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from typing import Any

from sqlalchemy import Row, bindparam, case, delete, func, insert, select, update

from app.game.computer import Opponent
from app.game.formats import TRY_ROUNDS, TWENTY_ROUNDS
from app.game.habits import LeftOut
from app.game.match import Match, Round, Score
from app.game.rules import CLASSIC, Gesture, Outcome
from app.game.solo import Solo
from app.game.tries import Try
from app.store import clock
from app.store.database.schema import history, players, tries
from app.store.database.transaction import db

KEPT_ROUNDS = 5000

_theirs = history.c.player == bindparam("player")
# The rounds that show habits. Beating a rival's pattern takes a pattern, which is no habit of the player's.
_shows_habits = (history.c.rules == CLASSIC.name) & (history.c.format != TWENTY_ROUNDS.name)
LATEST_NUMBER = (
    select(func.coalesce(func.max(history.c.number), 0))
    .where(history.c.player == bindparam("whose"))
    .scalar_subquery()
)
_ADD = insert(history).values(player=bindparam("whose"), number=LATEST_NUMBER + 1).returning(history.c.number)
_this_player = update(players).where(players.c.id == bindparam("whose"))
_COUNT_MATCH = _this_player.values(matches=players.c.matches + 1).returning(players.c.matches)
_TRIM = delete(history).where(_theirs, history.c.number <= bindparam("dropped"))
_SINCE = (
    select(history.c.gesture, history.c.opponent_gesture, history.c.randomised)
    .where(_theirs, _shows_habits, history.c.number > bindparam("after"))
    .order_by(history.c.number)
)
_ON_THE_LADDER = (
    select(history.c.match, history.c.gesture, history.c.opponent_gesture)
    .where(_theirs, history.c.format == TWENTY_ROUNDS.name, history.c.opponent == bindparam("against"))
    .order_by(history.c.number)
)
_OUTCOMES = select(history.c.outcome).where(_theirs).order_by(history.c.number)
_RANDOMISED = (
    select(history.c.outcome, func.count())
    .where(_theirs, _shows_habits, history.c.randomised)
    .group_by(history.c.outcome)
)
_why_left_out = case(
    (history.c.rules != CLASSIC.name, LeftOut.FIVE_GESTURES.name),
    (history.c.opponent == Opponent.BOT.value, LeftOut.BOT.name),
    (history.c.format == TWENTY_ROUNDS.name, LeftOut.LADDER.name),
    (history.c.randomised, LeftOut.RANDOM.name),
    (history.c.gesture.is_(None), LeftOut.FORFEIT.name),
)
_LEFT_OUT = select(_why_left_out).where(_theirs).distinct()


def add(player: str, game: Solo | Try) -> int:
    """Record the match's last round, and return the match's number. Its first round draws that."""
    match_number = game.match_number or db().execute(_COUNT_MATCH, {"whose": player}).scalar_one()
    round = game.match.recent[-1]
    row = {
        "whose": player,
        "played_at": clock.now(),
        "match": match_number,
        "format": game.format.name,
        "opponent": game.opponent,
        "gesture": round.you,
        "opponent_gesture": round.them,
        "outcome": round.outcome,
        "randomised": round.you_randomised,
        "rules": game.match.rules.name,
    }
    number = db().execute(_ADD, row).scalar_one()
    if number > KEPT_ROUNDS:
        db().execute(_TRIM, {"player": player, "dropped": number - KEPT_ROUNDS})
    return match_number


def rounds(player: str, after: int = 0) -> list[Round]:
    """The rounds that the charts and the learner read habits from."""
    return [
        Round(Gesture(you) if you else None, Gesture(them), randomised)
        for you, them, randomised in db().execute(_SINCE, {"player": player, "after": after})
    ]


def best_try(player: str, opponent: Opponent) -> Match | None:
    """The match of the best try at this opponent whose rounds are all still kept, and the first of equals."""
    by_number = defaultdict[int, list[Round]](list)
    for number, you, them in db().execute(_ON_THE_LADDER, {"player": player, "against": opponent}):
        by_number[number].append(Round(Gesture(you), Gesture(them)))
    whole = (rounds for rounds in by_number.values() if len(rounds) == TRY_ROUNDS)
    matches = (reduce(Match.play, rounds, TWENTY_ROUNDS.new_match()) for rounds in whole)
    return max(matches, key=lambda match: match.score.net, default=None)


def left_out(player: str) -> set[LeftOut]:
    """The kinds of round that the player has played, and that show no habit."""
    return {LeftOut[name] for name in db().scalars(_LEFT_OUT, {"player": player}) if name}


def outcomes(player: str) -> list[Outcome]:
    """The outcome of every kept round, whatever its rules."""
    return [Outcome(outcome) for outcome in db().scalars(_OUTCOMES, {"player": player})]


def randomised(player: str) -> Score:
    """How the classic throws that were made for the player came out."""
    counts: dict[str, int] = dict(db().execute(_RANDOMISED, {"player": player}).all())
    return Score(counts.get(Outcome.WIN, 0), counts.get(Outcome.LOSS, 0), counts.get(Outcome.TIE, 0))


def rows(player: str) -> Sequence[Row[Any]]:
    return db().execute(select(history).where(_theirs).order_by(history.c.number), {"player": player}).all()


def clear(player: str) -> None:
    """Matches are numbered from 1 again, so a try that is under way draws a new number."""
    db().execute(_this_player.values(matches=0), {"whose": player})
    db().execute(update(tries).where(tries.c.player == player).values(match_number=None))
    db().execute(delete(history).where(_theirs), {"player": player})
