"""The forms that have counted, and where each led. `app/web/http/once.py` says what for."""

from typing import NamedTuple

from sqlalchemy import delete, insert, or_, select

from app.store import clock
from app.store.database.schema import answered_forms
from app.store.database.transaction import db
from app.store.players.secrecy import hashed, masked

KEPT_DAYS = 2
MOST_FOR_A_PLAYER = 200


class SentForm(NamedTuple):
    contents: str  # its route, and all its fields but the CSRF token
    player: str
    csrf_token: str


def answer_to(form: SentForm) -> str | None:
    # A form may have made its browser another player. It then comes again with the same CSRF token.
    same_sender = or_(
        answered_forms.c.player == form.player,
        answered_forms.c.csrf_token == hashed(form.csrf_token or form.player),
    )
    same_form = answered_forms.c.contents == hashed(form.contents)
    location = db().scalar(select(answered_forms.c.location).where(same_form, same_sender))
    return location and masked(location, form.contents).decode()


def add(form: SentForm, location: str) -> None:
    theirs = answered_forms.c.player == form.player
    newest_first = (
        select(answered_forms.c.contents).where(theirs).order_by(answered_forms.c.expires_at.desc())
    )
    oldest = answered_forms.c.contents.in_(newest_first.offset(MOST_FOR_A_PLAYER - 1))
    db().execute(delete(answered_forms).where(theirs, oldest))
    row = {
        "contents": hashed(form.contents),
        "player": form.player,
        "csrf_token": hashed(form.csrf_token or form.player),
        "location": masked(location.encode(), form.contents),  # it may hold a private link
        "expires_at": clock.in_days(KEPT_DAYS),
    }
    db().execute(insert(answered_forms), row)
