"""What the top of every page shows. It is read before the page is drawn, since templates run no SQL."""

from flask import session

from app.store import clock
from app.web.duels import listing
from app.web.http import errors
from app.web.language import chooser


def values() -> dict[str, object]:
    # An error page asks the database nothing.
    duel_awaits = not errors.is_shown() and listing.friend_waits()
    return {"duel_awaits": duel_awaits, "rival_awaits": _rival_awaits(), "this_page": chooser.this_page()}


def _rival_awaits() -> bool:
    """Whether today's rival is unplayed, by someone who has played one before."""
    latest = session["solo"].latest_daily if "solo" in session else None
    return latest is not None and latest < clock.today()
