"""What a pretend class adds to a room's forms and pages."""

from app.game.activities import Activity, League
from app.game.pretend.students import CLASS_SIZE, MOST_LEAGUE_ROUNDS
from app.store.rooms import pretend
from app.store.rooms.rooms import Room
from app.web import nicknames
from app.web.language import _


def seat_students(room: Room) -> None:
    names: list[str] = []
    while len(names) < CLASS_SIZE:
        names.append(nicknames.generated(nicknames.among(names)))
    pretend.seat(room, names)


def objection(room: Room, activity: Activity) -> str | None:
    """Why a pretend class cannot play this."""
    if room.pretend and isinstance(activity, League) and activity.rounds > MOST_LEAGUE_ROUNDS:
        return _("In a pretend class, set Rounds to %(most)s or less.", most=MOST_LEAGUE_ROUNDS)
    return None
