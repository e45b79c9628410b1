"""What each short cut saves: a hall throw's CPU without it, beside the site as it is. Linux only."""

import statistics
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import click
from flask import Flask

from app import create_app
from benchmarks import comparing, hall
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
def main(names: tuple[str, ...], passes: int, turns: int) -> None:
    wanted = list(names or SWITCHES)
    costs: dict[str, list[float]] = defaultdict(list)
    usual: dict[str, list[float]] = defaultdict(list)
    for group in passes * [wanted[first : first + AT_ONCE] for first in range(0, len(wanted), AT_ONCE)]:
        apps = {"usual": "wsgi:app"} | {name: f"benchmarks.short_cuts:without({name!r})" for name in group}
        with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
            servers = {
                name: stack.enter_context(Server(Path(folder, name), app)) for name, app in apps.items()
            }
            measured = hall.measure(servers, turns)
        for name in group:
            costs[name] += measured[name]
            usual[name] += measured["usual"]
    for name in wanted:
        milliseconds = 1000 * statistics.mean(costs[name])
        print(f"without {name:12}{milliseconds:5.1f} ms, ratio {comparing.ratio(costs[name], usual[name])}")


if __name__ == "__main__":
    main()
