"""Moving on what no player moves: a league of bots, and the students of a pretend class."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from app.game.activities import League
from app.store.league import leagues, moving
from app.store.rooms import activities, pretend
from app.store.rooms.activities import StoredActivity
from app.store.rooms.visits import Visit
from app.web import forms
from app.web.chance import rng
from app.web.forms import see
from app.web.rooms.access import enter_as_host, playing_url, room_url

blueprint = Blueprint("stepping", __name__, url_prefix="/r/<code>")

# A league of built bots could be over before anyone looks up, so the wall's script takes so many steps.
WATCHED_STEPS = 20


@blueprint.post("/step")
def step(code: str) -> ResponseReturnValue:
    visit = enter_as_host(code)
    watched = forms.choice("watched", ("yes", "no"), "no") == "yes"
    if not _move(visit, watched) and watched:
        return "", 204  # so the script stops, even in a hidden tab, which hears no other news
    return see(playing_url(visit.room) if "playing" in request.form else room_url(visit.room))


def _move(visit: Visit, watched: bool) -> bool:
    """Take a step, and say whether there was anything to move."""
    if visit.latest is None or visit.latest.activity.ended:
        return False
    if league := activities.if_of_kind(visit.latest, League):
        return _move_league(league, watched)
    return visit.room.pretend and not visit.room.paused and pretend.step(visit.room, visit.latest, rng)


def _move_league(stored: StoredActivity[League], watched: bool) -> bool:
    begun = leagues.of_activity(stored)
    if begun is None:
        return False
    begun = moving.move_clocks(begun)
    if begun.can_move:
        moving.play_on(begun, rng, most_rounds=begun.league.rounds // (WATCHED_STEPS if watched else 1))
    return True
