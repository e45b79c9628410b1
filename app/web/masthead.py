"""What the top of every page shows. It is read before the page is drawn, since templates run no SQL."""

from flask import session

from app.store import clock
from app.web import language_menu
from app.web.duels import listing
from app.web.http import errors


def values() -> dict[str, object]:
    # An error page asks the database nothing.
    duel_awaits = not errors.is_shown() and listing.friend_waits()
    return {
        "duel_awaits": duel_awaits,
        "rival_awaits": _rival_awaits(),
        "this_page": language_menu.this_page(),
    }


def _rival_awaits() -> bool:
    """Whether today's rival is unplayed, by someone who has played one before."""
    latest = session.get("latest_daily")
    return latest is not None and latest < clock.today()
