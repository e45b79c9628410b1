"""What a program is told, as lines of plain text. They are in English, like the command line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.game.league.letters import Exchange
from app.game.programs.practising import Practising
from app.game.programs.tokens import Token
from app.store import clock, news
from app.store.leagues import entries, leagues, rounds
from app.store.leagues.leagues import Begun
from app.store.lookout import NO_NEWS, Poll
from app.store.news import Source
from app.store.programs import Program
from app.web.language import labels

# The longest that an answer is held. A program gives up on a request after 5 seconds.
LONGEST_HOLD_MS = 3000
IDLE_HOURS = 1
# Where no answer can be held, each program of a league asks again after so long, times their number.
SLEEP_MS_A_PROGRAM, LONGEST_SLEEP_MS = 5, 1000

BYE = "bye"
_NO_LEAGUE = "To play in a league, join its room in the browser that gave you this file, and run this again."


class Wait(NamedTuple):
    """What would give a program something to play, how long to hold its answer for that, or else to sleep."""

    poll: Poll[Any]
    hold_ms: int
    sleep_ms: int


class Answer(NamedTuple):
    lines: list[str]
    wait: Wait | None = None


def goodbye(reason: str) -> Answer:
    return Answer([f"say {reason}", BYE])


UNREADABLE = goodbye("That is no turn that this site gave. Start the program again.")


def owed(program: Program, token: Token) -> Answer:
    """All that has happened since the token, and what to do next. This only reads."""
    if token.series == program.series and token.rounds is None:
        return _idle(program)
    # None, for a series that it has yet to start.
    seen = token.rounds if token.series == program.series else None
    if program.league_id:
        return _in_league(program, leagues.by_id(program.league_id), seen)
    if program.practice:
        return _in_practice(program, program.practice, seen)
    return _after_practice(program, ["say Practice was skipped: the limit is 120 times in an hour."])


def _in_practice(program: Program, practice: Practising, seen: int | None) -> Answer:
    if seen and seen > len(practice.rounds):
        return UNREADABLE
    lines = _story(
        "Playing Practice against the ladder.", len(practice.opponents), seen, practice.rounds[seen:]
    )
    if not practice.is_over:
        return Answer([*lines, f"turn {_token(program, len(practice.rounds))}"])
    lines.append("say Your wins minus your losses against each:")
    for opponent, bout in practice.result().bouts.items():
        lines.append(f"say   {labels.english_name(opponent):8}{bout.score.net:+5}")
    return _after_practice(program, [*lines, "say Your bot's page on the site shows the rounds."])


def _after_practice(program: Program, lines: list[str]) -> Answer:
    if not entries.rooms_of(program.player):
        return Answer([*lines, f"say {_NO_LEAGUE}", BYE])
    return Answer(
        [
            *lines,
            "say Ready for the league, whenever it next begins. Leave this running.",
            f"wait {_token(program)}",
        ]
    )


def _in_league(program: Program, begun: Begun | None, seen: int | None) -> Answer:
    if begun is None:
        return Answer(["say The league's room has been deleted.", f"wait {_token(program)}"])
    if seen and seen > begun.played:
        return UNREADABLE
    side, clocks, matches = program.side, begun.clocks, len(begun.league.entrants) - 1
    lines = _story("The league has begun.", matches, seen, rounds.of_side(begun, side, after=seen or 0))
    if not begun.has_playing(side):
        return Answer([*lines, f"say {_ending(begun, side)}", f"wait {_token(program)}"])
    if side in clocks.awaited:
        return Answer([*lines, f"turn {_token(program, begun.played)}"])
    # Its next request moves the clocks, so that should come as the first of them runs out.
    hold_ms = min(LONGEST_HOLD_MS, clocks.shortest)
    wait = Wait(
        _poll(news.of_leagues, begun.id, begun.counter), hold_ms, SLEEP_MS_A_PROGRAM * len(clocks.left)
    )
    return Answer([*lines, f"wait {_token(program, begun.played)}"], wait)


def _ending(begun: Begun, side: int) -> str:
    if side in begun.league.withdrawn:
        return "You were taken out of the league, so your program loses the rounds that are left."
    if side not in begun.clocks.left:
        return "Your program kept the league waiting for too long, so it loses the rounds that are left."
    standings = leagues.scores(begun).standings()
    own = next(standing for standing in standings if standing.side == side)
    return f"The league is over. You took place {own.place} of {len(standings)}, with a score of {own.net:+}."


def _idle(program: Program) -> Answer:
    if not entries.rooms_of(program.player):
        return goodbye("There is no league to wait for.")
    if clock.milliseconds() - program.played_at >= IDLE_HOURS * 3_600_000:
        return goodbye("There was nothing to play for an hour. Run this again when the league is near.")
    poll = _poll(news.of_programs, program.player, program.counter)
    return Answer([f"wait {_token(program)}"], Wait(poll, LONGEST_HOLD_MS, LONGEST_SLEEP_MS))


def _story(opening: str, matches: int, seen: int | None, missed: Sequence[Exchange]) -> list[str]:
    start = [f"say {opening}", f"start {matches}"] if seen is None else []
    return [*start, *(f"round {mine.upper()} {theirs}" for mine, theirs in missed)]


def _token(program: Program, rounds: int | None = None) -> Token:
    return Token(program.copy, program.series, rounds)


def _poll(source: Source[int], key: str, seen: int) -> Poll[int]:
    return Poll(source, key, lambda counter: NO_NEWS if counter == seen else 0)
