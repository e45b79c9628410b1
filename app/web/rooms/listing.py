"""The rows of the list of a player's rooms."""

from dataclasses import dataclass

from app.store.rooms import listing
from app.store.rooms.rooms import Room
from app.web.rooms.access import home_url
from app.web.rooms.names import dated, room_title


@dataclass(frozen=True)
class ListedRoom:
    room: Room
    title: str
    url: str
    players: int
    began: str | None  # its date, for a script
    date: str


def of_player(player: str) -> list[ListedRoom]:
    return [
        ListedRoom(room, room_title(room), home_url(room), players, *dated(moment))
        for room, players, moment in listing.of_player(player)
    ]
