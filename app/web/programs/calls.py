"""What a program's request changes: it starts a copy, or plays a round. The program's row must be locked."""

from app.game.league import letters
from app.game.programs.practising import Practising
from app.game.programs.tokens import Token
from app.store import bots, clock, programs
from app.store.leagues import entries, leagues, moving
from app.store.programs import Program
from app.web.http import limits
from app.web.player import rng


def start_copy(program: Program) -> Program:
    """Let a copy that has just started take over. It carries on in its league, or else is given Practice."""
    program = _note_call(program, plays=True)
    begun = leagues.by_id(program.league_id)
    if begun and begun.has_playing(program.side):
        return programs.change(program, copy=program.copy + 1)
    practice = Practising.start(rng) if limits.allows(limits.PRACTICES, program.player) else None
    return programs.change(
        program, copy=program.copy + 1, series=program.series + 1, league_id=None, practice=practice
    )


def take(program: Program, token: Token, throws: str | None) -> tuple[Program, list[str]]:
    """Play the throws, if they are the first for their round. Also return what to say about them."""
    program = _note_call(program, plays=token.rounds is not None)
    if token.series != program.series or token.rounds is None:
        return program, []
    if program.league_id:
        return program, _take_in_league(program.league_id, program.side, token.rounds, throws)
    practice = program.practice
    if practice is None or practice.is_over or throws is None or token.rounds != len(practice.rounds):
        return program, []
    matches = len(practice.opponents)
    practice = practice.play(letters.read(throws, matches), rng)
    if practice.is_over:
        bots.save_practice(program.player, practice.result())
    return programs.change(program, practice=practice), _complaints(throws, matches)


def _take_in_league(id: str, side: int, seen: int, throws: str | None) -> list[str]:
    begun = leagues.lock(id)
    if begun is None or not begun.has_playing(side):
        return []
    complaints, matches = [], len(begun.league.entrants) - 1
    if begun.clocks.has_thrown(side):
        begun = moving.move_clocks(begun)
    elif throws is not None and seen == begun.played:
        begun = moving.throw(begun, side, letters.read(throws, matches))
        complaints = _complaints(throws, matches)
    if begun.can_move:
        moving.play_on(begun, rng, most_rounds=1)
    return complaints


def _note_call(program: Program, *, plays: bool) -> Program:
    if not program.is_there:
        entries.note_change(program.player)
    now = clock.milliseconds()
    return programs.change(program, called_at=now, played_at=now if plays else program.played_at)


def _complaints(throws: str, matches: int) -> list[str]:
    if len(throws) == matches:
        return []
    return [
        f"say That was {len(throws)} throws for {matches} matches, so you lose this round in all of them."
    ]
