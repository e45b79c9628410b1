"""Throws per second (POST, redirect, page) under gunicorn, against two minimal apps and against ourselves."""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random

import click

from app import create_app
from benchmarks import seeding
from harness.client import Client
from harness.servers import Server

PLAYERS = 8
RATIOS = (("ours", "stock"), ("ours", "cookies"), ("crowd", "ours"), ("veterans", "ours"))


def newcomer(server: Server) -> Client:
    client = Client(server.port)
    if client.open("/").hook("seal"):
        client.submit("/new", format="endless")
    return client


def throws_per_second(clients: list[Client], seconds: float) -> float:
    def play(client: Client) -> int:
        for throws in range(1, 1_000_000):
            turn = client.fields.get("turn")
            client.submit("/throw", gesture="rock")
            assert turn is None or client.fields["turn"] != turn, "the throw did not count"
            if time.perf_counter() > start + seconds:
                return throws
        raise OverflowError

    start = time.perf_counter()
    with ThreadPoolExecutor(len(clients)) as pool:
        return sum(pool.map(play, clients)) / (time.perf_counter() - start)


@click.command(help=__doc__)
@click.option("--passes", default=15, help="How many times each contender is measured, in turn.")
@click.option("--seconds", default=2.0, help="The length of each measurement.")
def main(passes: int, seconds: float) -> None:
    rng = Random(1)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        seeding.crowd(create_app({"DATA_DIR": folder / "crowd"}), 100_000, 10, rng)
        veterans_site = create_app({"DATA_DIR": folder / "veterans"})
        cookies = [seeding.veteran(veterans_site, 10_000, rng) for _ in range(PLAYERS)]
        apps = dict.fromkeys(("ours", "crowd", "veterans"), "wsgi:app")
        apps |= {
            "stock": "benchmarks.baselines:stock_sessions()",
            "cookies": "benchmarks.baselines:cookie_sessions()",
        }
        servers = {name: stack.enter_context(Server(folder / name, app)) for name, app in apps.items()}
        rates: dict[str, list[float]] = {name: [] for name in servers}
        for _ in range(passes + 1):
            for name in rng.sample(list(servers), len(servers)):
                clients = [newcomer(servers[name]) for _ in range(PLAYERS)]
                for client, cookie in zip(clients, cookies if name == "veterans" else (), strict=False):
                    client.cookie = cookie
                    client.open("/")
                rates[name].append(throws_per_second(clients, seconds))
    measured = {name: values[1:] for name, values in rates.items()}  # the first pass warms up
    for name, values in measured.items():
        print(f"{name:9} {statistics.median(values):6.0f} throws a second")
    for top, bottom in RATIOS:
        ratios = [a / b for a, b in zip(measured[top], measured[bottom], strict=True)]
        low, median, high = statistics.quantiles(ratios)
        print(f"{top} / {bottom}: {median:.2f} (quartiles {low:.2f} to {high:.2f})")


if __name__ == "__main__":
    main()
