"""The fault tests at full size: kill -9 under load, generated bad requests, and a disk that fills up."""

import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

import click

from app import create_app
from harness import faults
from harness.client import Client
from harness.postgres import Postgres
from harness.servers import Server

KILLS = 100
BAD_REQUESTS = 10_000
SMALL_DISK_BYTES = 64 * 2**20


def report(throwers: list[faults.Thrower]) -> str:
    harmed = sum(not thrower.is_intact() for thrower in throwers)
    total = sum(thrower.acknowledged for thrower in throwers)
    return f"{total} throws acknowledged, {harmed} players with any lost or doubled"


def fill_disk(folder: Path) -> None:
    with Server(folder) as server:
        with faults.load(server.port, 4) as throwers:
            probe = Client(server.port)
            probe.open("/")
            with suppress(OSError):
                (folder / "filler").write_bytes(bytes(SMALL_DISK_BYTES))
            time.sleep(3)
            while_full = probe.post("/new").status
            (folder / "filler").unlink()
        print(f"full disk: {while_full} while full, {probe.post('/new').status} after; {report(throwers)}")


@click.command(help=__doc__)
@click.option(
    "--small-disk", type=click.Path(path_type=Path), help="An empty file system of under 64 MB, to fill."
)
def main(small_disk: Path | None) -> None:
    if small_disk:
        fill_disk(small_disk)
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        routes = faults.routes_of(create_app({"DATA_DIR": folder}))
        for name, url in (("SQLite", ""), ("PostgreSQL", postgres.new_database())):
            with Server(Path(folder, name), DATABASE_URL=url, RATELIMIT_ENABLED="off") as server:
                statuses, untouched = faults.send_bad_requests(server.port, routes, BAD_REQUESTS, Random(1))
                print(
                    f"{name}, bad requests: {dict(sorted(statuses.items()))}; others untouched: {untouched}"
                )
                print(f"{name}, {KILLS} kills: {report(faults.kill_under_load(server, KILLS, Random(1)))}")


if __name__ == "__main__":
    main()
