"""What went wrong with an entry, in words for its teacher."""

import re
from dataclasses import dataclass
from pathlib import Path

from app.folder.process import MOST_MEGABYTES
from app.game.text import tidy

OUT_OF_MEMORY = f"it went over the limit of {MOST_MEGABYTES // 1024} GB of memory"
LONGEST_REASON = 300

_NODE_OUT_OF_MEMORY = re.compile(r"out of memory|\bOOM\b|bad_alloc|invalid (array length|size|table size)")


@dataclass
class Report:
    """What came of one process, apart from its throws."""

    out: str = ""  # why it is out
    forfeit: str = ""  # why it first forfeited a round
    log: str = ""

    def put_out(self, reason: str, place: str) -> None:
        self.out = _sentence("Out", reason, place)

    def note_forfeit(self, reason: str, place: str) -> None:
        self.forfeit = self.forfeit or _sentence("Forfeits", reason, place)


def cause_of_death(status: int, last_words: str) -> str:
    """Why a process ended without its runner saying so."""
    if status and _NODE_OUT_OF_MEMORY.search(last_words):
        return OUT_OF_MEMORY
    if status < 0:
        return f"it crashed or was killed, with signal {-status}"
    return f"it ended its own program, with status {status}"


def place_in_trace(last_words: str, file: Path) -> str:
    """The student's line in the stack trace that Node prints when it is interrupted."""
    trace = last_words.partition("KEYBOARD_INTERRUPT")[2]
    found = re.search(rf"{re.escape(file.name)}:(\d+):\d+", trace)
    return f"line {found[1]}" if found else ""


def _sentence(outcome: str, reason: str, place: str) -> str:
    # A student's own error message may hold anything, such as codes that a terminal would obey.
    return tidy(f"{outcome} at {place}: {reason}" if place else f"{outcome}: {reason}")[:LONGEST_REASON]
