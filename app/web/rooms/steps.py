"""Whether a host's page should move on what no player moves: a league, or a pretend class."""

from app.game.activities import League
from app.store.rooms import pretend
from app.store.rooms.visits import Visit
from app.web.language import _


def label(visit: Visit) -> str | None:
    """The words on the button for a step, if one is due. Pausing the wall pauses the steps too."""
    room, latest = visit.room, visit.latest
    if not room.hosted or room.paused or latest is None or latest.activity.ended:
        return None
    if isinstance(latest.activity, League):
        return _("Play on") if latest.activity.has_begun else None
    return _("Let the pretend students throw") if room.pretend and pretend.awaited(room, latest) else None
