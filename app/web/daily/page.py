"""What the daily rival's page shows. Until a go is over it gets the rival's condition, never its actions."""

from dataclasses import dataclass
from datetime import date

from flask import current_app, url_for

from app.game import daily_rivals
from app.game.bots import Bot, Condition
from app.game.daily import Daily
from app.game.formats import GO_ROUNDS
from app.store import clock
from app.web.http.addresses import public_url
from app.web.ladder.go import GoView, go_view
from app.web.language import _, day_name, signed, without_markup


@dataclass(frozen=True, slots=True)
class Clued:
    """A day's rival, as far as it may be known."""

    day: str
    name: str
    clue: Condition


@dataclass(frozen=True, slots=True)
class DailyView:
    offered: Clued | None  # today's rival, if a go at it can start
    played: Clued | None  # the rival of `go`
    go: GoView | None
    is_late: bool  # `go` began on another day
    streak: int
    next_rival: str  # a sentence that says when it comes
    link: str
    share_text: str
    rounds: int = GO_ROUNDS


def rival_on(day: date) -> Bot:
    return daily_rivals.rival_on(day, str(current_app.secret_key).encode())


def daily_view(daily: Daily) -> DailyView:
    today = clock.today()
    shown = daily.shown(today)
    go = go_view(shown.go, daily.turn, is_clued=True) if shown else None
    return DailyView(
        offered=_clued(today, rival_on(today)) if daily.may_start(today) else None,
        played=_clued(shown.day, shown.go.bot) if shown and shown.go.bot else None,
        go=go,
        is_late=shown is not None and shown.day != today,
        streak=daily.streak(today),
        next_rival=_next_rival(clock.end_of(today) - clock.now()),
        link=public_url(url_for("daily.show")),
        share_text=_share_text(shown.day, go) if shown and go else "",
    )


def _clued(day: date, rival: Bot) -> Clued:
    return Clued(day_name(day), rival.name, rival.rules[0].when)


def _next_rival(seconds: int) -> str:
    hours, minutes = divmod(max(1, (seconds + 59) // 60), 60)
    # Translators: Use your language's short forms for hours and minutes.
    return _("The next rival comes in %(hours)s h %(minutes)s min.", hours=hours, minutes=minutes)


def _share_text(day: date, go: GoView) -> str:
    if go.ending is None:
        return ""
    # Translators: Pasted into a chat, as in "Daily rival, 5 March 2027: +12".
    line = _("Daily rival, %(date)s: %(score)s", date=day_name(day), score=signed(go.match.score.net))
    return f"{without_markup(line)}\n{go.ending.squares}"
