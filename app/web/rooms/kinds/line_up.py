"""A line-up on phones and on the projector."""

from dataclasses import dataclass

from app.game.activities import LineUp
from app.game.table import Table
from app.store.rooms.activities import StoredActivity
from app.web import forms
from app.web.language import _, ngettext
from app.web.live.watches import Watch
from app.web.rooms import cards, visible_table, waiting_for
from app.web.rooms.cards import Card
from app.web.rooms.kinds.at_tables import AtTablesPresenter
from app.web.rooms.kinds.base import InCsv
from app.web.rooms.names import Names
from app.web.rooms.phone import Phone
from app.web.rooms.projector import Projector
from app.web.rooms.visible_table import VisibleTable
from app.web.rooms.waiting_for import WaitingFor

PLACES_ON_A_PHONE = 30


@dataclass(frozen=True)
class Order:
    places: list[str | None]  # from the first; None is still being played for
    settled: int
    total: int
    champion: str | None
    is_final: bool
    cut_short: bool


@dataclass(frozen=True)
class Playing:
    table: VisibleTable
    stake: str
    company: str


@dataclass(frozen=True)
class Following:
    order: Order
    place: int | None
    table: VisibleTable | None
    heading: str
    story: str


@dataclass(frozen=True)
class OnProjector:
    order: Order
    waiting_for: WaitingFor | None


class LineUpPresenter(AtTablesPresenter[LineUp]):
    def cards(self) -> list[Card]:
        about = _("Everyone in order, first to last.")
        return [cards.of_game(LineUp.kind, _("Line-up"), about, _("Start line-up"), minutes=2)]

    def from_form(self, asking_page: str) -> LineUp:
        return LineUp(rules=forms.rules())

    def describe(self, activity: LineUp) -> str:
        return _("Line-up")

    def phone(self, phone: Phone, stored: StoredActivity[LineUp]) -> str:
        line_up, table, seat = stored.activity, phone.visit.table, phone.seat.id
        playing = table is not None and line_up.is_playing(table)
        listed = () if playing else line_up.order[:PLACES_ON_A_PHONE]
        names = Names.of([*listed, *(visible_table.named_at(table, seat) if table else ())])
        seen = visible_table.seen_from(table, seat, line_up.match, names) if table else None
        if table and seen and playing:
            return phone.render("rooms/line-up/playing.html", page=_playing(table, seen))
        place = line_up.place_of(seat)
        heading, story = _standing(line_up, place, forfeited=bool(table and seat in table.forfeited))
        page = Following(order_of(line_up, names, PLACES_ON_A_PHONE), place, seen, heading, story)
        return phone.render("rooms/line-up/following.html", Watch.PROGRESS, len(line_up.order), page=page)

    def projector(self, projector: Projector, stored: StoredActivity[LineUp]) -> tuple[str, object]:
        order = order_of(stored.activity, Names(projector.everyone), len(stored.activity.order))
        return "rooms/line-up/projector.html", OnProjector(
            order, waiting_for.of(stored.activity, projector.seated)
        )

    def in_csv(self, activity: LineUp, *, for_host: bool) -> InCsv:
        places = {seat: place for place, seat in enumerate(activity.order, 1) if seat}
        return InCsv(against="table", names_opponents=False, places=places)


def order_of(line_up: LineUp, names: Names, most: int) -> Order:
    return Order(
        places=[names(seat) if seat else None for seat in line_up.order[:most]],
        settled=len(line_up.order) - line_up.order.count(None),
        total=len(line_up.order),
        champion=names.champion(line_up.order[0]),
        is_final=line_up.ended,
        cut_short=line_up.ended and None in line_up.order,
    )


def _playing(table: Table, seen: VisibleTable) -> Playing:
    first, last = table.place, table.place + len(table.chairs) - 1
    company = ngettext(
        "%(count)s other player is at your table.", "%(count)s other players are at your table.", last - first
    )
    return Playing(seen, _("Playing for places %(first)s to %(last)s", first=first, last=last), company)


def _standing(line_up: LineUp, place: int | None, *, forfeited: bool) -> tuple[str, str]:
    after = (
        _("Stay here for the next one.") if line_up.ended else _("Some are still playing for their places.")
    )
    if place is None and line_up.ended:
        return _("The line-up is over"), after
    if place is None:
        return _("A line-up is under way"), _("You’ll be in the next one. Follow along until then.")
    if place == 1:
        return _("You go first!"), after
    if forfeited:
        after = _("You were away, so you went last at your table.")
    return _("You’re number %(place)s of %(total)s", place=place, total=len(line_up.order)), after
