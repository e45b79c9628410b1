"""A league's throws: those that programs have sent for the coming round, and each side's finished rounds."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, select

from app.game.league.letters import Exchange
from app.store import clock
from app.store.database.schema import league_rounds, league_throws
from app.store.database.transaction import db
from app.store.league.leagues import LeagueState

_of_league = league_throws.c.league_id == bindparam("league")
_SEND = insert(league_throws)
_SENT = select(league_throws.c.side, league_throws.c.letters).where(
    _of_league, league_throws.c.number == bindparam("round")
)
_CLEAR = delete(league_throws).where(_of_league)
_RECORD = insert(league_rounds)
_OF_SIDE = (
    select(league_rounds.c.mine, league_rounds.c.theirs)
    .where(league_rounds.c.league_id == bindparam("league"), league_rounds.c.side == bindparam("side"))
    .where(league_rounds.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(league_rounds.c.number)
)


def send(state: LeagueState, side: int, letters: str) -> LeagueState:
    row = {"league_id": state.id, "side": side, "letters": letters, "number": state.played + 1}
    db().execute(_SEND, row | {"stored_at": clock.milliseconds()})
    return state._replace(thrown=state.thrown | {side})


def sent(state: LeagueState) -> dict[int, str]:
    return dict(db().execute(_SENT, {"league": state.id, "round": state.played + 1}).all())


def record(state: LeagueState, rounds: Sequence[Sequence[Exchange]]) -> None:
    """Add the rounds that follow those played, each told from every side."""
    rows = [
        {"league_id": state.id, "side": side, "number": number, "mine": mine, "theirs": theirs}
        for number, round in enumerate(rounds, state.played + 1)
        for side, (mine, theirs) in enumerate(round)
    ]
    db().execute(_RECORD, rows)
    db().execute(_CLEAR, {"league": state.id})


def of_side(state: LeagueState, side: int, after: int = 0) -> list[Exchange]:
    """A side's finished rounds, without so many of the first."""
    wanted = {"league": state.id, "side": side, "first": after + 1, "last": state.played}
    return [Exchange(*row) for row in db().execute(_OF_SIDE, wanted)] if after < state.played else []
