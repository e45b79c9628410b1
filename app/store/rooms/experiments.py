"""An experiment: everyone plays the same number of rounds, and the results are pooled."""

from random import Random

from sqlalchemy import bindparam, select, update

from app.game.computer import Opponent, first_throw, teach
from app.game.learner import Learner
from app.game.match import Match, Throw
from app.game.pool import Pool
from app.game.versus import Versus
from app.store import tables
from app.store.rooms import activities, matches, seats
from app.store.rooms.activities import Activity, Kind
from app.store.rooms.matches import NewMatch, RoomMatch
from app.store.rooms.rooms import Room
from app.store.transaction import db

DEFAULT_ROUNDS = 20
MAX_ROUNDS = 300
CLASSMATE = "classmate"
OPPONENTS = (Opponent.RANDOM, Opponent.LEARNER, CLASSMATE)

_this_activity = tables.activities.c.id == bindparam("activity")
_POOL = select(tables.activities.c.pool).where(_this_activity)
_SAVE_POOL = update(tables.activities).where(_this_activity)
_LEARNER = select(tables.matches.c.learner).where(tables.matches.c.id == bindparam("match"))


def start(room: Room, players: list[int], rounds: int, opponent: str, rng: Random) -> None:
    activity = activities.begin(room, Kind.EXPERIMENT, rounds=rounds, opponent=opponent, pool=Pool())
    unpaired = rng.sample(players, len(players))
    new = []
    while opponent == CLASSMATE and len(unpaired) >= 2:
        new.append(NewMatch(unpaired.pop(), unpaired.pop(), Versus(Match(rounds))))
    matches.start(
        activity, new + [_against_computer(activity, seat, Match(rounds), rng) for seat in unpaired]
    )


def admit(activity: Activity, latecomer: int, rng: Random) -> None:
    matches.start(activity, [_against_computer(activity, latecomer, Match(activity.rounds), rng)])


def throw(activity: Activity, match: RoomMatch, seat_id: int, throw: Throw, rng: Random) -> None:
    versus = matches.throw(match, seat_id, throw)
    computer = {} if match.sealed is None else _computer_after(activity, match, versus.match, rng)
    if matches.save(match, versus, seat_id, **computer):
        pooled = pool(activity)
        pooled.add_last_round(versus.match, students=len(match.seats))
        db().execute(_SAVE_POOL, {"activity": activity.id, "pool": pooled})


def split(activity: Activity, match: RoomMatch, rng: Random) -> None:
    """Let each of a pair play on against the computer, with their score. The absent one may yet come back."""
    matches.close(match)
    for side, seat_id in enumerate(match.seats):
        if seats.by_id(seat_id).gone:
            continue
        carried_on = _against_computer(activity, seat_id, match.versus.match.seen_by(side), rng)
        matches.start(activity, [carried_on], same_round=True)
        if waiting := match.versus.hidden[side]:
            throw(activity, matches.last_two(seat_id)[0], seat_id, waiting, rng)


def pool(activity: Activity) -> Pool:
    pooled: Pool = db().execute(_POOL, {"activity": activity.id}).scalar_one()
    return pooled


def _against_computer(activity: Activity, seat_id: int, match: Match, rng: Random) -> NewMatch:
    return NewMatch(seat_id, None, Versus(match), sealed=first_throw(rng, activity.computer))


def _computer_after(activity: Activity, match: RoomMatch, played: Match, rng: Random) -> dict[str, object]:
    """The columns that change once the computer's sealed throw is spent."""
    learner = _learner_after(activity, match, played) if activity.computer is Opponent.LEARNER else None
    state = learner.dumps() if learner and not played.over else None
    return {"revealed": match.sealed, "sealed": first_throw(rng, learner=learner), "learner": state}


def _learner_after(activity: Activity, match: RoomMatch, played: Match) -> Learner:
    state = db().scalar(_LEARNER, {"match": match.id})
    saved = Learner.loads(state) if state else None
    earlier = [] if saved else matches.rounds_of(activity, match.first_seat)
    learner = saved or Learner()
    teach(learner, [*earlier, played.recent[-1]])
    return learner
