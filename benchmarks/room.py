"""A class on simulated phones: they join, and play an activity with the projector open. Linux only."""

import asyncio
import resource
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import click

from benchmarks import comparing
from benchmarks.lesson import Lesson
from benchmarks.screen import Screen
from harness.delay import delayed
from harness.postgres import Postgres
from harness.servers import ROOT, Server

ROOM_SIZE = 500


def measure(server: Server, phones: int, start_fields: dict[str, str], port: int = 0) -> dict[str, float]:
    """The phones connect to `port`, if something stands in front of the server."""
    rooms = -(-phones // ROOM_SIZE)
    meter = server.cpu_meter()
    lessons = [Lesson(port or server.port, phones // rooms, start_fields, meter) for _ in range(rooms)]

    async def teach() -> None:
        await asyncio.gather(*(lesson.run() for lesson in lessons))

    asyncio.run(teach())
    tables = [round.throws for lesson in lessons for round in lesson.rounds()]
    throws = [throw for table in tables for throw in table]
    answers = [throw.answered - throw.tapped for throw in throws]
    reveals = []
    for *earlier, last in tables:
        reveals += [throw.revealed - last.tapped for throw in earlier or [last]]
    assert min(reveals) > 0, "A result showed before its last throw: has the page's markup changed?"
    lags = [lag for lesson in lessons for lag in _projector_lags(lesson)]
    return {
        "throws": len(throws),
        "throw to page, median (ms)": 1000 * statistics.median(answers),
        "throw to page, p95 (ms)": 1000 * _p95(answers),
        "last tap to result, p95 (ms)": 1000 * _p95(reveals),
        "server CPU a throw (ms)": 1000 * max(lesson.metered for lesson in lessons) / len(throws),
        "requests a throw": sum(p.screen.requests for lesson in lessons for p in lesson.phones) / len(throws),
        "largest worker (MB)": max(server.megabytes()),
        "projector behind, at most (ms)": 1000 * max(lags),
    }


def _p95(values: list[float]) -> float:
    return statistics.quantiles(values, n=20, method="inclusive")[-1]


def _projector_lags(lesson: Lesson) -> Iterator[float]:
    """From the last tap of a round until the projector shows it."""
    last_taps = [
        (round.throws[-1].tapped, round.match) for round in lesson.rounds() for _ in range(round.counts_as)
    ]
    counted = lesson.projector[-1].rounds
    if counted is None:
        # It shows only decided matches, each in the first page asked for after its last tap.
        for tapped in {match: tapped for tapped, match in last_taps}.values():
            yield next(page.shown_at for page in lesson.projector if page.asked_at > tapped) - tapped
        return
    assert counted == len(last_taps), f"The projector shows {counted} of {len(last_taps)} rounds"
    for number, (tapped, _) in enumerate(last_taps, 1):
        yield next(page.shown_at for page in lesson.projector if (page.rounds or 0) >= number) - tapped


@click.command(help=__doc__)
@click.option("--phones", default=300, help=f"Past {ROOM_SIZE}, they are split over rooms that play at once.")
@click.option("--activity", default="experiment", help="Or knockout, or line-up.")
@click.option("--opponent", default="random", help="Any that the start form offers, such as classmate.")
@click.option("--rounds", default=20, help="In an experiment.")
@click.option("--field", "fields", multiple=True, metavar="NAME=VALUE", help="Any other start field.")
@click.option("--postgresql", is_flag=True, help="Start a PostgreSQL server, instead of using SQLite.")
@click.option("--delay", default=0.0, help="Put PostgreSQL this many milliseconds away, each way.")
@click.option("--network", default=0.0, help="Put the phones this many milliseconds away, each way.")
@click.option("--share", default=1.0, help="Hold one worker to this share of a core, as a free host does.")
@click.option("--passes", default=1, help="How many times to play it. Figures are the medians.")
@comparing.against
def main(
    phones: int,
    fields: tuple[str, ...],
    postgresql: bool,
    delay: float,
    network: float,
    share: float,
    passes: int,
    against: str | None,
    **start: object,
) -> None:
    start_fields = {name: str(value) for name, value in start.items()} | dict(f.split("=", 1) for f in fields)
    Screen.network_seconds = network / 1000
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        postgres = stack.enter_context(Postgres()) if postgresql or delay else None
        sources = {"this": ROOT} | ({against: comparing.export(against, folder / "other")} if against else {})
        servers = []
        for number, (name, source) in enumerate(sources.items()):
            database = postgres.new_database() if postgres else ""
            if delay:
                database = stack.enter_context(delayed(database, delay / 1000))
            server = Server(
                folder / str(number),
                cwd=source,
                DATABASE_URL=database,
                WEB_CONCURRENCY="1" if share < 1 else "2",
            )
            servers.append((name, stack.enter_context(server)))
        for _ in range(passes):
            for name, server in servers:
                with server.held_to(share):
                    measured = measure(server, phones, start_fields)
                for figure, value in measured.items():
                    figures[figure][name].append(value)
            servers.reverse()
    print(f"{phones} phones, {start_fields}: every throw has its row, with no errors or refusals")
    print(f"{'':32}" + "".join(f"{name:>10}" for name in sources) + ("  ratio" if against else ""))
    for figure, sides in figures.items():
        medians = "".join(f"{statistics.median(values):10.1f}" for values in sides.values())
        ratio = comparing.ratio(sides["this"], sides[against]) if against and len(sides) == 2 else ""
        print(f"{figure:32}{medians}  {ratio}")


if __name__ == "__main__":
    main()
