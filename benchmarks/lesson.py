"""One activity played through by simulated phones, with the projector open, and what each of them saw."""

import asyncio
import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import NamedTuple

from benchmarks.screen import Screen
from harness.client import Client, Reply

THINKING_SECONDS = (2, 4)
JOINS_A_SECOND = 40
QUIET_SECONDS = 4  # longer than any poll's interval, so nobody has a turn still to hear of
LONGEST_SECONDS = 900

_GESTURES = re.compile(r'name="gesture" value="(\w+)"')
_RESTING = re.compile(r'class="[^"]*\bresting')
_STAGE = re.compile(r'id="stage-\d+"')
_ROUNDS_IN_WORDS = re.compile(
    r"([\d,]+) rounds, for the"
)  # the first release's projector has no hook for them


@dataclass
class Throw:
    tapped: float
    answered: float = 0.0
    revealed: float = 0.0


class Round(NamedTuple):
    match: str
    throws: list[Throw]  # in the order of their taps
    counts_as: int  # on the projector: a table of strangers plays several pairs' rounds at once


class ProjectorPage(NamedTuple):
    asked_at: float
    shown_at: float
    rounds: int | None  # finished ones, which only an experiment's projector counts


class Phone:
    def __init__(self, name: str, port: int, room: str, tasks: asyncio.TaskGroup) -> None:
        self.name, self._room, self._tasks, self._rng = name, room, tasks, Random(name)
        self.screen = Screen(Client(port), tasks, self._see)
        self.throws: list[Throw] = []
        self._thinking = False
        self._thrown_on: list[str] = []

    @property
    def is_playing(self) -> bool:
        return self._thinking or bool(self.throws and not self.throws[-1].revealed)

    async def join(self, after: float) -> None:
        await asyncio.sleep(after)
        await self.screen.open(self._room)
        await self.screen.submit(f"{self._room}/join", name=self.name)

    def _see(self, page: Reply) -> None:
        if self.throws and not (last := self.throws[-1]).revealed:
            last.answered = last.answered or time.monotonic()
            if not _RESTING.search(page.text) or _STAGE.findall(page.text) != self._thrown_on:
                last.revealed = time.monotonic()
        if 'id="throw"' in page.text and not self._thinking:
            self._thinking = True
            self._tasks.create_task(self._throw())

    async def _throw(self) -> None:
        await asyncio.sleep(self._rng.uniform(*THINKING_SECONDS))
        text = self.screen.page.text
        gestures = _GESTURES.findall(text)
        self._thinking, self._thrown_on = False, _STAGE.findall(text)
        self.throws.append(Throw(time.monotonic()))
        choice = {"gesture": self._rng.choice(gestures)} if gestures else {"randomise": "yes"}
        await self.screen.submit(f"{self._room}/throw", **choice)


class Lesson:
    def __init__(
        self, port: int, size: int, start_fields: dict[str, str], meter: Callable[[], float]
    ) -> None:
        self._port, self._size, self._start_fields, self._meter = port, size, start_fields, meter
        self.phones: list[Phone] = []
        self.projector: list[ProjectorPage] = []
        self.metered = 0.0  # how far the meter rose, from the start to the last result
        self.results: list[dict[str, str]] = []

    async def run(self) -> None:
        host = Client(self._port)
        host.open("/rooms")
        host.submit("/rooms")
        room = host.path
        async with asyncio.timeout(LONGEST_SECONDS), asyncio.TaskGroup() as tasks:
            projector: Screen = Screen(
                host.twin(), tasks, lambda page: self._note_projector(page, projector.asked_at)
            )
            await projector.open(room)
            self.phones = [Phone(f"Phone {number}", self._port, room, tasks) for number in range(self._size)]
            await asyncio.gather(*(phone.join(n / JOINS_A_SECOND) for n, phone in enumerate(self.phones)))
            await asyncio.sleep(1)
            before = self._meter()
            await projector.submit(f"{room}/start", **self._start_fields)
            busy_at = time.monotonic()
            while time.monotonic() < busy_at + QUIET_SECONDS:
                was_busy = any(phone.is_playing for phone in self.phones)
                await asyncio.sleep(0.25)
                if was_busy:
                    busy_at, self.metered = time.monotonic(), self._meter() - before
            for screen in (projector, *(phone.screen for phone in self.phones)):
                screen.close()
        self.results = [row for row in host.table(f"{room}/results.csv") if row["gesture"]]

    def _note_projector(self, page: Reply, asked_at: float) -> None:
        count = page.hook("rounds") or "".join(_ROUNDS_IN_WORDS.findall(page.text)[:1]).replace(",", "")
        self.projector.append(ProjectorPage(asked_at, time.monotonic(), int(count) if count else None))

    def rounds(self) -> list[Round]:
        """The throws that met at each table. Every throw must have exactly one row in the results."""
        unmatched = {phone.name: iter(phone.throws) for phone in self.phones}
        assert self.results, "Nothing was played: check the start fields"
        assert len(self.results) == sum(len(phone.throws) for phone in self.phones), "A throw was lost"
        rounds = []
        for _, group in groupby(sorted(self.results, key=_place), _place):
            rows = list(group)
            throws = sorted((next(unmatched[row["player"]]) for row in rows), key=lambda throw: throw.tapped)
            pairs = {frozenset((row["player"], row["opponent"])) for row in rows if row["opponent"]}
            rounds.append(Round(rows[0]["match"], throws, len(pairs) or 1))
        return sorted(rounds, key=lambda round: round.throws[-1].tapped)


def _place(row: dict[str, str]) -> tuple[int, int]:
    return int(row["match"]), int(row["round"])
