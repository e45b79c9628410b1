"""A program's token, which says what it has seen. So a request that comes again gets what it missed."""

import re
from typing import NamedTuple, Self

_WRITTEN = re.compile(r"([0-9]{1,9})-([0-9]{1,9})(?:-([0-9]{1,4})|-([a-z]))?")


class Token(NamedTuple):
    copy: int  # counts the times that a program with this key has started
    series: int = 0  # counts its Practices and leagues
    rounds: int | None = None  # how many of that one's it has seen, or None once it has seen the end
    told: str | None = None  # from then on, a letter for what it last said about the next league

    @classmethod
    def read(cls, written: str) -> Self | None:
        found = _WRITTEN.fullmatch(written.strip())
        if found is None:
            return None
        copy, series, rounds, told = found.groups()
        return cls(int(copy), int(series), int(rounds) if rounds else None, told)

    def __str__(self) -> str:
        return "-".join(str(part) for part in self if part is not None)
