"""What the site takes from a free plan, run as render.yaml runs it: memory and traffic. Linux only."""

import resource
import tempfile
import time
from pathlib import Path

import click
from sqlalchemy import create_engine, insert, select

from app.config import read_settings
from app.store.database import schema
from app.store.live import news
from app.store.live.watcher import STILL_AFTER_SECONDS
from benchmarks import comparing, room
from harness.client import Client
from harness.hosted import RENDER_SETTINGS, HostedDatabase, peak_megabytes, seat_a_class, wait_together
from harness.postgres import Postgres
from harness.servers import ROOT, Server

WAKING_SECONDS = 10
DUEL_LISTS = 700
POLL_SECONDS = 20
DAY = 24 * 60 * 60


def lesson(server: Server, database: HostedDatabase, phones: int) -> str:
    database.waking_seconds = WAKING_SECONDS
    database.fall_asleep()
    began = time.monotonic()
    status = Client(server.port).request("GET", "/").status
    waited = time.monotonic() - began
    room.measure(server, phones, {"activity": "experiment", "opponent": "classmate", "rounds": "10"})
    return f"{status} after {waited:.1f} s; {phones} phones then peak at {peak_megabytes(server):.0f} MB"


def still_room(server: Server, database: HostedDatabase, _phones: int) -> str:
    host, phones = seat_a_class(server.port, 30)
    polls = {page: str(page.open().hook("live")) for page in [host, *phones]}

    def megabytes_a_day(seconds: int) -> float:
        before, began = database.traffic, time.monotonic()
        while time.monotonic() < began + seconds:
            wait_together(polls, POLL_SECONDS)
        return (database.traffic - before) / (time.monotonic() - began) * DAY / 1e6

    at_first, later = megabytes_a_day(STILL_AFTER_SECONDS), megabytes_a_day(60)
    return f"{at_first:.0f} MB a day at first, and {later:.1f} once still"


def duel_lists(server: Server, _database: HostedDatabase, _phones: int) -> str:
    player = Client(server.port)
    player.open("/duels")
    player.submit("/duels")
    size = news.MOST_WATCHED_DUELS
    lists = [[f"{owner:06}{number:06}" for number in range(size)] for owner in range(DUEL_LISTS)]
    engine = create_engine(read_settings({"DATABASE_URL": server.env["DATABASE_URL"]}).database_url)
    with engine.begin() as connection:
        duel = dict(connection.execute(select(schema.duels)).mappings().one()) | {"version": 0}
        connection.execute(insert(schema.duels), [duel | {"code": code} for codes in lists for code in codes])
    engine.dispose()

    before, tabs = max(server.megabytes()), [Client(server.port) for _ in lists]
    for tab, codes in zip(tabs, lists, strict=True):
        tab.send(tab.message("GET", f"/live/duels/{','.join(codes)}/0?wait=25"))
        time.sleep(0.02)  # they come and go one by one, so each look has another number of them
    assert not tabs[-1].has_answer(), "The polls were not held"
    for tab in tabs:
        tab.close()
        time.sleep(0.02)
    time.sleep(5)
    return f"the worker goes from {before:.0f} to {max(server.megabytes()):.0f} MB"


MEASURES = {measure.__name__.replace("_", "-"): measure for measure in (lesson, still_room, duel_lists)}


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(list(MEASURES)))
@click.option("--phones", default=100, help="In the lesson.")
@click.option("--workers", default=RENDER_SETTINGS["WEB_CONCURRENCY"])
@comparing.against
def main(names: tuple[str, ...], phones: int, workers: str, against: str | None) -> None:
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    settings = RENDER_SETTINGS | {"WEB_CONCURRENCY": workers}
    with tempfile.TemporaryDirectory() as scratch, Postgres() as postgres:
        folder = Path(scratch)
        sources = {"this": ROOT} | ({against: comparing.export(against, folder / "other")} if against else {})
        for name in names or MEASURES:
            for side, source in sources.items():
                with HostedDatabase(postgres.new_database()) as database:
                    server = Server(folder / "data", cwd=source, DATABASE_URL=database.url)
                    server.env |= settings
                    with server:
                        print(f"{name}, {side}: {MEASURES[name](server, database, phones)}", flush=True)


if __name__ == "__main__":
    main()
