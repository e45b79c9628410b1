"""How much each player has done, for a host who gives credit: on Manage, and as `roster.csv`."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.game.activities import Activity, Experiment, League
from app.game.league.letters import all_in
from app.game.match import Score
from app.store.league import leagues, rounds
from app.store.rooms import activities, results, seats, tables
from app.store.rooms.activities import StoredActivity
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.rooms import kinds

COLUMNS = "activity_number activity player rounds_played wins losses ties place forfeits room pretend".split()


class Part(NamedTuple):
    """A player's part in an activity."""

    seat: Seat
    played: int = 0  # the rounds that they threw in
    score: Score = Score()
    place: int | None = None
    forfeits: int = 0


@dataclass(frozen=True)
class Progress:
    """How far the players have got in an experiment."""

    number: int  # the activity's
    rounds: int
    played: Counter[int]  # by seat, and 0 for one that has not begun


def progress(room: Room) -> Progress | None:
    """The progress in the room's last experiment, if it has had one."""
    stored = activities.last_of_kind(room, Experiment)
    if stored is None:
        return None
    played = {seat: table.chair_of(seat).score.total for seat, table in tables.by_seat(stored.id).items()}
    return Progress(stored.number, stored.activity.rounds, Counter(played))


def rows(room: Room) -> Iterator[list[object]]:
    """A row for each player in each activity. Those who have gone appear only where they had a part."""
    everyone = seats.everyone(room)
    for stored in activities.of_room(room):
        league = activities.if_of_kind(stored, League)
        parts = _in_league(league, everyone) if league else _at_tables(stored, everyone)
        for seat, played, score, place, forfeits in parts:
            yield [
                *(stored.number, stored.activity.kind, seat.nickname),
                *(played, score.wins, score.losses, score.ties, place, forfeits),
                *(room.code, seat.pretend),
            ]


def _at_tables(stored: StoredActivity[Activity], everyone: Mapping[int, Seat]) -> Iterator[Part]:
    seated, scores = tables.by_seat(stored.id), results.scores(stored.id)
    forfeits = results.forfeits(stored.id)
    places = kinds.presenter_of(stored.activity).in_csv(stored.activity, for_host=True).places
    for seat in everyone.values():
        if seat.present or seat.id in seated:
            score = scores.get(seat.id, Score())
            yield Part(seat, score.total, score, places.get(seat.id), forfeits.get(seat.id, 0))


def _in_league(stored: StoredActivity[League], everyone: Mapping[int, Seat]) -> Iterator[Part]:
    """Each player's bot over all its matches. Like `league.csv`, this waits for the league's end."""
    begun = leagues.of_activity(stored) if stored.activity.ended else None
    places = {each.side: each.place for each in leagues.scores(begun).standings()} if begun else {}
    for seat in everyone.values():
        side = stored.activity.side_of(seat.id)
        if begun and begun.played and side is not None:
            bout = all_in(rounds.of_side(begun, side))
            yield Part(seat, len(bout.throws) - bout.forfeits, bout.score, places[side], bout.forfeits)
        elif seat.present or side is not None:
            yield Part(seat)
