"""The pages of a league: while its entries are open, as it is played, and once it is over."""

from dataclasses import dataclass, replace

from app.game.activities import League
from app.game.activities.league import DEFAULT_ROUNDS
from app.game.computer import RIVALS
from app.game.league.letters import all_in
from app.store.league import entries, leagues, moving, rounds
from app.store.league.entries import MOST_LEAGUES, Candidate
from app.store.rooms import credits, seats
from app.store.rooms.activities import StoredActivity
from app.store.rooms.results import Totals
from app.store.rooms.rooms import Room
from app.store.rooms.seats import Seat
from app.store.rooms.visits import Visit
from app.web.chance import rng
from app.web.language import _, ngettext
from app.web.live.watches import Watch
from app.web.rooms import cards
from app.web.rooms.cards import Card
from app.web.rooms.kinds.base import InCsv, Mark, Presenter, Progress
from app.web.rooms.kinds.league import settings
from app.web.rooms.kinds.league.standings import Standings, StandingsRow
from app.web.rooms.names import Names
from app.web.rooms.phone import Phone
from app.web.rooms.projector import Projector

# A league of built bots could be over before anyone looks up, so the projector's script takes so many steps.
WATCHED_STEPS = 20


@dataclass(frozen=True)
class Entries:
    league: League
    ready: list[Candidate]
    not_ready: list[Seat]


@dataclass(frozen=True)
class Playing:
    standings: Standings
    programs: list[Seat]  # the owners of those that are still in
    awaited: list[Seat]
    silent: list[Seat]  # if they are so many that the league waits for them


@dataclass(frozen=True)
class Following:
    standings: Standings
    own: StandingsRow | None
    trouble: str  # why their program has stopped playing, if it has


class LeaguePresenter(Presenter[League]):
    def cards(self) -> list[Card]:
        about = _(
            "Everyone builds a bot, or writes a program in Python, Java or JavaScript. "
            "Then every bot plays every other."
        )
        values = cards.filled_in(League.kind, {"rounds": str(DEFAULT_ROUNDS)})
        card = Card(League.kind, _("Whose bot is best?"), about, _("Start a bot league"), values, minutes=45)
        return [replace(card, is_lesson=True, fields="rooms/cards/league.html")]

    def remember(self, activity: League) -> None:
        cards.remember(League.kind, {"rounds": str(activity.rounds)})

    def from_form(self, asking_page: str) -> League:
        return League(rounds=settings.rounds(DEFAULT_ROUNDS, asking_page))

    def objection(self, room: Room, activity: League) -> str | None:
        if entries.count(room) < MOST_LEAGUES:
            return settings.too_long(room, activity.rounds)
        return ngettext(
            "A room holds %(count)s league at most. Start a new room for more.",
            "A room holds %(count)s leagues at most. Start a new room for more.",
            MOST_LEAGUES,
        )

    def describe(self, activity: League) -> str:
        return ngettext("Bot league, %(count)s round", "Bot league, %(count)s rounds", activity.rounds)

    def phone(self, phone: Phone, stored: StoredActivity[League]) -> str:
        league, state = stored.activity, leagues.of_activity(stored)
        if state is None:
            own = entries.of_seat(phone.visit.room, phone.seat)
            return phone.render(
                "rooms/league/entering.html",
                league=league,
                own=own,
                done=credits.of_seat(stored.id, phone.seat.id),
                rivals=len(RIVALS),
            )
        standings = Standings.of(state)
        side = league.side_of(phone.seat.id)
        page = Following(standings, standings.row_of(side), _trouble(state, phone.seat))
        return phone.render("rooms/league/following.html", Watch.PROGRESS, len(league.entrants), page=page)

    def projector(self, projector: Projector, stored: StoredActivity[League]) -> tuple[str, object]:
        league, state = stored.activity, leagues.of_activity(stored)
        if state is None:
            seated = [] if league.ended else entries.of_room(projector.visit.room)
            ready, others = (
                [each for each in seated if each.kind],
                [each.seat for each in seated if not each.kind],
            )
            return "rooms/league/projector_entries.html", Entries(league, ready, others)
        standings = Standings.of(state, Names(projector.everyone))
        if league.ended:
            return "rooms/league/projector_results.html", standings
        owners = {
            side: projector.everyone[seat]
            for seat, side in league.programs.items()
            if side in state.clocks.left
        }
        awaited = [seat for side, seat in owners.items() if side in state.awaited]
        quiet = moving.silent(state)
        silent = (
            [seat for side, seat in owners.items() if side in quiet] if state.clocks.are_most(quiet) else []
        )
        return "rooms/league/projector_playing.html", Playing(
            standings, list(owners.values()), awaited, silent
        )

    def takes_part(self, visit: Visit, seat: Seat, activity: League) -> bool:
        return activity.side_of(seat.id) is not None

    def awaited(self, room: Room, stored: StoredActivity[League]) -> list[Seat]:
        programs = stored.activity.programs
        return [seat for seat in seats.present(room) if seat.id in programs]

    def step_label(self, room: Room, stored: StoredActivity[League]) -> str | None:
        return _("Play on") if stored.activity.has_begun else None

    def step(self, room: Room, stored: StoredActivity[League], *, watched: bool) -> bool:
        state = leagues.of_activity(stored)
        if state and (state := moving.move_clocks(state)).can_move:
            moving.play_on(state, rng, most_rounds=state.league.rounds // (WATCHED_STEPS if watched else 1))
        return state is not None

    def totals(self, stored: StoredActivity[League]) -> dict[int, Totals]:
        """Each player's bot over all its matches. Like `league.csv`, this waits for the league's end."""
        league = stored.activity
        totals = {each.seat: Totals() for each in league.entrants if each.seat}
        if league.ended and (state := leagues.of_activity(stored)) and state.played:
            for side, place, _net in leagues.scores(state).standings():
                if seat := league.entrants[side].seat:
                    played = all_in(rounds.of_side(state, side))
                    thrown = len(played.throws) - played.forfeits
                    totals[seat] = Totals(thrown, played.score, played.forfeits, place=place)
        return totals

    def progress(self, stored: StoredActivity[League]) -> Progress:
        hint = _(
            "The numbers show the rivals that each has beaten in Practice for activity %(number)s.",
            number=stored.number,
        )
        by_seat = credits.by_seat(stored.id).items()
        return Progress(
            hint,
            len(RIVALS),
            {seat: Mark(done.rivals_beaten or 0, done.practised_at) for seat, done in by_seat},
            unmarked=None,
        )

    def in_csv(self, activity: League, *, for_host: bool) -> InCsv:
        return InCsv(
            rounds_set=activity.rounds * (len(activity.entrants) - 1) if activity.has_begun else None
        )


def _trouble(state: leagues.LeagueState, seat: Seat) -> str:
    side = state.league.programs.get(seat.id)
    if side is None or not state.has_dropped(side):
        return ""
    if side in state.league.withdrawn:
        return _("Your program was taken out of the league, and lost every round after that.")
    return _("Your program stopped answering in time, and lost every round after that.")
