"""A program's token, which says what it has seen. So a request that comes again gets what it missed."""

import re
from typing import NamedTuple, Self

_WRITTEN = re.compile(r"([0-9]{1,9})-([0-9]{1,9})(?:-([0-9]{1,4}))?")


class Token(NamedTuple):
    copy: int  # counts the times that a program with this key has started
    series: int = 0  # counts its Practices and leagues
    rounds: int | None = None  # how many of that one's it has seen, or None once it has seen the end

    @classmethod
    def read(cls, written: str) -> Self | None:
        found = _WRITTEN.fullmatch(written.strip())
        return cls(*(int(number) for number in found.groups() if number)) if found else None

    def __str__(self) -> str:
        return "-".join(str(number) for number in self if number is not None)
