"""The CPU that a throw costs in a hall of 300 paired phones, beside another commit. Linux only.

The servers take turns of half a second, so that the machine's changing speed is the same for all. In a turn,
20 pairs play a round at a real hall's rate, while the others hold a poll, and the projector is drawn once.
"""

import asyncio
import resource
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from random import Random

import click

from app.game.rules import GESTURES
from benchmarks import comparing
from benchmarks.screen import Screen
from harness.client import Client
from harness.servers import ROOT, Server

PHONES = 300
PAIRS_A_TURN, TURN_SECONDS = 20, 0.4
WARM_UP_TURNS = 8


class Hall:
    def __init__(self, server: Server, tasks: asyncio.TaskGroup) -> None:
        self._port, self._meter, self._tasks, self._rng = server.port, server.cpu_meter(), tasks, Random(1)
        self._host = Client(server.port)
        self._host.open("/rooms")
        self._host.submit("/rooms")
        self._room = self._host.path
        self._phones: dict[str, Screen] = {}

    async def fill(self) -> None:
        clients = {f"Phone {number}": Client(self._port) for number in range(PHONES)}
        for name, client in clients.items():
            client.open(self._room)
            client.post(f"{self._room}/join", name=name)
            client.close()
        self._host.submit(f"{self._room}/start", activity="experiment", opponent="classmate", rounds=300)
        for client in clients.values():
            client.open()
            client.post(f"{self._room}/throw", gesture="rock")
            client.close()
        rows = self._host.table(f"{self._room}/results.csv")
        self._phones = {name: Screen(client, self._tasks, lambda _: None) for name, client in clients.items()}
        self._pairs = cycle([(row["player"], row["opponent"]) for row in rows if row["counted"] == "true"])

    async def open_phones(self) -> None:
        for phone in self._phones.values():
            await phone.open(self._room)

    async def take_turn(self) -> float:
        """Play, and return the workers' seconds of CPU for each throw."""
        before = self._meter()
        await asyncio.gather(*(self._play_round(*pair) for pair in islice(self._pairs, PAIRS_A_TURN)))
        self._host.open()
        return (self._meter() - before) / (2 * PAIRS_A_TURN)

    def close(self) -> None:
        for phone in self._phones.values():
            phone.close()

    async def _play_round(self, *names: str) -> None:
        first, second = (self._phones[name] for name in names)
        await asyncio.sleep(self._rng.uniform(0, TURN_SECONDS / 2))
        await first.submit(f"{self._room}/throw", gesture=self._rng.choice(GESTURES))
        await asyncio.sleep(self._rng.uniform(0, TURN_SECONDS / 2))
        await second.submit(f"{self._room}/throw", gesture=self._rng.choice(GESTURES))
        async with asyncio.timeout(30):
            while 'id="throw"' not in first.page.text:
                await asyncio.sleep(0.01)


def measure(servers: Mapping[str, Server], turns: int) -> dict[str, list[float]]:
    """Each server's seconds of CPU a throw, turn by turn."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    costs: dict[str, list[float]] = {name: [] for name in servers}

    async def play() -> None:
        rng = Random(1)
        async with asyncio.TaskGroup() as tasks:
            halls = {name: Hall(server, tasks) for name, server in servers.items()}
            for hall in halls.values():
                await hall.fill()
            for hall in halls.values():
                await hall.open_phones()
            for _ in range(WARM_UP_TURNS + turns):
                for name in rng.sample(list(halls), len(halls)):
                    costs[name].append(await halls[name].take_turn())
            for hall in halls.values():
                hall.close()

    asyncio.run(play())
    return {name: spent[WARM_UP_TURNS:] for name, spent in costs.items()}


@click.command(help=__doc__)
@click.option("--passes", default=3, help="Each starts new servers: two processes differ by a few percent.")
@click.option("--turns", default=20, help="In each pass.")
@comparing.against
def main(passes: int, turns: int, against: str | None) -> None:
    costs: dict[str, list[float]] = defaultdict(list)
    for _ in range(passes):
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            other = {against: comparing.export(against, Path(folder, "other"))} if against else {}
            servers = {
                name: stack.enter_context(Server(Path(folder, str(number)), cwd=source))
                for number, (name, source) in enumerate(({"this": ROOT} | other).items())
            }
            for name, spent in measure(servers, turns).items():
                costs[name] += spent
    for name, spent in costs.items():
        print(f"{name:10}{1000 * statistics.mean(spent):5.2f} ms a throw")
    if against:
        print(f"ratio {comparing.ratio(costs['this'], costs[against])}")


if __name__ == "__main__":
    main()
