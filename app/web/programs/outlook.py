"""What a program tells its owner about itself: whose it is, and whether it will play. It is in English."""

import unicodedata
from enum import StrEnum

from flask import url_for

from app.store.league import entries
from app.store.players import players
from app.web.http.addresses import public_url


class Outlook(StrEnum):
    """From the best to the worst. A token carries the letter, so that the program is told of each change."""

    READY = "r"
    AWAY = "a"
    LEFT_OUT = "o"
    NO_LEAGUE = "n"
    NO_SEAT = "s"


SENTENCES = {
    Outlook.READY: "Ready for the league. Leave this running, and it plays when the league begins.",
    Outlook.AWAY: "You are marked as away, so this will not play. Press \"I'm back\" on your room's page.",
    Outlook.LEFT_OUT: "A league is under way without this program. Leave it running for the next.",
    Outlook.NO_LEAGUE: "No league is open in your room. Leave this running, and it plays in the next.",
    Outlook.NO_SEAT: "This player has no seat in a room. For a league, join its room and run this again.",
}


def of(player: str) -> Outlook:
    """The best outlook in any of the player's rooms."""
    return min(map(_at, entries.seats_of(player)), key=list(Outlook).index, default=Outlook.NO_SEAT)


def introduction(player: str) -> list[str]:
    seats = sorted(entries.seats_of(player), key=lambda seat: list(Outlook).index(_at(seat)))
    name = seats[0].nickname if seats else players.session_of(player).get("nickname")
    whose = (
        f'This program plays as "{_in_ascii(name)}".'
        if name
        else "This program's player has no nickname yet."
    )
    return [whose, f"Is that not you, or has your browser become another player? {where_the_address_is()}"]


def where_the_address_is() -> str:
    return f"Copy your address from {public_url(url_for('bots.builder'))} and put it after the command."


def _at(seat: entries.SeatOfPlayer) -> Outlook:
    if seat.away:
        return Outlook.AWAY
    if seat.league is None or seat.league.ended:
        return Outlook.NO_LEAGUE
    return Outlook.LEFT_OUT if seat.league.has_begun else Outlook.READY


def _in_ascii(name: str) -> str:
    """The protocol is plain ASCII, so accents are dropped and other letters are given by their numbers."""
    bare = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return bare.encode("unicode_escape").decode()
