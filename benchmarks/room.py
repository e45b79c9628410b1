"""A class on simulated phones: they join, poll as the real page does, and play, with the projector open."""

import math
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from threading import Event

import click

from app.game.rules import GESTURES
from app.store.rooms.seats import MAX_PLAYERS
from harness.client import Client, Reply
from harness.postgres import Postgres
from harness.servers import Server, wait_until

ROUNDS = 20
LONGEST_SECONDS = 600


@dataclass
class Screen:
    """An open page, doing what live.js does. Any error or refusal stops the run."""

    client: Client
    page: Reply
    polls: int = 0

    def watch(self, until: Callable[[], bool], seconds: float = LONGEST_SECONDS) -> None:
        deadline = time.monotonic() + seconds
        while not until():
            pause, left = int(self.page.hook("live-every") or 0) / 1000, deadline - time.monotonic()
            time.sleep(max(0, min(pause, left)))
            if pause > left:
                return
            status = self.client.request("GET", self.page.hook("live") or "").status
            assert status in (200, 204), status
            self.polls += 1
            if status == 200:
                self.page = self.client.open()

    def may_throw(self) -> bool:
        return 'id="throw"' in self.page.text


@dataclass
class Lesson:
    port: int
    opponent: str
    phones: int
    joined: list[Screen] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    # By match and round: when each of its students tapped, or infinity until they have.
    taps: dict[tuple[frozenset[str], int], dict[str, float]] = field(default_factory=dict)
    lags: list[float] = field(default_factory=list)
    over: Event = field(default_factory=Event)

    def run(self) -> int:
        """Play it through, and return the number of rows in the results."""
        host = Client(self.port)
        host.open("/rooms")
        host.submit("/rooms")
        with ThreadPoolExecutor(self.phones + 1) as pool:
            projector = pool.submit(self.project, host.twin())
            students = [pool.submit(self.take_part, host.path, Random()) for _ in range(self.phones)]
            try:
                wait_until(lambda: len(self.joined) == self.phones, "everyone to join")
                host.submit(
                    f"{host.path}/start", activity="experiment", opponent=self.opponent, rounds=ROUNDS
                )
                wait_until(
                    lambda: len(self.waits) == ROUNDS * self.phones or any(s.done() for s in students),
                    "the end",
                    LONGEST_SECONDS,
                )
                time.sleep(3)
            finally:
                self.over.set()
            for screen in (*students, projector):
                screen.result()
        return len(host.table(f"{host.path}/results.csv"))

    def take_part(self, room: str, rng: Random) -> None:
        time.sleep(rng.uniform(0, 10))
        client = Client(self.port)
        client.open(room)
        phone = Screen(client, client.submit(f"{room}/join"))
        self.joined.append(phone)
        phone.watch(lambda: phone.may_throw() or self.over.is_set())
        you, them = re.findall(r"<bdi>([^<]*)</bdi> v <bdi>([^<]*)</bdi>", phone.page.text)[0]
        students = frozenset([you] if phone.page.hook("seal") else [you, them])
        for round in range(ROUNDS):
            phone.watch(lambda: phone.may_throw() or self.over.is_set())
            phone.watch(self.over.is_set, seconds=rng.uniform(2, 4))
            if self.over.is_set():
                return
            start = time.monotonic()
            self.taps.setdefault((students, round), dict.fromkeys(students, math.inf))[you] = start
            phone.page = client.submit(f"{room}/throw", gesture=rng.choice(GESTURES))
            self.waits.append(time.monotonic() - start)
        phone.watch(self.over.is_set)

    def project(self, host: Client) -> None:
        screen, shown = Screen(host, host.open()), 0

        def note_lag() -> bool:
            nonlocal shown
            pooled = re.search(r"([\d,]+) rounds, for the", screen.page.text)
            now_shown = int(pooled[1].replace(",", "")) if pooled else 0
            # How long the oldest round that was missing from the wall had been waiting, from its tap.
            if now_shown > shown:
                finished_at = sorted(max(taps.values()) for taps in list(self.taps.values()))
                self.lags.append(time.monotonic() - finished_at[shown])
            shown = now_shown
            return self.over.is_set()

        screen.watch(note_lag)


@click.command(help=__doc__)
@click.option(
    "--phones", default=300, help=f"Past {MAX_PLAYERS}, they are split over rooms that play at once."
)
@click.option("--opponent", default="random", type=click.Choice(["random", "learner", "classmate"]))
@click.option("--postgresql", is_flag=True, help="Start a PostgreSQL server, instead of using SQLite.")
def main(phones: int, opponent: str, postgresql: bool) -> None:
    rooms = -(-phones // MAX_PLAYERS)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = stack.enter_context(Postgres()).new_database() if postgresql else ""
        server = stack.enter_context(Server(folder, DATABASE_URL=database))
        lessons = [Lesson(server.port, opponent, phones // rooms) for _ in range(rooms)]
        rows = sum(stack.enter_context(ThreadPoolExecutor(rooms)).map(Lesson.run, lessons))
    waits = statistics.quantiles([1000 * wait for lesson in lessons for wait in lesson.waits], n=100)
    polls = sum(phone.polls for lesson in lessons for phone in lesson.joined)
    print(f"{phones} phones, {opponent}: {rows} rows, {polls} polls, no errors or refusals")
    print(f"throw to result page: median {waits[49]:.0f} ms, p95 {waits[94]:.0f} ms, p99 {waits[98]:.0f} ms")
    print(f"projector: at most {max(lag for lesson in lessons for lag in lesson.lags):.2f} s behind")


if __name__ == "__main__":
    main()
