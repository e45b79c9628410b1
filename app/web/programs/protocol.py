"""The route that programs call. It has no session and no CSRF token: the key in its address says who asks."""

import re

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from app import holding
from app.game.programs.tokens import Token
from app.store import programs
from app.store.database import transaction
from app.store.league import entries, leagues, moving
from app.store.league.leagues import LeagueState
from app.store.programs import Program
from app.web.chance import rng
from app.web.http import csrf
from app.web.programs import answers, calls, outlook
from app.web.programs.answers import BYE, LONGEST_HOLD_MS, UNREADABLE, Answer, goodbye

blueprint = Blueprint("protocol", __name__)
csrf.protection.exempt(blueprint)

_REPLACED = goodbye("Another copy of your program has started and taken over, so this one ends.")


@blueprint.post("/b/<key>")
def call(key: str) -> Response:
    if (this := holding.this_call()) and this.wait:
        return _after(this.wait, key)
    program = programs.lock(key) if re.fullmatch(r"[0-9a-f]{32}", key) else None
    if program is None:
        return _unknown_key()
    if "turn" in request.form:
        token = Token.read(request.form["turn"])
        if token is None or token.copy > program.copy or token.series > program.series:
            return _plain(UNREADABLE.lines)
        if token.copy < program.copy:
            return _plain(_REPLACED.lines)
        program, said, state = calls.take(program, token, request.form.get("throws"))
    else:
        program, said, state = calls.start_copy(program)
        token = Token(program.copy)
    opening = [f"say {sentence}" for sentence in said]
    with transaction.unlocked():
        state = state or leagues.by_id(program.league_id)
    if state and state.can_move and token.rounds is not None:
        moving.play_on(state, rng, most_rounds=1)
        state = None
    answer = _owed(program, token, state)
    if answer.wait is None:
        return _told(program, opening, answer)
    seconds = min(answer.wait.hold_ms, LONGEST_HOLD_MS - holding.milliseconds_waited()) / 1000
    wait = holding.Wait(answer.wait.poll, max(0, seconds), kept=(token, opening, answer))
    holding.wait_for(wait)
    return _after(wait, key)


def _after(wait: holding.Wait, key: str) -> Response:
    """The answer as it stands once there is news or its time is up. One that was not held says `sleep`."""
    token, opening, answer = wait.kept
    if not wait.was_held:
        return _plain([*opening, *answer.lines[:-1], f"sleep {answer.wait.sleep_ms}", answer.lines[-1]])
    if not wait.poll.has_news:
        return _plain(opening + answer.lines)
    with transaction.unlocked():
        program = programs.by_key(key)
    if program is None:
        return _unknown_key()
    if program.copy != token.copy:
        return _plain(_REPLACED.lines)
    return _told(program, opening, _owed(program, token))


def _owed(program: Program, token: Token, state: LeagueState | None = None) -> Answer:
    with transaction.unlocked():
        return answers.owed(program, token, state or leagues.by_id(program.league_id))


def _told(program: Program, opening: list[str], answer: Answer) -> Response:
    if answer.lines[-1] == BYE and answer != UNREADABLE:
        programs.note_goodbye(program)
        entries.note_change(program.player)
        transaction.commit()
    return _plain(opening + answer.lines)


def _unknown_key() -> Response:
    reason = "This address is unknown: it has been replaced, or its player is gone."
    return _plain(goodbye(f"{reason} {outlook.where_the_address_is()}").lines, 404)


def _plain(lines: list[str], status: int = 200) -> Response:
    return Response("".join(f"{line}\n" for line in lines), status, mimetype="text/plain")


@blueprint.errorhandler(RequestEntityTooLarge)
def _too_large(_error: Exception) -> Response:
    return _plain(goodbye("That request was too large: the limit is 16 KB.").lines, 413)
