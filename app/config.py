"""Reading and checking the settings in the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from zoneinfo import ZoneInfo

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from app.errors import StartupError

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout keeps them beside it.
_INSTALLED = (_PACKAGE / "templates").is_dir()
RESOURCES = _PACKAGE if _INSTALLED else _PACKAGE.parent

MAX_BODY_BYTES = 16 * 1024

_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)
_WEB_ADDRESS = re.compile(
    r"(https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)((?:/[\w.~-]+)*)/?", re.I | re.A
)


@dataclass(frozen=True)
class Settings:
    port: int
    workers: int
    data_dir: Path
    database_url: URL
    pool_size: int
    secret_key: str | None
    base_url: str | None
    trusted_proxies: int
    rate_limits: bool


def read_settings(source: Mapping[str, object]) -> Settings:
    given = {
        name: text for name, value in source.items() if value is not None and (text := str(value).strip())
    }
    default_dir = (
        user_data_path("rock-paper-scissors", appauthor=False) if _INSTALLED else RESOURCES / "instance"
    )
    data_dir = Path(given.get("DATA_DIR", default_dir)).expanduser().absolute()
    _check_time_zone(given.get("TZ", "UTC"))
    return Settings(
        port=_whole_number("PORT", given.get("PORT", "8000"), 1, 65535),
        workers=_whole_number("WEB_CONCURRENCY", given.get("WEB_CONCURRENCY", "2"), 1, 64),
        data_dir=data_dir,
        database_url=_database_url(given.get("DATABASE_URL"), data_dir),
        pool_size=_whole_number("DATABASE_POOL_SIZE", given.get("DATABASE_POOL_SIZE", "8"), 1, 100),
        secret_key=given.get("SECRET_KEY"),
        base_url=_base_url(given["BASE_URL"]) if "BASE_URL" in given else None,
        trusted_proxies=_whole_number("TRUSTED_PROXIES", given.get("TRUSTED_PROXIES", "0"), 0, 10),
        rate_limits=_switch("RATELIMIT_ENABLED", given.get("RATELIMIT_ENABLED", "on")),
    )


def _whole_number(name: str, text: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"[0-9]{1,5}", text) or not lowest <= int(text) <= highest:
        raise StartupError(f"{name} is {text!r}: set it to a whole number from {lowest} to {highest}.")
    return int(text)


def _switch(name: str, text: str) -> bool:
    if text.lower() not in _SWITCH:
        raise StartupError(f"{name} is {text!r}: set it to true or false.")
    return _SWITCH[text.lower()]


def _check_time_zone(text: str) -> None:
    """The system would take a zone that it does not know for UTC. A rule such as CET-1CEST needs no file."""
    if text != "UTC" and not re.match(r":?/|[A-Za-z]{3,}[+-]?\d|<", text):
        try:
            ZoneInfo(text.removeprefix(":"))
        except (LookupError, ValueError, OSError):
            raise StartupError(f"TZ is {text!r}: set it to a zone such as America/Denver.") from None


def _base_url(text: str) -> str:
    address = _WEB_ADDRESS.fullmatch(text)
    if not address:
        raise StartupError(f"BASE_URL is {text!r}: set it to an address such as https://example.org/rps.")
    origin, sub_path = address.groups()
    return origin.lower() + sub_path


def _database_url(text: str | None, data_dir: Path) -> URL:
    if text is None:
        return URL.create("sqlite", database=str(data_dir / "rps.sqlite3"))
    # The value stays out of the message: it may hold a password.
    unusable = StartupError(
        "DATABASE_URL is not usable: set it to postgresql://user:password@host/name, or unset it for SQLite."
    )
    if _has_bare_at_sign(text):
        raise StartupError(
            "DATABASE_URL has an @ in its password: set it to the same, with that @ written as %40."
        )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise unusable from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername == "sqlite" and url.database not in (None, "", ":memory:"):
        return url
    raise unusable


def _has_bare_at_sign(database_url: str) -> bool:
    """Whether the rest of a password would be taken for the host, and so be printed in errors."""
    parts = re.fullmatch(r"postgres[^:]*://[^:/]*:[^@]*@(.*)", database_url, re.S)
    return parts is not None and "@" in re.sub(r"/[^@?]*\?\w+=.*", "", parts[1])  # options may hold one
