"""What a program is told, as lines of plain text. They are in English, like the command line."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.game.activities.league import Kind
from app.game.league.letters import Exchange
from app.game.practice import BEATEN_AT, Practising
from app.game.programs.tokens import Token
from app.store import clock
from app.store.league import leagues, rounds
from app.store.league.leagues import LeagueState
from app.store.live import news
from app.store.live.news import Source
from app.store.live.watcher import NO_NEWS, Poll
from app.store.programs import Program
from app.web.language import labels
from app.web.programs import outlook
from app.web.programs.outlook import Outlook

# The longest that an answer is held. A program gives up on a request after 5 seconds.
LONGEST_HOLD_MS = 3000
IDLE_HOURS = 1
# Where no answer can be held, each program of a league asks again after so long, times their number.
SLEEP_MS_A_PROGRAM, LONGEST_SLEEP_MS = 5, 1000

BYE = "bye"
_AFTER_A_LEAGUE = (Outlook.LEFT_OUT, Outlook.NO_LEAGUE)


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


def owed(program: Program, token: Token, state: LeagueState | None) -> Answer:
    """All that has happened since the token, and what to do next. `state` is its league. This only reads."""
    if token.series == program.series and token.rounds is None:
        return _idle(program, token)
    # None, for a series that it has yet to start.
    seen = token.rounds if token.series == program.series else None
    if program.league_id:
        return _in_league(program, state, seen)
    if program.practice:
        return _in_practice(program, program.practice, seen)
    return _looking_ahead(program, ["say Practice was skipped: the limit is 120 times in an hour."])


def why_out(state: LeagueState, side: int) -> str:
    if state.league.entrants[side].kind is Kind.BUILT:
        return "Your program did not throw in the league's first round, so your built bot plays in its place."
    if side in state.league.withdrawn:
        return "You were taken out of the league, so your program loses the rounds that are left."
    return "Your program kept the league waiting for too long, so it loses the rounds that are left."


def _in_practice(program: Program, practice: Practising, seen: int | None) -> Answer:
    if seen and seen > len(practice.rounds):
        return UNREADABLE
    lines = _story(
        "Playing Practice against the ladder.", len(practice.opponents), seen, practice.rounds[seen:]
    )
    if not practice.is_over:
        return Answer([*lines, f"turn {_token(program, len(practice.rounds))}"])
    result = practice.result()
    beaten = result.beaten
    lines.append("say Your wins minus your losses against each, in an average match:")
    lines += [
        f"say   {labels.english_name(opponent):8}{score:+5}" for opponent, score in result.scores.items()
    ]
    lines.append(f"say Rivals beaten, with {BEATEN_AT} or more: {len(beaten)} of {len(result.rivals)}.")
    return _looking_ahead(program, [*lines, "say Your bot's page on the site shows the rounds."])


def _in_league(program: Program, state: LeagueState | None, seen: int | None) -> Answer:
    if state is None:
        return _looking_ahead(program, ["say The league's room has been deleted."])
    if seen and seen > state.played:
        return UNREADABLE
    side, matches = program.side, len(state.league.entrants) - 1
    if state.league.entrants[side].kind is Kind.BUILT:
        return _after_league(program, [f"say {why_out(state, side)}"])
    lines = _story("The league has begun.", matches, seen, rounds.of_side(state, side, after=seen or 0))
    if not state.has_playing(side):
        return _after_league(program, [*lines, f"say {_ending(state, side)}"])
    if side in state.awaited:
        return Answer([*lines, f"turn {_token(program, state.played)}"])
    # Its next request moves the clocks, so that should come as the first of them runs out.
    hold_ms = min(LONGEST_HOLD_MS, state.shortest_clock)
    sleep_ms = SLEEP_MS_A_PROGRAM * len(state.clocks.left)
    wait = Wait(_poll(news.of_leagues, state.id, state.counter), hold_ms, sleep_ms)
    return Answer([*lines, f"wait {_token(program, state.played)}"], wait)


def _ending(state: LeagueState, side: int) -> str:
    if state.has_dropped(side):
        return why_out(state, side)
    if not state.played:
        return "The league is over. It was ended before its first round, so there are no places."
    standings = leagues.scores(state).standings()
    own = next(standing for standing in standings if standing.side == side)
    return f"The league is over. You took place {own.place} of {len(standings)}, with a score of {own.net:+}."


def _after_league(program: Program, lines: list[str]) -> Answer:
    """Its ending stays on the screen, until the outlook is another than the one that follows from it."""
    now = outlook.of(program.player)
    return Answer([*lines, f"wait {_token(program, told=now if now in _AFTER_A_LEAGUE else None)}"])


def _looking_ahead(program: Program, lines: list[str], now: Outlook | None = None) -> Answer:
    now = now or outlook.of(program.player)
    last = BYE if now is Outlook.NO_SEAT else f"wait {_token(program, told=now)}"
    return Answer([*lines, f"say {outlook.SENTENCES[now]}", last])


def _idle(program: Program, token: Token) -> Answer:
    if clock.milliseconds() - program.played_at >= IDLE_HOURS * 3_600_000:
        return goodbye("There was nothing to play for an hour. Run this again when the league is near.")
    if (now := outlook.of(program.player)) != token.told or now is Outlook.NO_SEAT:
        return _looking_ahead(program, [], now)
    poll = _poll(news.of_programs, program.player, program.counter)
    return Answer([f"wait {token}"], Wait(poll, LONGEST_HOLD_MS, LONGEST_SLEEP_MS))


def _story(opening: str, matches: int, seen: int | None, missed: Sequence[Exchange]) -> list[str]:
    start = [f"say {opening}", f"start {matches}"] if seen is None else []
    return [*start, *(f"round {mine.upper()} {theirs}" for mine, theirs in missed)]


def _token(program: Program, rounds: int | None = None, told: Outlook | None = None) -> Token:
    return Token(program.copy, program.series, rounds, told)


def _poll(source: Source[int], key: str, seen: int) -> Poll[int]:
    return Poll(source, key, lambda counter: NO_NEWS if counter == seen else 0)
