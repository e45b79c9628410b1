"""Playing a friend."""

from dataclasses import dataclass

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.codes import DUEL_CODE_LENGTH, new_code, read_code
from app.game.duel import DUEL_FORMATS, Duel, Duellist
from app.game.formats import DEFAULT_FORMAT, Format
from app.game.match import Match, Score
from app.game.versus import VisibleMatch
from app.store import duels
from app.store.duels import StoredDuel
from app.web import forms, limits, nicknames, words
from app.web.forms import see
from app.web.player import player_id, rng

blueprint = Blueprint("duels", __name__)


@dataclass(frozen=True)
class DuelView:
    """A duel from one viewer's side, without the other side's hidden throw."""

    url: str
    code: str
    poll: str
    format: Format
    seated: bool
    you: Duellist
    them: Duellist | None
    sight: VisibleMatch
    head_to_head: Score
    previous: Match | None
    abandoned: bool
    may_throw: bool
    may_rematch: bool


@blueprint.get("/duels")
def index() -> str:
    views = [view for view in map(_view, duels.of_player(player_id())) if not view.you.left]
    views.sort(key=lambda view: not view.may_throw)
    return render_template("duels/index.html", duels=views, formats=words.format_options(DUEL_FORMATS))


@blueprint.post("/duels")
def create() -> ResponseReturnValue:
    format_name = forms.choice("format", DUEL_FORMATS, DEFAULT_FORMAT)
    nickname = nicknames.read(url_for("duels.index"))
    limits.spend(limits.NEW_GAMES, player_id())
    code = new_code(rng, DUEL_CODE_LENGTH)
    duels.create(code, player_id(), Duel.challenge(nickname, format_name))
    return see(_url(code))


@blueprint.get("/d/<code>")
def show(code: str) -> str:
    stored = _find(code)
    view = _view(stored)
    invited = stored.state.has_free_seat and not view.seated
    return render_template("duels/invitation.html" if invited else "duels/duel.html", duel=view)


@blueprint.post("/d/<code>/join")
def join(code: str) -> ResponseReturnValue:
    stored = _find(code)
    page = _url(stored.code)
    if stored.side_of(player_id()) is not None or stored.state.abandoned:
        return see(page)
    if not stored.state.has_free_seat:
        forms.ask_again("Someone else took the seat first. You can watch.", page)
    duels.seat(
        stored,
        player_id(),
        nicknames.read(page, nicknames.among(seat.nickname for seat in stored.state.seats)),
    )
    return see(page)


@blueprint.post("/d/<code>/throw")
def throw(code: str) -> ResponseReturnValue:
    stored, side = _find_seat(code)
    duel, page = stored.state, _url(stored.code)
    if forms.number("turn") == duel.seats[side].turn and duel.may_throw(side):
        duels.save(stored, duel.throw(side, forms.throw(page, duel.versus.match.rules)))
    return see(page)


@blueprint.post("/d/<code>/rematch")
def rematch(code: str) -> ResponseReturnValue:
    stored, side = _find_seat(code)
    if forms.number("turn") == stored.state.seats[side].turn and stored.state.may_rematch(side):
        duels.save(stored, stored.state.rematch(side))
    return see(_url(stored.code))


@blueprint.post("/d/<code>/leave")
def leave(code: str) -> ResponseReturnValue:
    stored, side = _find_seat(code)
    if not stored.state.seats[side].left:
        duels.save(stored, stored.state.leave(side))
    return see(url_for("duels.index"))


@blueprint.errorhandler(NotFound)
def unknown(_error: NotFound) -> ResponseReturnValue:
    return render_template("duels/unknown.html", days=duels.IDLE_DAYS), 404


def _find(code: str) -> StoredDuel:
    return duels.find(read_code(code), lock=request.method == "POST") or limits.refuse_unknown_code()


def _find_seat(code: str) -> tuple[StoredDuel, int]:
    stored = _find(code)
    side = stored.side_of(player_id())
    if side is None:
        abort(403, "Only the two players can do that. You are watching.")
    return stored, side


def _url(code: str) -> str:
    return url_for("duels.show", code=code)


def _view(stored: StoredDuel) -> DuelView:
    duel, side = stored.state, stored.side_of(player_id())
    you, *others = reversed(duel.seats) if side else duel.seats
    return DuelView(
        url=_url(stored.code),
        code=stored.code,
        poll=url_for("live.duel", code=stored.code, seen=stored.version),
        format=duel.format,
        seated=side is not None,
        you=you,
        them=others[0] if others else None,
        sight=duel.versus.seen_by(side),
        head_to_head=duel.head_to_head.seen_by(side),
        previous=duel.previous and duel.previous.seen_by(side),
        abandoned=duel.abandoned,
        may_throw=side is not None and duel.may_throw(side),
        may_rematch=side is not None and duel.may_rematch(side),
    )
