"""The route that programs call. It has no session and no CSRF token: the key in its address says who asks."""

import re

from flask import Blueprint, Response, current_app, request
from werkzeug.exceptions import RequestEntityTooLarge

from app import holding
from app.game.programs.tokens import Token
from app.store import programs, transaction
from app.store.leagues import entries
from app.web.http import csrf
from app.web.programs import answers, calls
from app.web.programs.answers import BYE, UNREADABLE, Answer, Wait, goodbye

blueprint = Blueprint("protocol", __name__)
csrf.protection.exempt(blueprint)

_UNKNOWN_KEY = goodbye(
    "This file's key is unknown, or has been replaced. Copy the site's new address into ADDRESS."
)
_REPLACED = goodbye("Another copy of your program has started and taken over, so this one ends.")


@blueprint.post("/b/<key>")
def call(key: str) -> Response:
    # The body comes before the lock, or one slow program would stall everyone on SQLite.
    turn, throws = request.form.get("turn"), request.form.get("throws")
    program = programs.lock(key) if re.fullmatch(r"[0-9a-f]{32}", key) else None
    if program is None:
        return _plain(_UNKNOWN_KEY.lines, 404)
    if turn is None:
        program = calls.start_copy(program)
        token, complaints = Token(program.copy), list[str]()
    else:
        read = Token.read(turn)
        if read is None or read.copy > program.copy or read.series > program.series:
            return _plain(UNREADABLE.lines)
        if read.copy < program.copy:
            return _plain(_REPLACED.lines)
        token = read
        program, complaints = calls.take(program, token, throws)
    with transaction.unlocked():
        answer = answers.owed(program, token)
    if answer.wait:
        answer = _held(key, token, answer, answer.wait)
    if answer.lines[-1] == BYE and answer not in (UNREADABLE, _UNKNOWN_KEY, _REPLACED):
        programs.note_goodbye(program)
        entries.note_change(program.player)
        transaction.commit()
    return _plain(complaints + answer.lines)


def _held(key: str, token: Token, answer: Answer, wait: Wait) -> Answer:
    """The answer as it stands once there is news or its time is up. One that cannot be held says `sleep`."""
    offer: holding.Holding | None = request.environ.get(holding.ENVIRON_KEY)
    lookout = current_app.extensions["lookout"]
    with transaction.unlocked():
        if not (offer and lookout.hold(wait.poll, wait.hold_ms / 1000, offer.places, offer.must_end)):
            return Answer([*answer.lines[:-1], f"sleep {wait.sleep_ms}", answer.lines[-1]])
        if not wait.poll.has_news:
            return answer
        program = programs.by_key(key)
        if program is None:
            return _UNKNOWN_KEY
        return answers.owed(program, token) if program.copy == token.copy else _REPLACED


def _plain(lines: list[str], status: int = 200) -> Response:
    return Response("".join(f"{line}\n" for line in lines), status, mimetype="text/plain")


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_error: Exception) -> Response:
    return _plain(goodbye("That request was too large: the limit is 16 KB.").lines, 413)
