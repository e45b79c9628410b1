"""The list of rooms, and each room's own page: the projector for its host, a phone's for everyone else."""

from flask import Blueprint, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from app.game.typed import MAX_TYPED_LENGTH
from app.store.database.transaction import snapshot
from app.store.rooms import activities, rooms, seats
from app.store.rooms.visits import Visit
from app.web import forms, nicknames
from app.web.chance import rng
from app.web.forms import see
from app.web.http import limits
from app.web.language import language
from app.web.player import player_id
from app.web.rooms import door, groups, invites, kinds, listing, phone, pretending, projector
from app.web.rooms.access import compare_url, home_url, look_in, on_projector, room_url
from app.web.rooms.names import dated, room_title
from app.web.rooms.showing import Showing

blueprint = Blueprint("pages", __name__)
blueprint.add_app_template_filter(room_title)
blueprint.add_app_template_filter(dated)
blueprint.add_app_template_filter(invites.path, "invite_path")
blueprint.add_app_template_filter(invites.link, "invite_link")


@blueprint.get("/rooms")
def index() -> str:
    return render_template("rooms/index.html", rooms=listing.of_player(player_id()))


@blueprint.post("/rooms")
def create() -> ResponseReturnValue:
    title, pretend = forms.text("title", MAX_TYPED_LENGTH, url_for(".index")), forms.is_yes("pretend")
    if pretend:
        limits.spend(limits.PRETEND_CLASSES, request.remote_addr)
    limits.spend(limits.NEW_GAMES, player_id())
    generated = "generated_names" in request.form
    code = rooms.create(title, player_id(), rng, language(), generated_names=generated, pretend=pretend)
    if pretend:
        pretending.seat_students(look_in(code).room)
    return see(url_for(".show", code=code))


@blueprint.post("/groups")
def create_group() -> ResponseReturnValue:
    nickname = nicknames.read(url_for("duels.index"))
    session["has_groups"] = True
    limits.spend(limits.NEW_GAMES, player_id())
    code = rooms.create("", player_id(), rng, language(), is_group=True)
    seats.add(look_in(code).room, player_id(), nickname)
    return see(url_for(".play", code=code))


@blueprint.get("/r/<code>")
def show(code: str) -> ResponseReturnValue:
    visit = look_in(code)
    # Nearly all of a class's pages show one table, which came with the visit, and so need no snapshot.
    if visit.own_seat and visit.is_playing and not (visit.room.hosted or visit.room.is_group):
        return _phone(visit)
    return _whole_page(code)


@snapshot()
def _whole_page(code: str) -> ResponseReturnValue:
    visit = look_in(code)
    if not visit.room.hosted:
        return _phone(visit)
    if groups.runs_itself(visit) and not request.args.keys() & {"projector", "activity"}:
        return see(home_url(visit.room))
    return _projector(visit)


@blueprint.get("/r/<code>/play")
@snapshot()
def play(code: str) -> ResponseReturnValue:
    visit = look_in(code)
    return _phone(visit) if visit.room.hosted else see(room_url(visit.room))


def _phone(visit: Visit) -> str:
    if visit.own_seat is None:
        return door.page(visit)
    seat, latest = visit.own_seat, visit.latest
    here = phone.Phone(visit, seat, kinds.step_label(visit))
    if latest is None:
        return here.render("rooms/away.html" if seat.away else "rooms/lobby.html")
    presenter = kinds.presenter_of(latest.activity)
    if seat.away and not presenter.takes_part(visit, seat, latest.activity):
        return here.render("rooms/away.html")
    return presenter.phone(here, latest)


def _projector(visit: Visit) -> ResponseReturnValue:
    room, latest = visit.room, visit.latest
    if projector.has_moved_on(room):
        return see(room_url(room, **on_projector()))
    showing = Showing.of(room)
    if showing.compared and not request.args.keys() & {"activity", "next"}:
        return see(compare_url(room, *showing.compared))
    # An address may ask for an activity of its own, on this screen alone.
    wanted = request.args.get("activity", showing.number, type=int)
    shown = latest if wanted is None else activities.numbered(room, wanted)
    here = projector.Projector(visit, shown, kinds.step_label(visit))
    cards = kinds.cards() if here.can_start else []
    if shown is None:
        return here.render("rooms/projector_lobby.html", cards=cards, players=here.players[::-1])
    template, page = kinds.presenter_of(shown.activity).projector(here, shown)
    return here.render(template, cards=cards, page=page, heading=kinds.heading(shown))
