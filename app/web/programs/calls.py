"""What a program's request changes: it starts a copy, or plays a round. The program's row must be locked."""

from collections.abc import Sequence
from typing import NamedTuple

from app.game.league import letters
from app.game.practice import Practising
from app.game.programs.tokens import Token
from app.store import clock, practices, programs
from app.store.database.transaction import commit
from app.store.league import entries, leagues, moving, rounds
from app.store.league.leagues import LeagueState
from app.store.programs import Program
from app.store.rooms import locks
from app.web.chance import rng
from app.web.http import limits
from app.web.programs import outlook
from app.web.programs.answers import why_out

# A call is noted no more often than this, which spares most of a league's requests a write.
NOTED_EVERY_MS = 1000


class Taken(NamedTuple):
    program: Program
    said: Sequence[str] = ()
    state: LeagueState | None = None  # its league, if that is known to stand so


def start_copy(program: Program) -> Taken:
    """Let a copy that has just started take over. It carries on in its league, or else is given Practice."""
    program, said = _note_call(program, plays=True), outlook.introduction(program.player)
    state = leagues.by_id(program.league_id)
    if state and state.has_playing(program.side):
        return Taken(programs.change(program, copy=program.copy + 1), said)
    if state and not state.league.ended:
        said.append(why_out(state, program.side))
    practice = Practising.start(rng) if limits.allows(limits.PRACTICES, program.player) else None
    fresh = {"copy": program.copy + 1, "series": program.series + 1, "league_id": None, "practice": practice}
    return Taken(programs.change(program, **fresh), said)


def take(program: Program, token: Token, throws: str | None) -> Taken:
    """Take the throws, if they are the first for their round."""
    program = _note_call(program, plays=token.rounds is not None)
    if token.series != program.series or token.rounds is None:
        return Taken(program)
    if program.league_id:
        return _take_in_league(program, leagues.keep(program.league_id), token.rounds, throws)
    practice = program.practice
    if practice is None or practice.is_over or throws is None or token.rounds != len(practice.rounds):
        return Taken(program)
    matches = len(practice.opponents)
    practice = practice.play(letters.read(throws, matches), rng)
    if practice.is_over:
        practices.save(program.player, practice.result())
    program = programs.change(program, practice=practice)
    commit(is_news=practice.is_over)
    return Taken(program, _complaints(throws, matches))


def _take_in_league(program: Program, state: LeagueState | None, seen: int, throws: str | None) -> Taken:
    side = program.side
    if state is None or not state.has_playing(side):
        return Taken(program)
    matches, sent = len(state.league.entrants) - 1, throws if seen == state.played else None
    if side in state.thrown or sent is not None:
        state = moving.move_clocks(state)
    if sent is not None and side in state.awaited:
        state = rounds.send(state, side, letters.read(sent, matches))
    commit(is_news=False)  # a round's end is the news
    # On PostgreSQL several may throw at once, and only after its commit can the last see that it is the last.
    return Taken(
        program, _complaints(sent, matches) if sent is not None else [], None if locks.needed() else state
    )


def _note_call(program: Program, *, plays: bool) -> Program:
    now = clock.milliseconds()
    if now - program.called_at < NOTED_EVERY_MS:
        return program
    if not program.is_there:
        entries.note_change(program.player)
    return programs.change(program, called_at=now, played_at=now if plays else program.played_at)


def _complaints(throws: str, matches: int) -> list[str]:
    if len(throws) == matches:
        return []
    return [f"That was {len(throws)} throws for {matches} matches, so you lose this round in all of them."]
