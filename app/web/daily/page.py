"""What the daily rival's page shows. Until a try is over it gets the rival's condition, never its actions."""

from dataclasses import dataclass
from datetime import date

from flask import current_app, url_for

from app.game import daily_rivals
from app.game.bots import Bot, Condition
from app.game.daily import FEWEST_TO_COMPARE, Daily
from app.game.formats import TRY_ROUNDS
from app.game.tries import Try
from app.store import clock
from app.store.daily import count_below
from app.web.daily.today import seconds_left
from app.web.http.addresses import public_url
from app.web.language import _, day_name, percent, signed, without_markup
from app.web.tries.page import TryPage, try_page


@dataclass(frozen=True, slots=True)
class Clued:
    """A day's rival, as far as it may be known."""

    day: str
    name: str
    clue: Condition


@dataclass(frozen=True, slots=True)
class DailyPage:
    today: Clued
    may_start: bool
    played: Clued | None  # the rival of `try_`
    try_: TryPage | None
    is_late: bool  # `try_` began on another day
    yesterdays: TryPage | None  # the latest try, if it is no longer shown but can still be sent
    streak: int
    compared: str  # a sentence about the day's other tries
    seconds_left: int
    next_rival: str  # a sentence that says when it comes
    link: str
    share_text: str
    rounds: int = TRY_ROUNDS


def rival_on(day: date) -> Bot:
    return daily_rivals.rival_on(day, str(current_app.secret_key).encode())


def daily_page(daily: Daily, latest: Try | None) -> DailyPage:
    today, seconds = clock.today(), seconds_left()
    shown, day = latest if daily.shows_try(today) else None, daily.day or today
    try_ = try_page(shown, is_clued=True) if shown else None
    yesterdays = try_page(latest) if latest and not shown and daily.was_yesterday(today) else None
    return DailyPage(
        today=_clued(today, rival_on(today)),
        may_start=daily.may_start(today),
        played=_clued(day, shown.bot) if shown and shown.bot else None,
        try_=try_,
        is_late=shown is not None and day != today,
        yesterdays=yesterdays,
        streak=daily.streak(today),
        compared=_compared(today, daily.scores.get(today)),
        seconds_left=seconds,
        next_rival=_next_rival(seconds),
        link=public_url(url_for("daily.show")),
        share_text=_share_text(day, try_ or yesterdays),
    )


def _clued(day: date, rival: Bot) -> Clued:
    return Clued(day_name(day), rival.name, rival.rules[0].when)


def _compared(today: date, net: int | None) -> str:
    below, finished = (0, 0) if net is None else count_below(today, net)
    if finished < FEWEST_TO_COMPARE:
        return ""
    return _("You beat %(share)s of the others who played today.", share=percent(below, finished - 1))


def _next_rival(seconds: int) -> str:
    hours, minutes = divmod(max(1, (seconds + 59) // 60), 60)
    # Translators: Use your language's short forms for hours and minutes.
    return _("The next rival comes in %(hours)s h %(minutes)s min.", hours=hours, minutes=minutes)


def _share_text(day: date, try_: TryPage | None) -> str:
    if try_ is None or try_.ending is None:
        return ""
    # Translators: Pasted into a chat, as in "Daily rival, 5 March 2027: +12".
    line = _("Daily rival, %(date)s: %(score)s", date=day_name(day), score=signed(try_.match.score.net))
    return f"{without_markup(line)}\n{try_.ending.squares}"
