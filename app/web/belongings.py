"""What a player has to lose, as a page lists it before their browser becomes someone else."""

from app.store import bots, challenges, clock, daily, duels, programs
from app.store.players import players, sessions
from app.store.rooms import rooms
from app.web.language import _, ngettext, player_name


def of(player: str) -> list[str]:
    session, bot, in_rooms = players.session_of(player), bots.of_player(player), rooms.of_player(player)
    rounds = session["tallies"].rounds.total if "tallies" in session else 0
    streak, hosted = daily.of_player(player)[0].streak(clock.today()), sum(room.hosted for room in in_rooms)
    seats, games = (
        len(in_rooms) - hosted,
        sum(not each.state.ended for each in duels.of_player(player)[0]) + len(challenges.of_player(player)),
    )
    found = [
        "nickname" in session and _("The nickname %(name)s", name=player_name(session["nickname"])),
        rounds
        and ngettext("%(count)s round against the computer", "%(count)s rounds against the computer", rounds),
        streak
        and ngettext(
            "%(count)s day in a row against the daily rival",
            "%(count)s days in a row against the daily rival",
            streak,
        ),
        bot and _("The bot %(name)s", name=player_name(bot.name)),
        programs.key_of(player) and _("A program"),
        games and ngettext("%(count)s duel or challenge", "%(count)s duels and challenges", games),
        seats and ngettext("A seat in %(count)s room", "Seats in %(count)s rooms", seats),
        hosted
        and ngettext(
            "The controls and results of %(count)s room",
            "The controls and results of %(count)s rooms",
            hosted,
        ),
    ]
    return [each for each in found if isinstance(each, str) and each]


def own() -> list[str]:
    session = sessions.current()
    return of(session["player"]) if session.has_sent_a_form else []
