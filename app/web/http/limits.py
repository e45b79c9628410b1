"""Rate limits, counted in each worker's memory. A whole school may share one address."""

import math
import time
from typing import NoReturn

from flask import Flask, abort, current_app, request
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.config import Settings
from app.web.language import N_, _

NEW_PLAYERS = RateLimitItemPerMinute(2000, namespace="players")
NEW_PLAYERS_WITH_A_CODE = RateLimitItemPerMinute(2000, namespace="invited")
UNKNOWN_CODES = RateLimitItemPerMinute(300, 10, namespace="codes")
NEW_GAMES = RateLimitItemPerHour(60, namespace="games")
STARTS = RateLimitItemPerHour(60, namespace="starts")
PRACTICES = RateLimitItemPerHour(120, namespace="practices")
PRETEND_CLASSES = RateLimitItemPerHour(30, namespace="pretend")

_REFUSALS = {
    NEW_PLAYERS: N_("More than 2,000 new players have come from your network in a minute."),
    NEW_PLAYERS_WITH_A_CODE: N_("More than 2,000 new players have come with this code in a minute."),
    UNKNOWN_CODES: N_(
        "Too many wrong codes have come from your network: the limit is 300 in ten minutes. "
        "Scan the room’s QR code, or ask for its link. Those still work."
    ),
    NEW_GAMES: N_("You have started 60 duels, rooms and challenges in an hour, which is the limit."),
    STARTS: N_("You have started 60 activities in an hour, which is the limit."),
    PRACTICES: N_("Your bot is saved, but Practice was skipped: the limit is 120 times in an hour."),
    PRETEND_CLASSES: N_("Your network has started 30 pretend classes in an hour, which is the limit."),
}


def init_app(app: Flask, settings: Settings) -> None:
    if settings.rate_limits:
        app.extensions["limiter"] = FixedWindowRateLimiter(MemoryStorage())


def allows(limit: RateLimitItem, who: str | None) -> bool:
    """Count one more, and say whether it is within the limit."""
    limiter: FixedWindowRateLimiter | None = current_app.extensions.get("limiter")
    return limiter is None or limiter.hit(limit, str(who))


def has_room(limit: RateLimitItem, who: str | None) -> bool:
    limiter: FixedWindowRateLimiter | None = current_app.extensions.get("limiter")
    return limiter is None or limiter.test(limit, str(who))


def refusal(limit: RateLimitItem) -> str:
    return _(_REFUSALS[limit])


def spend(limit: RateLimitItem, who: str | None) -> None:
    if not allows(limit, who):
        wait = current_app.extensions["limiter"].get_window_stats(limit, str(who)).reset_time - time.time()
        abort(429, refusal(limit), retry_after=max(1, math.ceil(wait)))


def refuse_unknown_code() -> NoReturn:
    spend(UNKNOWN_CODES, request.remote_addr)
    abort(404)
