"""A league's rounds and limits, as the host's forms meet them."""

from flask import request

from app.game.activities.league import (
    FEWEST_ROUNDS,
    MOST_ENTRIES,
    MOST_ENTRY_ROUNDS,
    MOST_ROUNDS,
    most_rounds,
)
from app.game.pretend.students import MOST_LEAGUE_ROUNDS
from app.game.text import bare
from app.store.rooms.rooms import Room
from app.web import forms
from app.web.language import _


def rounds(default: int, asking_page: str) -> int:
    typed = bare(request.form.get("rounds", str(default)))
    if not (typed.isdecimal() and len(typed) < 10 and FEWEST_ROUNDS <= int(typed) <= MOST_ROUNDS):
        limits = {"fewest": FEWEST_ROUNDS, "most": MOST_ROUNDS}
        forms.ask_again(
            _("Rounds must be a whole number from %(fewest)s to %(most)s.", **limits), asking_page
        )
    return int(typed)


def too_long(room: Room, rounds: int) -> str | None:
    if room.pretend and rounds > MOST_LEAGUE_ROUNDS:
        return _("In a pretend class, set Rounds to %(most)s or less.", most=MOST_LEAGUE_ROUNDS)
    return None


def objection(entries: int, rounds: int) -> str | None:
    """Why a league of this size cannot begin."""
    if not entries:
        return _("No bot is ready yet. The league needs at least one.")
    if entries > MOST_ENTRIES:
        return _(
            "Too many bots are ready: the limit is %(most)s, and you have %(entries)s. "
            "Mark some players as away, under Manage.",
            most=MOST_ENTRIES,
            entries=entries,
        )
    if rounds > most_rounds(entries):
        return _(
            "That is too many rounds for so many bots: bots times rounds can be %(limit)s at most. "
            "Set Rounds to %(fits)s or less.",
            limit=MOST_ENTRY_ROUNDS,
            fits=most_rounds(entries),
        )
    return None
