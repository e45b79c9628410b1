"""An entry at play: asking its runner for throws, holding it to its time, and noting what goes wrong.

A runner is sent `start MATCHES ROUNDS SEED`, and then `turn` with both sides' letters from the last round.
Each line of its own is `rps`, a word, a place in the student's code and a text, with tabs between them.
"""

import re
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from queue import Empty
from time import monotonic

from app.folder.languages import Launch
from app.folder.problems import OUT_OF_MEMORY, Report, cause_of_death, place_in_trace
from app.folder.process import Process
from app.folder.stopwatch import SECONDS_BETWEEN_LOOKS, Stopwatch
from app.game.league.letters import Exchange, read

SECONDS_TO_LOAD = 30
SECONDS_A_CALL = 0.03
SECONDS_IN_HAND = 10


class Program:
    """Ask it to `start` or to `throw`, and then `wait_for` it. One that is out forfeits from then on."""

    def __init__(self, launch: Launch, scratch: Path) -> None:
        self.report = Report(log=launch.log)
        self._file = launch.entry.file
        self._process: Process | None = None
        self._matches, self._answer, self._in_hand = 0, "", float(SECONDS_IN_HAND)
        if launch.problem:
            self.report.put_out(launch.problem, launch.place)
            return
        self._process = Process(launch.command, Path(tempfile.mkdtemp(dir=scratch)))
        if not launch.limits_own_memory:
            self._process.limit_memory()

    @property
    def throws(self) -> str:
        return read(self._answer, self._matches)

    def start(self, matches: int, rounds: int, seed: int) -> None:
        self._matches, self._is_loading = matches, True
        self._ask(f"start {matches} {rounds} {seed}", SECONDS_TO_LOAD)

    def throw(self, last: Exchange | None) -> None:
        self._is_loading = False
        line = f"turn {last.mine.upper()} {last.theirs}" if last else "turn"
        self._ask(line, self._in_hand + SECONDS_A_CALL * self._matches)

    def has_answered(self, by: float) -> bool:
        """Listen until that time at most. One that is out has nothing more to say."""
        while self._process:
            try:
                line = self._process.answers.get(timeout=max(0, by - monotonic()))
            except Empty:
                return False
            if self._take(line, self._process):
                break
        return True

    def check_time(self, thinking: int) -> None:
        self._stopwatch.look(thinking)
        if self._process and self._stopwatch.seconds > self._allowed:
            limit = f"{SECONDS_A_CALL * 1000:.0f} ms a call, with {SECONDS_IN_HAND} s in hand"
            limit = f"{SECONDS_TO_LOAD} s to load" if self._is_loading else limit
            self._put_out(f"it ran out of time: the limit is {limit}", self._where_is(self._process))

    def close(self) -> None:
        if self._process:
            self._process.end()
            self.report.log += self._process.log
            self._process = None

    def _ask(self, line: str, seconds: float) -> None:
        self._answer, self._allowed = "", seconds
        if self._process:
            self._stopwatch = Stopwatch(self._process.pid)
            self._process.send(line)

    def _take(self, line: str, process: Process) -> bool:
        """Act on a line from the runner, and say whether it was the answer."""
        match line.rstrip("\r\n").split("\t", 2):
            case ["done", _, letters]:
                self._answer = letters
                if not self._is_loading:
                    self._in_hand = min(SECONDS_IN_HAND, self._allowed - self._stopwatch.seconds)
                return True
            case ["forfeit", place, reason]:
                self.report.note_forfeit(reason, place)
            case ["out", place, reason]:
                self._put_out(reason, place)
            case ["memory", place, _]:
                self._put_out(OUT_OF_MEMORY, place)
            case ["ending", place, _]:
                self._put_out("it ended its own program", place)
            case [""]:
                status = process.end()
                self._put_out(cause_of_death(status, process.last_words), "")
        return False

    def _where_is(self, process: Process) -> str:
        process.interrupt()
        with suppress(Empty):
            while line := process.answers.get(timeout=2):
                if said := re.match(r"ending\t(.*?)\t", line):
                    return said[1]
        process.end()
        return place_in_trace(process.last_words, self._file)

    def _put_out(self, reason: str, place: str) -> None:
        self.close()
        self.report.put_out(reason, place)


def wait_for(programs: Iterable[Program]) -> None:
    """Wait until each has answered, or is out. They all think at the same time."""
    awaited = list(programs)
    while awaited:
        next_look = monotonic() + SECONDS_BETWEEN_LOOKS
        awaited = [program for program in awaited if not program.has_answered(by=next_look)]
        for program in awaited:
            program.check_time(thinking=len(awaited))
