"""The routes of duels."""

from flask import Blueprint, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from app.game.codes import DUEL_CODE_LENGTH, new_code, read_code
from app.game.duels import DUEL_FORMATS, Duel
from app.game.formats import DEFAULT_FORMAT
from app.store import duels
from app.store.duels import StoredDuel
from app.web import forms, nicknames, throws
from app.web.chance import rng
from app.web.duels import listing
from app.web.duels.page import Scene, duel_page
from app.web.forms import see
from app.web.http import errors, limits
from app.web.language import _, language
from app.web.language.labels import format_options
from app.web.live import watches
from app.web.player import player_id

blueprint = Blueprint("duels", __name__)

_LAST_PAGE = 10_000


@blueprint.get("/duels")
def index() -> str:
    page = min(max(request.args.get("older", 0, type=int), 0), _LAST_PAGE)
    theirs, has_older = duels.of_player(player_id(), page)
    if has_older and not page:
        # Whatever the dot stands for is on the first page.
        theirs = list({stored.code: stored for stored in listing.calling_duels() + theirs}.values())
    return render_template(
        "duels/index.html",
        groups=[] if page else listing.group_rows(),
        duels=listing.duel_rows(theirs),
        older=url_for(".index", older=page + 1) if has_older else None,
        poll=watches.duel_list_poll([stored for stored in theirs if not stored.state.ended]),
        formats=format_options(DUEL_FORMATS),
        default_format=DEFAULT_FORMAT,
    )


@blueprint.post("/duels")
def create() -> ResponseReturnValue:
    format_name, rules = forms.choice("format", DUEL_FORMATS, DEFAULT_FORMAT), forms.rules()
    nickname = nicknames.read(url_for("duels.index"))
    limits.spend(limits.NEW_GAMES, player_id())
    code = new_code(rng, DUEL_CODE_LENGTH)
    duels.create(code, player_id(), Duel.invite(nickname, format_name, rules, language()))
    session["has_duels"] = True
    return see(_url(code))


@blueprint.get("/d/<code>")
def show(code: str) -> str:
    stored = _find(code)
    view = duel_page(stored, stored.side_of(player_id()))
    return render_template(
        "duels/invitation.html" if view.scene is Scene.INVITED else "duels/duel.html", duel=view
    )


@blueprint.post("/d/<code>/join")
def join(code: str) -> ResponseReturnValue:
    stored = _find(code)
    page = _url(stored.code)
    if stored.side_of(player_id()) is not None or stored.state.ended:
        return see(page)
    if not stored.state.has_free_seat:
        forms.ask_again(_("Someone else took the seat first. You can watch."), page)
    taken = nicknames.among(seat.nickname for seat in stored.state.seats)
    duels.seat(stored, player_id(), nicknames.read(page, taken))
    session["has_duels"] = True
    return see(page)


@blueprint.post("/d/<code>/throw")
def throw(code: str) -> ResponseReturnValue:
    stored, side = _find_seat(code)
    duel, page = stored.state, _url(stored.code)
    on_turn = _is_on_turn(duel, side)
    if on_turn and duel.may_throw(side):
        duels.save(stored, duel.throw(side, throws.read(page, duel.rules)))
        return see(page)
    # Leaving uses up a turn too, so after it no throw can pass for a retry.
    if duel.ended and (on_turn or not duel.lists_for(side)):
        forms.ask_again(_("The duel ended before this throw arrived."), page)
    return throws.answer_stale(page, duel.versus.latest_throw(side), duel.seats[side].turn - 1)


@blueprint.post("/d/<code>/rematch")
def rematch(code: str) -> ResponseReturnValue:
    stored, side = _find_seat(code)
    if _is_on_turn(stored.state, side) and stored.state.may_answer(side):
        duels.save(stored, stored.state.rematch(side))
    return see(_url(stored.code))


@blueprint.post("/d/<code>/leave")
def leave(code: str) -> ResponseReturnValue:
    """Leave a duel. With a `turn` this is No to "Play again?"; without, a walk-out, which is never stale."""
    stored, side = _find_seat(code)
    if "turn" in request.form:
        if _is_on_turn(stored.state, side) and stored.state.may_answer(side):
            duels.save(stored, stored.state.decline(side))
        return see(_url(stored.code))
    if stored.state.lists_for(side):
        duels.save(stored, stored.state.leave(side))
    return see(url_for("duels.index"))


@blueprint.errorhandler(NotFound)
def unknown(_error: NotFound) -> ResponseReturnValue:
    return errors.render("duels/unknown.html", days=duels.IDLE_DAYS), 404


def _find(code: str) -> StoredDuel:
    return duels.find(read_code(code), lock=request.method == "POST") or limits.refuse_unknown_code()


def _find_seat(code: str) -> tuple[StoredDuel, int]:
    stored = _find(code)
    side = stored.side_of(player_id())
    if side is None:
        abort(403, _("Only the two players can do that. You are watching."))
    return stored, side


def _url(code: str) -> str:
    return url_for("duels.show", code=code)


def _is_on_turn(duel: Duel, side: int) -> bool:
    return forms.number("turn") == duel.seats[side].turn
