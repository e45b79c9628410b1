"""Moving a league on. Nothing runs in the background: programs' requests and a host's steps do it all."""

from random import Random

from app import holding
from app.game.activities import Changes
from app.game.league.letters import Exchange
from app.game.league.round_robin import RoundRobin
from app.store import clock, programs
from app.store.database.transaction import available_since, unlocked
from app.store.league import leagues, rounds
from app.store.league.leagues import LeagueState
from app.store.rooms import counters, locks, play

# So many throws of the site's own bots take a few milliseconds, and need not queue behind longer work.
FEW_THROWS = 2000
# A shorter wait is left for the next request to charge, so that in a brisk league no throw locks its row.
SHORTEST_MOVE_MS, SILENCE_CHECKED_EVERY_MS = 200, 2000


def move_clocks(state: LeagueState) -> LeagueState:
    """Charge the awaited programs for the wait, up to the moment at which this request came."""
    came_at = clock.milliseconds() - holding.milliseconds_waited()
    if not _is_worth_moving(state, came_at):
        return state
    state = leagues.lock(state.id) or state
    now = clock.milliseconds()
    idle_since = now if state.is_paused else max(state.thrown_at, available_since())
    clocks = state.clocks.move(state.awaited, silent(state), idle_since=idle_since, came_at=came_at, now=now)
    return leagues.set_clocks(state, clocks)


def silent(state: LeagueState) -> set[int]:
    return state.clocks.silent(programs.heard_in(state.id), clock.milliseconds())


def play_on(state: LeagueState, rng: Random, most_rounds: int) -> None:
    """Play the round that nobody is awaited for or, with no program left in, a slice of rounds.

    They are played with no lock held, and then saved unless another request has played them meanwhile.
    """
    with unlocked():
        sent, matches = rounds.sent(state), leagues.matches(state)
    if matches is None:
        return
    many = 1 if state.clocks.left else min(matches.rounds_in_a_slice, most_rounds, state.rounds_left)
    if many * len(matches.site_bots.keys() - sent.keys()) * (len(state.league.entrants) - 1) > FEW_THROWS:
        holding.move_to(holding.Lane.LONG_WORK)
    finished = []
    for number in range(many):
        matches, round = matches.play({} if number else sent, rng)
        finished.append(round)
    locks.share_room(state.room_code)
    now = leagues.lock(state.id)
    if now and now.played == state.played and not now.league.ended:
        _save(now, matches, finished, threw=set(sent))


def _save(state: LeagueState, matches: RoundRobin, finished: list[list[Exchange]], threw: set[int]) -> None:
    league, played = state.league.with_built_bots(matches.site_bots), state.played + len(finished)
    # The throws that a program had sent before it was taken out stand.
    gone = {side: state.played + 1 + (side in threw) for side in league.programs.values()}
    missed = {
        side: round for side, round in gone.items() if side not in state.clocks.left and round <= played
    }
    rounds.record(state, finished)
    leagues.save(state, matches, played, state.clocks.next_round(clock.milliseconds(), missed))
    play.apply(state.stored, league.end() if played == league.rounds else Changes(league))
    counters.tell_onlookers(state.stored.room_id)


def _is_worth_moving(state: LeagueState, came_at: int) -> bool:
    clocks, awaited = state.clocks, state.awaited
    # While most are awaited nobody is charged, and a move can only find that they have fallen silent.
    shortest = (
        SILENCE_CHECKED_EVERY_MS if clocks.are_most(awaited) else min(SHORTEST_MOVE_MS, state.shortest_clock)
    )
    return bool(awaited) and came_at - max(clocks.moved_at, state.thrown_at) >= shortest
