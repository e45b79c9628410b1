"""Moving a league on. Nothing runs in the background: programs' requests and the wall's steps do it all."""

from random import Random

from app import holding
from app.game.league.round_robin import RoundRobin
from app.store import clock
from app.store.leagues import leagues, rounds
from app.store.leagues.leagues import Begun
from app.store.rooms import counters, locks, play
from app.store.transaction import unlocked

# So many throws of the site's own bots take a few milliseconds, and need not queue behind longer work.
FEW_THROWS = 2000


def throw(begun: Begun, side: int, letters: str) -> Begun:
    """Take an awaited program's throws for the coming round. The league must be locked."""
    rounds.send(begun, side, letters)
    return leagues.set_clocks(begun, begun.clocks.move(clock.milliseconds()).stop(side))


def move_clocks(begun: Begun) -> Begun:
    """Charge the awaited programs for the wait. The league must be locked."""
    return leagues.set_clocks(begun, begun.clocks.move(clock.milliseconds()))


def play_on(begun: Begun, rng: Random, most_rounds: int) -> None:
    """Play the round that nobody is awaited for or, with no program left in, a slice of rounds.

    They are played with no lock held, and then saved unless another request has played them meanwhile.
    """
    with unlocked():
        sent, matches = rounds.sent(begun), leagues.matches(begun)
    if matches is None:
        return
    many = 1 if begun.clocks.left else min(matches.rounds_in_a_slice, most_rounds, begun.rounds_left)
    if _throws(matches, many) > FEW_THROWS:
        holding.move_to(holding.Lane.LONG_WORK)
    finished = []
    with unlocked():
        for _ in range(many):
            matches, round = matches.play(sent, rng)
            finished.append(round)
            sent = {}
    locks.share_room(begun.room_code)
    now = leagues.lock(begun.id)
    if now and now.played == begun.played and not now.league.ended:
        rounds.record(now, finished)
        leagues.save(now, matches, now.played + many)
        counters.tell_onlookers(now.stored.room_id)
        if many == now.rounds_left:
            play.apply(now.stored, now.league.end())


def _throws(matches: RoundRobin, rounds: int) -> int:
    return rounds * sum(len(mind.pasts) for mind in matches.minds.values())
