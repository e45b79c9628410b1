"""What pages show of a friends' board: its members' scores, and never a throw."""

from dataclasses import dataclass

from flask import url_for

from app.game.challenges import Entry, ranked
from app.game.formats import TRY_ROUNDS
from app.store import boards, challenges
from app.store.boards import Board
from app.store.challenges import Challenge
from app.web.daily import today
from app.web.daily.today import Today
from app.web.http.addresses import public_url
from app.web.language import player_name
from app.web.live import watches

LEADERS = 5


@dataclass(frozen=True, slots=True)
class BoardPage:
    code: str
    link: str
    creator: str
    language: str  # its creator's
    removed: bool
    board: Board | None  # for its members alone
    ranked: list[tuple[int, Entry]]
    today: Today
    seconds_left: int
    poll: str | None
    pace_ms: int
    rounds: int = TRY_ROUNDS


def board_page(challenge: Challenge, player: str) -> BoardPage:
    board = next(iter(boards.seen_by(player, challenge.code)), None)
    entries = board.entries if board else []
    pace_ms = round(1000 * watches.onlookers_pace(len(entries)))
    poll = url_for("live.challenge", code=challenge.code, seen=challenge.version, pace_ms=pace_ms)
    return BoardPage(
        code=challenge.code,
        link=public_url(url_for("challenges.show", code=challenge.code)),
        creator=player_name(challenge.nickname),
        language=challenge.language,
        removed=board is None and challenges.entry_of(challenge.code, player) is not None,
        board=board,
        ranked=ranked(entries),
        today=today.looked_up(),
        seconds_left=today.seconds_left(),
        poll=poll if board else None,
        pace_ms=pace_ms,
    )


def in_short(player: str) -> list[tuple[Board, list[tuple[int, Entry]]]]:
    """Each of the player's boards, with its leaders and the player's own row."""
    return [(board, _leaders_and_own(board)) for board in boards.seen_by(player)]


def _leaders_and_own(board: Board) -> list[tuple[int, Entry]]:
    rows = enumerate(ranked(board.entries))
    return [(place, entry) for index, (place, entry) in rows if index < LEADERS or entry.id == board.own_id]
