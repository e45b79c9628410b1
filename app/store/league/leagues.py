"""A league's own rows: a small one that changes with each throw, and a large one with each round."""

import secrets
from typing import Any, NamedTuple

from sqlalchemy import Select, Text, bindparam, cast, func, insert, select, update

from app.game.activities import League
from app.game.league.clocks import FULL, Clocks
from app.game.league.round_robin import RoundRobin
from app.game.league.scores import Scores
from app.store import clock
from app.store.database import schema
from app.store.database.schema import league_matches, league_throws, leagues, rooms
from app.store.database.transaction import db
from app.store.rooms import activities
from app.store.rooms.activities import StoredActivity


class LeagueState(NamedTuple):
    """A league that has begun, as it stands."""

    id: str
    played: int  # rounds
    clocks: Clocks
    room_code: str
    room_phase: int  # it rises as the league ends
    is_paused: bool  # its projector is
    thrown: set[int]  # the sides that have sent throws for the coming round
    thrown_at: int  # when the latest of those were stored
    stored: StoredActivity[League]

    @property
    def league(self) -> League:
        return self.stored.activity

    @property
    def rounds_left(self) -> int:
        return self.league.rounds - self.played

    @property
    def counter(self) -> int:
        return self.played + self.room_phase

    @property
    def awaited(self) -> set[int]:
        return set() if self.league.ended else self.clocks.left.keys() - self.thrown

    @property
    def shortest_clock(self) -> int:
        return min((self.clocks.left[side] for side in self.awaited), default=FULL)

    @property
    def can_move(self) -> bool:
        """Whether its next round can be played."""
        return not self.league.ended and not self.awaited

    def has_dropped(self, side: int) -> bool:
        """Whether this program is out, and has missed a round or will."""
        return side in self.clocks.out if self.league.ended else side not in self.clocks.left

    def has_playing(self, side: int) -> bool:
        return not self.league.ended and side in self.clocks.left


_in_rooms = leagues.join(schema.activities).join(rooms)
_OWN = (leagues.c.id, leagues.c.played, leagues.c.clocks, rooms.c.code, rooms.c.phase, rooms.c.paused)
_coming = (league_throws.c.league_id == leagues.c.id) & (league_throws.c.number == leagues.c.played + 1)
_thrown = select(func.aggregate_strings(cast(league_throws.c.side, Text), " ")).where(_coming)
_thrown_at = select(func.max(league_throws.c.stored_at)).where(_coming)
_ALL = select(
    *_OWN, _thrown.scalar_subquery(), _thrown_at.scalar_subquery(), *activities.COLUMNS
).select_from(_in_rooms)
_BY_ID = _ALL.where(leagues.c.id == bindparam("league"))
_LOCK = _BY_ID.with_for_update(of=leagues, key_share=True)
_KEEP = _BY_ID.with_for_update(of=leagues, key_share=True, read=True)
_OF_ACTIVITY = _ALL.where(leagues.c.activity_id == bindparam("activity"))
_CHANGE = update(leagues).where(leagues.c.id == bindparam("league"))
_its_matches = league_matches.c.league_id == bindparam("league")
_SCORES = select(league_matches.c.scores).where(_its_matches)
_MATCHES = (
    _SCORES.add_columns(league_matches.c.site_bots)
    .join(leagues)
    .where(leagues.c.played == bindparam("rounds"))
)
_SAVE_MATCHES = update(league_matches).where(_its_matches)


def add(stored: StoredActivity[League], league: League, matches: RoundRobin) -> str:
    id, clocks = secrets.token_hex(8), Clocks.start(league.programs.values(), clock.milliseconds())
    db().execute(insert(leagues), {"id": id, "activity_id": stored.id, "played": 0, "clocks": clocks})
    db().execute(
        insert(league_matches), {"league_id": id, "scores": matches.scores, "site_bots": matches.site_bots}
    )
    return id


def by_id(id: str | None) -> LeagueState | None:
    return _one(_BY_ID, league=id) if id else None


def keep(id: str) -> LeagueState | None:
    """The league, kept from deletion until the commit. Unlike `lock`, this makes no program wait."""
    return _one(_KEEP, league=id)


def lock(id: str) -> LeagueState | None:
    return _one(_LOCK, league=id)


def of_activity(stored: StoredActivity[League]) -> LeagueState | None:
    return _one(_OF_ACTIVITY, activity=stored.id)


def set_clocks(state: LeagueState, clocks: Clocks) -> LeagueState:
    db().execute(_CHANGE, {"league": state.id, "clocks": clocks})
    return state._replace(clocks=clocks)


def scores(state: LeagueState) -> Scores:
    found: Scores = db().execute(_SCORES, {"league": state.id}).scalar_one()
    return found


def matches(state: LeagueState) -> RoundRobin | None:
    """Its matches, unless it has moved on since it was read, or has been deleted."""
    row = db().execute(_MATCHES, {"league": state.id, "rounds": state.played}).first()
    return RoundRobin(*row) if row else None


def save(state: LeagueState, matches: RoundRobin, played: int, clocks: Clocks) -> None:
    """Save the league as it stands after so many rounds."""
    db().execute(_CHANGE, {"league": state.id, "played": played, "clocks": clocks})
    site_bots = matches.site_bots if played < state.league.rounds else {}
    db().execute(_SAVE_MATCHES, {"league": state.id, "scores": matches.scores, "site_bots": site_bots})


def _one(statement: Select[*tuple[Any, ...]], **values: object) -> LeagueState | None:
    row = db().execute(statement, values).first()
    if row is None:
        return None
    id, played, clocks, code, phase, paused, thrown, thrown_at, *activity = row
    stored: StoredActivity[League] = activities.from_row(*activity)
    clocks, sides = clocks.without(stored.activity.withdrawn), set(map(int, (thrown or "").split()))
    return LeagueState(id, played, clocks, code, phase, paused, sides, thrown_at or 0, stored)
