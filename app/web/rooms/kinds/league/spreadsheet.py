"""A league's matches as rows of `league.csv`: one for each side of each."""

from collections.abc import Iterator, Mapping

from markupsafe import Markup

from app.game.activities.league import Entrant
from app.game.league.letters import bot_match_in
from app.store.league import rounds
from app.store.league.leagues import LeagueState
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.web.language import speaking
from app.web.language.catalogues import ENGLISH
from app.web.rooms.kinds.league.standings import Standings
from app.web.rooms.names import Names

MATCH_COLUMNS = (
    "player kind opponent opponent_kind wins losses ties forfeits throws opponent_throws name opponent_name"
).split()
COLUMNS = ["activity_number", *MATCH_COLUMNS, "room", "pretend"]


def rows(
    room: Room, state: LeagueState, seats: Mapping[int, Seat], *, for_host: bool
) -> Iterator[list[object]]:
    entrants = state.league.entrants
    names = [_name(entrant, side, seats, for_host) for side, entrant in enumerate(entrants)]
    standings = Standings.of(state, Names(seats))
    with speaking(ENGLISH):
        shown = [Markup(name).striptags() for name in standings.by_side]
    for side, opponents in enumerate(standings.scores.opponents):
        played = rounds.of_side(state, side)
        owner = entrants[side].seat
        pretend = seats[owner].pretend if owner else room.pretend
        for other in sorted(opponents):
            bot_match = bot_match_in(played, opponents.index(other))
            score = bot_match.score
            yield [
                *(state.stored.number, names[side], entrants[side].kind, names[other], entrants[other].kind),
                *(
                    score.wins,
                    score.losses,
                    score.ties,
                    bot_match.forfeits,
                    bot_match.throws,
                    bot_match.opponent_throws,
                ),
                *(shown[side], shown[other], room.code, pretend),
            ]


def _name(entrant: Entrant, side: int, seats: Mapping[int, Seat], for_host: bool) -> str:
    if entrant.seat is None:
        return str(entrant.house)
    seat = seats[entrant.seat]
    return f"removed player {side + 1}" if seat.removed and not for_host else seat.nickname
