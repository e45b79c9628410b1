"""The route that programs call. It has no session and no CSRF token: the key in its address says who asks."""

import re

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from app import holding
from app.game.programs.tokens import Token
from app.store import programs, transaction
from app.store.leagues import entries
from app.store.programs import Program
from app.web.http import csrf
from app.web.programs import answers, calls
from app.web.programs.answers import BYE, UNREADABLE, Answer, goodbye

blueprint = Blueprint("protocol", __name__)
csrf.protection.exempt(blueprint)

_UNKNOWN_KEY = goodbye(
    "This file's key is unknown, or has been replaced. Copy the site's new address into ADDRESS."
)
_REPLACED = goodbye("Another copy of your program has started and taken over, so this one ends.")


@blueprint.post("/b/<key>")
def call(key: str) -> Response:
    if (this := holding.this_call()) and this.wait:
        return _after(this.wait, key)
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
        wait = holding.Wait(answer.wait.poll, answer.wait.hold_ms / 1000, kept=(token, complaints, answer))
        holding.wait_for(wait)
        return _after(wait, key)
    return _told(program, complaints, answer)


def _after(wait: holding.Wait, key: str) -> Response:
    """The answer as it stands once there is news or its time is up. One that was not held says `sleep`."""
    token, complaints, answer = wait.kept
    if not wait.was_held:
        return _plain([*complaints, *answer.lines[:-1], f"sleep {answer.wait.sleep_ms}", answer.lines[-1]])
    if not wait.poll.has_news:
        return _plain(complaints + answer.lines)
    with transaction.unlocked():
        program = programs.by_key(key)
        if program is None or program.copy != token.copy:
            return _plain((_REPLACED if program else _UNKNOWN_KEY).lines)
        answer = answers.owed(program, token)
    return _told(program, complaints, answer)


def _told(program: Program, complaints: list[str], answer: Answer) -> Response:
    if answer.lines[-1] == BYE and answer != UNREADABLE:
        programs.note_goodbye(program)
        entries.note_change(program.player)
        transaction.commit()
    return _plain(complaints + answer.lines)


def _plain(lines: list[str], status: int = 200) -> Response:
    return Response("".join(f"{line}\n" for line in lines), status, mimetype="text/plain")


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_error: Exception) -> Response:
    return _plain(goodbye("That request was too large: the limit is 16 KB.").lines, 413)
