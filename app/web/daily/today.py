"""Where a player stands with the daily rival, for the pages that lead to it."""

from dataclasses import dataclass

from flask import session

from app.game import daily_rivals
from app.game.daily import Daily
from app.store import clock, daily
from app.web.player import player_id


@dataclass(frozen=True, slots=True)
class Today:
    name: str
    under_way: bool
    net: int | None
    streak: int


def of(days: Daily) -> Today:
    today = clock.today()
    return Today(daily_rivals.name_on(today), days.under_way, days.scores.get(today), days.streak(today))


def looked_up() -> Today:
    return of(daily.days_of(player_id()))


def at_a_glance() -> Today:
    """For a page that is drawn at every throw: it costs no query until the player has finished a try."""
    return looked_up() if "latest_daily" in session else of(Daily())


def seconds_left() -> int:
    return clock.end_of(clock.today()) - clock.now()
