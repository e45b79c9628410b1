"""Beginning a league, and what anyone in its room can see of it afterwards."""

from dataclasses import replace
from itertools import accumulate

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.game.activities import League
from app.game.bot_match import NET, BotMatch
from app.game.league.letters import bot_match_in
from app.store.league import entries, leagues, rounds
from app.store.league.leagues import LeagueState
from app.store.rooms import activities, seats
from app.store.rooms.activities import StoredActivity
from app.store.rooms.visits import Visit
from app.web import forms
from app.web.chance import rng
from app.web.downloads import csv_download
from app.web.forms import see
from app.web.language import _
from app.web.rooms import kinds
from app.web.rooms.access import enter_as_host, is_outdated, look_in, playing_url, projector_url, room_url
from app.web.rooms.kinds.league import settings, spreadsheet
from app.web.rooms.kinds.league.standings import Standings

blueprint = Blueprint("leagues", __name__, url_prefix="/r/<code>")


@blueprint.post("/begin")
def begin(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    stored, page = _latest(visit), room_url(visit.room)
    if stored and stored.activity.is_open and not is_outdated(visit):
        league = replace(stored.activity, rounds=settings.rounds(stored.activity.rounds, page))
        entered = [each for each in entries.of_room(visit.room, locked=True) if each.kind]
        too_long = settings.too_long(visit.room, league.rounds)
        if objection := too_long or settings.objection(len(entered), league.rounds):
            forms.ask_again(objection, page, "rounds")
        entries.begin(stored, league, entered, rng)
    return see(page)


@blueprint.get("/league.csv")
def download(code: str) -> Response:
    visit = look_in(code)
    room, state = visit.room, _finished(visit)
    rows = spreadsheet.rows(room, state, seats.everyone(room), for_host=room.hosted)
    return csv_download(f"rps-league-{room.code}-{state.stored.number}.csv", spreadsheet.COLUMNS, rows)


@blueprint.get("/league")
def earlier(code: str) -> str:
    visit = look_in(code)
    standings, seat = Standings.of(_finished(visit)), visit.own_seat
    return render_template(
        "rooms/league/earlier.html",
        room=visit.room,
        heading=kinds.heading(standings.state.stored),
        standings=standings,
        own=standings.row_of(standings.league.side_of(seat.id)) if seat else None,
        back=playing_url(visit.room),
    )


@blueprint.get("/match")
def match(code: str) -> str:
    """The match between sides `a` and `b`, told from the first."""
    visit = look_in(code)
    state = _finished(visit)
    standings = Standings.of(state)
    one, other = (standings.row_of(request.args.get(name, type=int)) or abort(404) for name in "ab")
    bot_match, theirs = (
        _bot_match(standings, one.side, other.side),
        _bot_match(standings, other.side, one.side),
    )
    nets = (
        [NET[pair] for pair in zip(bot_match.throws, bot_match.opponent_throws, strict=True)]
        if bot_match
        else []
    )
    return render_template(
        "rooms/league/match.html",
        room=visit.room,
        standings=standings,
        one=one,
        other=other,
        bot_match=bot_match,
        their_forfeits=theirs.forfeited if theirs else (),
        running_score=list(enumerate(accumulate(nets, initial=0))),
        back=_way_back(visit, state.stored.number),
    )


def _way_back(visit: Visit, number: int) -> str:
    if visit.room.hosted:
        return projector_url(visit, number)
    is_latest = visit.latest and visit.latest.number == number
    return room_url(visit.room) if is_latest else url_for(".earlier", code=visit.room.code, activity=number)


def _bot_match(standings: Standings, side: int, against: int) -> BotMatch | None:
    opponents = standings.scores.opponents[side]
    if against not in opponents:
        return None
    return bot_match_in(rounds.of_side(standings.state, side), opponents.index(against))


def _latest(visit: Visit) -> StoredActivity[League] | None:
    return activities.if_of_kind(visit.latest, League)


def _finished(visit: Visit) -> LeagueState:
    """The league that the address numbers, or else the room's latest."""
    room = visit.room
    if not (visit.own_seat or room.hosted):
        abort(403, _("Only someone with a seat in this room can do that."))
    if "activity" in request.args:
        stored = activities.if_of_kind(
            activities.numbered(room, request.args.get("activity", 0, int)), League
        )
    else:
        stored = activities.last_of_kind(room, League)
    if stored and not stored.activity.ended:
        abort(403, _("A league’s matches stay secret until it is over."))
    return (stored and leagues.of_activity(stored)) or abort(404)
