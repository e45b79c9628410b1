"""Throws per second (POST, redirect, page) under gunicorn, as the database fills and beside another commit.

Three things keep it steady. Each server has one worker, since eight connections never fall evenly on two. The
servers have one core and the players another. Turns are short, so the machine's speed is the same for all.
"""

import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click

from app import create_app
from benchmarks import comparing, seeding
from harness.client import Client
from harness.servers import ROOT, Server

PLAYERS = 8
WARM_UP_PASSES = 3
RATIOS = (("crowd", "ours"), ("veterans", "ours"))


def player(server: Server, cookie: str) -> Client:
    client = Client(server.port, cookie)
    client.open("/")
    client.submit("/new", format="endless")
    return client


def throws_per_second(clients: list[Client], seconds: float) -> float:
    def play(client: Client) -> int:
        for throws in range(1, 1_000_000):
            turn = client.fields["turn"]
            client.submit("/throw", gesture="rock")
            assert client.fields["turn"] != turn, "the throw did not count"
            if time.perf_counter() > start + seconds:
                return throws
        raise OverflowError

    start = time.perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        return sum(pool.map(play, clients)) / (time.perf_counter() - start)


@click.command(help=__doc__)
@click.option("--passes", default=60, help="How many times each contender is measured, in turn.")
@click.option("--seconds", default=0.3, help="The length of each measurement.")
@click.option("--workers", default=1, help="More than one are not kept to a core, and vary far more.")
@click.option("--crowd", default=100_000, help="How many stored players make a crowd.")
@comparing.against
def main(passes: int, seconds: float, workers: int, crowd: int, against: str | None) -> None:
    rng = Random(1)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        seeding.crowd(create_app({"DATA_DIR": folder / "crowd"}), crowd, 10, rng)
        veterans_site = create_app({"DATA_DIR": folder / "veterans"})
        cookies = [seeding.veteran(veterans_site, 10_000, rng) for _ in range(PLAYERS)]
        sources = dict.fromkeys(("ours", "crowd", "veterans"), ROOT)
        if against:
            sources["other"] = comparing.export(against, folder / "source")
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, cores[:1] if workers == 1 else cores)  # which the servers inherit
        players = {}
        for name, source in sources.items():
            server = stack.enter_context(Server(folder / name, cwd=source, WEB_CONCURRENCY=str(workers)))
            players[name] = [player(server, cookie if name == "veterans" else "") for cookie in cookies]
        os.sched_setaffinity(0, cores[-1:] if workers == 1 else cores)
        rates: dict[str, list[float]] = {name: [] for name in sources}
        for _ in range(WARM_UP_PASSES + passes):
            for name in rng.sample(list(sources), len(sources)):
                rates[name].append(throws_per_second(players[name], seconds))
    measured = {name: values[WARM_UP_PASSES:] for name, values in rates.items()}
    for name, values in measured.items():
        print(f"{name:9} {statistics.median(values):6.0f} throws a second")
    for top, bottom in (*RATIOS, *([("ours", "other")] if against else [])):
        print(f"{top} / {bottom}: {comparing.ratio(measured[top], measured[bottom])}")


if __name__ == "__main__":
    main()
