"""The rows of the list of a player's rooms."""

from dataclasses import dataclass

from app.store.rooms import listing
from app.store.rooms.rooms import Room
from app.web.rooms.access import home_url
from app.web.rooms.names import room_title


@dataclass(frozen=True)
class ListedRoom:
    room: Room
    title: str
    url: str
    players: int
    began: int | None


def of_player(player: str) -> list[ListedRoom]:
    return [
        ListedRoom(room, room_title(room), home_url(room), players, moment)
        for room, players, moment in listing.of_player(player)
    ]
