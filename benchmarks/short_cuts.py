"""What each short cut saves: a hall throw's CPU without it, beside the site as it is. Linux only."""

import os
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from random import Random
from unittest.mock import patch

import click
from flask import Flask

from app import create_app
from benchmarks import comparing, hall, throws
from harness.servers import Server

# What to replace, and with what, to do without each.
SWITCHES: dict[str, dict[str, object]] = {
    "nothing": {},  # which shows the noise
    "fragments": {"app.web.fragments.REMEMBERED": 0},
    "precompiled": {"app.store.precompiled._compile": lambda *_statement: None},
    "token": {"app.web.http.csrf.REMEMBERED_TOKENS": 0, "app.web.http.csrf._brings_own_token": lambda: False},
    "cores": {"os.sched_setaffinity": lambda *_cores: None},
    "staying": {"app.server.worker._is_next_request_near": lambda _client: False},
}
AT_ONCE = 3


def without(name: str) -> Flask:
    """The site, for gunicorn to load, with one short cut switched off."""
    for target, stand_in in SWITCHES[name].items():
        patch(target, stand_in).start()
    return create_app()


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(SWITCHES)))
@click.option(
    "--passes", default=3, help="Each starts new servers, as two processes differ by a few percent."
)
@click.option("--turns", default=20, help="In each pass.")
@click.option("--solo", is_flag=True, help="Measure the time that a solo throw takes instead, on one worker.")
def main(names: tuple[str, ...], passes: int, turns: int, solo: bool) -> None:
    wanted, measure = list(names or SWITCHES), _solo_seconds if solo else hall.measure
    costs: dict[str, list[float]] = defaultdict(list)
    usual: dict[str, list[float]] = defaultdict(list)
    for group in passes * [wanted[first : first + AT_ONCE] for first in range(0, len(wanted), AT_ONCE)]:
        apps = {"usual": "wsgi:app"} | {name: f"benchmarks.short_cuts:without({name!r})" for name in group}
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            servers = {
                name: stack.enter_context(
                    Server(Path(folder, name), app, WEB_CONCURRENCY="1" if solo else "2")
                )
                for name, app in apps.items()
            }
            measured = measure(servers, turns)
        for name in group:
            costs[name] += measured[name]
            usual[name] += measured["usual"]
    for name in wanted:
        milliseconds = 1000 * statistics.mean(costs[name])
        print(f"without {name:12}{milliseconds:5.1f} ms, ratio {comparing.ratio(costs[name], usual[name])}")


def _solo_seconds(servers: Mapping[str, Server], turns: int) -> dict[str, list[float]]:
    """Each server's seconds a throw, turn by turn, as `benchmarks.throws` measures them."""
    cores, rng = sorted(os.sched_getaffinity(0)), Random(1)
    for server in servers.values():
        os.sched_setaffinity(server.workers()[0], cores[:1])
    os.sched_setaffinity(0, cores[-1:])
    players = {
        name: [throws.player(each, "") for _ in range(throws.PLAYERS)] for name, each in servers.items()
    }
    seconds: dict[str, list[float]] = {name: [] for name in servers}
    for _ in range(throws.WARM_UP_PASSES + turns):
        for name in rng.sample(list(servers), len(servers)):
            seconds[name].append(1 / throws.throws_per_second(players[name], 0.3))
    os.sched_setaffinity(0, cores)
    return {name: taken[throws.WARM_UP_PASSES :] for name, taken in seconds.items()}


if __name__ == "__main__":
    main()
