"""The rows of the list of a player's rooms."""

from dataclasses import dataclass
from datetime import date

from babel.dates import format_date

from app.store.rooms import listing
from app.store.rooms.rooms import Room
from app.web.language import language
from app.web.rooms.access import home_url
from app.web.rooms.names import room_title


@dataclass(frozen=True)
class Row:
    room: Room
    title: str
    url: str
    players: int
    date: str


def of_player(player: str) -> list[Row]:
    return [
        Row(room, room_title(room), home_url(room), players, _day(dated) if dated else "")
        for room, players, dated in listing.of_player(player)
    ]


def _day(moment: int) -> str:
    return format_date(date.fromtimestamp(moment), locale=language())
