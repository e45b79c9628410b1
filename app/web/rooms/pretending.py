"""Filling a pretend class's seats."""

from app.game.pretend.students import CLASS_SIZE
from app.store.rooms import pretend
from app.store.rooms.rooms import Room
from app.web import nicknames


def seat_students(room: Room) -> None:
    names: list[str] = []
    while len(names) < CLASS_SIZE:
        names.append(nicknames.generated(nicknames.among(names)))
    pretend.seat(room, names)
