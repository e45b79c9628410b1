"""A knockout on phones and on the projector."""

from dataclasses import dataclass, replace

from app.game.activities import Knockout
from app.game.activities.knockout import FORMAT
from app.game.formats import FORMATS
from app.game.match import Match
from app.game.rules import Outcome
from app.game.table import Table
from app.store.rooms import tables
from app.store.rooms.activities import StoredActivity
from app.web import forms
from app.web.language import _, ngettext
from app.web.language.labels import format_ending
from app.web.live.watches import Watch
from app.web.rooms import cards, visible_table, waiting_for
from app.web.rooms.cards import Card
from app.web.rooms.kinds import brackets
from app.web.rooms.kinds.at_tables import AtTablesPresenter
from app.web.rooms.kinds.brackets import DrawnStage
from app.web.rooms.names import Names
from app.web.rooms.phone import Phone
from app.web.rooms.projector import Projector
from app.web.rooms.visible_table import VisibleTable
from app.web.rooms.waiting_for import WaitingFor


@dataclass(frozen=True)
class Ending:
    """How one of a player's matches ended: by play, or by a forfeit."""

    match: Match
    them: str
    forfeit: Outcome | None
    forfeit_story: str
    won_before: "Ending | None" = None  # the match that a walkover followed at once


@dataclass(frozen=True)
class Playing:
    table: VisibleTable
    ending_rule: str
    previous: Ending | None


@dataclass(frozen=True)
class Following:
    champion: str | None
    heading: str
    outlook: str
    ending: Ending | None
    early_stages: list[DrawnStage]
    drawn_stages: list[DrawnStage]


@dataclass(frozen=True)
class OnProjector:
    champion: str | None
    no_champion: str | None  # why, once it has ended
    field: list[str]  # those still in, while they are too many to draw
    entrants: int
    early_stages: list[DrawnStage]
    drawn_stages: list[DrawnStage]
    waiting_for: WaitingFor | None


class KnockoutPresenter(AtTablesPresenter[Knockout]):
    def cards(self) -> list[Card]:
        about = _("First to 2, until one is left.")
        return [cards.of_game(Knockout.kind, _("Knockout"), about, _("Start knockout"), minutes=5)]

    def from_form(self, asking_page: str) -> Knockout:
        return Knockout(rules=forms.rules())

    def describe(self, activity: Knockout) -> str:
        return _("Knockout")

    def phone(self, phone: Phone, stored: StoredActivity[Knockout]) -> str:
        knockout, table, seat = stored.activity, phone.visit.table, phone.seat.id
        if table and knockout.is_playing(table):
            previous = None if table.rounds_played else _previous_table(phone, stored)
            names = Names.of([*table.seats, *(previous.seats if previous else ())])
            playing = Playing(
                table=visible_table.seen_from(table, seat, knockout.match, names),
                ending_rule=format_ending(FORMATS[FORMAT]),
                previous=_latest_ending(stored, previous, seat, names),
            )
            return phone.render("rooms/knockout/playing.html", page=playing)
        bracket = knockout.bracket
        names = Names.of([*brackets.drawn_players(bracket), *(table.seats if table else ())])
        following = Following(
            names.champion(bracket.champion),
            *_standing(knockout, seat, has_played=table is not None),
            _latest_ending(stored, table, seat, names),
            *brackets.stages(bracket, names, {}),
        )
        return phone.render(
            "rooms/knockout/following.html", Watch.PROGRESS, len(bracket.entrants), page=following
        )

    def projector(self, projector: Projector, stored: StoredActivity[Knockout]) -> tuple[str, object]:
        knockout, bracket, names = stored.activity, stored.activity.bracket, Names(projector.everyone)
        points = {
            seat.id: table.chair_of(seat.id).score.wins
            for seat, table in projector.seated
            if knockout.is_playing(table)
        }
        still_in, champion = bracket.still_in, names.champion(bracket.champion)
        no_champion = _("This knockout was ended before it had a champion.")
        if bracket.champion:
            no_champion = _("The winner was removed from the room, so there is no champion.")
        return "rooms/knockout/projector.html", OnProjector(
            champion,
            no_champion if knockout.ended and not champion else None,
            sorted(map(names, still_in), key=str.casefold) if len(still_in) > brackets.MOST_DRAWN else [],
            len(bracket.entrants),
            *brackets.stages(bracket, names, points),
            waiting_for.of(knockout, projector.seated),
        )


def _previous_table(phone: Phone, stored: StoredActivity[Knockout]) -> Table | None:
    return tables.by_id(phone.seat.previous_table_id, stored.id) if phone.seat.previous_table_id else None


def _latest_ending(
    stored: StoredActivity[Knockout], table: Table | None, seat: int, names: Names
) -> Ending | None:
    """A win leads straight past an opponent who has gone, so it is told along with that walkover."""
    knockout, ending = stored.activity, _ending(stored.activity, table, seat, names)
    if not (table and ending and knockout.gone.intersection(table.forfeited) - {seat}) or table.rounds_played:
        return ending
    played = [each for each in tables.of_activity(stored.id) if seat in each.seats and each.rounds_played]
    won = [each for each in played if not each.open and not each.forfeited]
    return (
        replace(ending, won_before=_ending(knockout, won[-1], seat, Names.of(won[-1].seats)))
        if won
        else ending
    )


def _ending(knockout: Knockout, table: Table | None, seat: int, names: Names) -> Ending | None:
    if table is None:
        return None
    (other,) = set(table.seats) - {seat}
    match, them = table.chair_of(seat).told_as(knockout.match), names(other)
    if not table.forfeited:
        return Ending(match, them, None, "") if match.over else None
    lost = seat in table.forfeited
    if table.coin_toss and lost:
        story = _("Time was called on both you and %(name)s, and you lost the coin toss.", name=them)
    elif table.coin_toss:
        story = _("Time was called on both you and %(name)s, and you won the coin toss.", name=them)
    elif lost:
        story = _("The host forfeited your match against %(name)s.", name=them)
    else:
        story = _("%(name)s forfeited, so you went through.", name=them)
    return Ending(match, them, Outcome.LOSS if lost else Outcome.WIN, story)


def _standing(knockout: Knockout, seat: int, *, has_played: bool) -> tuple[str, str]:
    bracket, stay = knockout.bracket, _("Stay here for the next activity.")
    if bracket.champion:
        return _("You won the knockout!") if bracket.champion == seat else _("The knockout is over"), stay
    if knockout.ended:
        return _("The host ended the knockout"), stay
    still_in = bracket.still_in
    if seat in still_in:
        outlook = _("Your next match starts as soon as your opponent is known.")
        return _("You’re through!") if has_played else _("You have a bye"), outlook
    if not has_played:
        return _("A knockout is under way"), _("You’ll be in the next activity. Follow along until then.")
    return _("You’re out"), ngettext(
        "Follow along: %(count)s player is still in.",
        "Follow along: %(count)s players are still in.",
        len(still_in),
    )
