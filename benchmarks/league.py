"""Leagues of programs and of built bots, with the projector open and all clients local. Linux only."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from random import Random
from threading import Event
from urllib.parse import urlsplit

import click

from app.game.bots import MOST_RULES, Action, Condition
from benchmarks import comparing
from harness.client import PREFER_PAGE, Client
from harness.delay import delayed
from harness.postgres import Postgres
from harness.programs import RUNS_WITH, Classroom, Program, Starter, over_http
from harness.servers import ROOT, Server

HOUSE = 7
BYSTANDERS = 10


@contextmanager
def site(postgresql: bool, delay: float = 0, commit: str | None = None, **settings: str) -> Iterator[Server]:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = stack.enter_context(Postgres()).new_database() if postgresql or delay else ""
        if delay:
            database = stack.enter_context(delayed(database, delay / 1000))
        source = comparing.export(commit, folder / "source") if commit else ROOT
        yield stack.enter_context(Server(folder, (), source, (), DATABASE_URL=database, **settings))


def play(server: Server, room: Classroom, entries: int, rounds: int) -> float:
    """Begin the league, see it to its end, check its file, and print the figures. Give its seconds."""
    cpu, megabytes = server.cpu_meter(), server.megabytes()
    began, cpu_before = time.monotonic(), cpu()
    room.begin()
    with room.projector_open() as steps:
        # A match is refused until the league is over, and costs less to ask for than the projector.
        while room.host.request("GET", f"{room.path}/match?a=0&b=1").status != 200:
            megabytes += server.megabytes()
            time.sleep(0.2)
        seconds, cpu_seconds = time.monotonic() - began, cpu() - cpu_before
    rows, sides = room.results(), entries + HOUSE
    assert len(rows) == sides * (sides - 1)
    assert all(len(row["throws"]) == rounds for row in rows), "A round was lost"
    forfeited = {row["player"] for row in rows if row["forfeits"] != "0"}
    assert not forfeited, f"{len(forfeited)} of {entries} programs forfeited rounds"
    print(
        f"{len(rows) // 2 * rounds:,} rounds in {seconds:.1f} s, with {cpu_seconds:.1f} s of the server's CPU"
    )
    print(f"The projector's steps: median {statistics.median(steps):.2f} s, slowest {max(steps):.2f} s")
    if (file := server.folder / "rps.sqlite3").exists():
        print(f"The database: {file.stat().st_size / 2**20:.1f} MB")
    print(f"Largest worker: {max(megabytes + server.megabytes()):.0f} MB")
    return seconds


@click.group(help=__doc__)
def main() -> None:
    pass


on_postgresql = click.option(
    "--postgresql", is_flag=True, help="Start a PostgreSQL server, instead of using SQLite."
)


@main.command(help="Each entry is the Python starter file, in a process of its own.")
@click.option("--entries", default=30)
@click.option("--rounds", default=200)
@click.option("--share", default=1.0, help="Hold one worker to this share of a core, as a free host does.")
@click.option("--delay", default=0.0, help="Put PostgreSQL this many milliseconds away, each way.")
@click.option("--passes", default=1, help="How many times to play it.")
@comparing.against
@on_postgresql
def programs(
    entries: int, rounds: int, share: float, delay: float, passes: int, against: str | None, postgresql: bool
) -> None:
    settings = {"WEB_CONCURRENCY": "1"} if share < 1 else {}
    seconds: dict[str | None, list[float]] = {None: [], against: []}
    for number in range(passes):
        for commit in list(seconds)[:: -1 if number % 2 else 1]:
            print(f"{commit or 'This commit'}:")
            with site(postgresql, delay, commit, **settings) as server, ExitStack() as running:
                room = Classroom(partial(Client, server.port), rounds)
                with ThreadPoolExecutor(4) as pool:
                    starters = list(pool.map(partial(_starter, server, room), range(entries)))
                running.enter_context(server.held_to(share))
                began = time.monotonic()
                for starter in starters:
                    running.enter_context(starter.running())
                # On a slow server, Practice would take many minutes. A league that begins interrupts it.
                is_slow = share < 1 or delay > 0
                for starter in starters:
                    starter.wait_for("Playing Practice" if is_slow else "Ready for the league", seconds=600)
                if not is_slow:
                    print(f"Everyone's Practice at once: {time.monotonic() - began:.1f} s")
                seconds[commit].append(play(server, room, entries, rounds))
    if against:
        print(f"The league's time, to {against}: {comparing.ratio(seconds[None], seconds[against])}")


def _starter(server: Server, room: Classroom, number: int) -> Starter:
    text = room.starter_of(room.join(f"Student {number}"), "bot.py")
    return Starter(server.folder / str(number), "bot.py", text)


@main.command(help="Each starter file alone, from its start to its seven scores, and then a built bot.")
@on_postgresql
def practice(postgresql: bool) -> None:
    with site(postgresql) as server:
        student = Client(server.port)
        student.open("/bot")
        student.submit("/bot/key")
        for name in RUNS_WITH:
            starter = Starter(server.folder / name, name, student.request("GET", f"/bot/{name}").text)
            began = time.monotonic()
            with starter.running() as process:
                assert process.wait(60) == 0, starter.printed
            print(f"{name}: {time.monotonic() - began:.1f} s")
        student.open("/bot")
        took = []
        for _ in range(5):
            began = time.monotonic()
            assert student.submit("/bot", when_1="lost", then_1="beat-theirs", otherwise="copy-mine").hook(
                "net"
            )
            took.append(time.monotonic() - began)
        print(f"A built bot, from Save to its page: {statistics.median(took):.2f} s")


@main.command(
    help="Each entry is a built bot with five rules, drawn at random. Another room plays meanwhile."
)
@click.option("--entries", default=100)
@click.option("--rounds", default=400)
@on_postgresql
def built(entries: int, rounds: int, postgresql: bool) -> None:
    rng, stop = Random(1), Event()
    with site(postgresql) as server, ThreadPoolExecutor(BYSTANDERS) as pool:
        room = Classroom(partial(Client, server.port), rounds)
        for number in range(entries):
            rules = {f"when_{rule}": rng.choice(list(Condition)) for rule in range(1, MOST_RULES + 1)}
            actions = {f"then_{rule}": rng.choice(list(Action)) for rule in range(1, MOST_RULES + 1)}
            room.join(f"Student {number}").submit(
                "/bot", **rules, **actions, otherwise=rng.choice(list(Action))
            )
        throwing = [pool.submit(_throw_until, stop, phone) for phone in _another_class(server.port)]
        try:
            play(server, room, entries, rounds)
        finally:
            stop.set()
    waits = [wait for phone in throwing for wait in phone.result()]
    p95 = statistics.quantiles(waits, n=20)[-1]
    print(
        f"Another room's {len(waits):,} throws: p95 {1000 * p95:.0f} ms, slowest {1000 * max(waits):.0f} ms"
    )


@main.command(help="The server's CPU for a program's request, around round 10 and just before round 1,000.")
@click.option("--entries", default=10)
@click.option("--passes", default=3)
@on_postgresql
def flat(entries: int, passes: int, postgresql: bool) -> None:
    with site(postgresql) as server:
        cpu, ratios = server.cpu_meter(), []
        for _ in range(passes):
            early, late = (_league_by_hand(server.port, entries) for _ in range(2))
            _play_rounds(late, 979)
            spent = [0.0, 0.0]
            # In turns, so that whatever else the machine is doing weighs on both alike.
            for _ in range(4):
                for number, league in enumerate((early, late)):
                    before = cpu()
                    _play_rounds(league, 5)
                    spent[number] += cpu() - before
            ratios.append(spent[1] / spent[0])
            each = [f"{1000 * seconds / (20 * entries):.1f} ms" for seconds in spent]
            print(f"Rounds 1 to 20: {each[0]}. Rounds 980 to 999: {each[1]}")
    print(f"Ratio: {statistics.median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})")


def _league_by_hand(port: int, entries: int) -> list[Program]:
    room, league = Classroom(partial(Client, port), 1000), []
    for number in range(entries):
        path = urlsplit(room.address_of(room.join(f"Student {number}"))).path
        league.append(Program(over_http(Client(port), path)))
    for _ in range(2):  # the first round of Practice, and then the league's
        for program in league:
            program.call()
        if not room.played() and room.ready():
            room.begin()
    return league


def _play_rounds(league: list[Program], rounds: int) -> None:
    def play_them(program: Program) -> None:
        last = program.rounds + rounds
        while program.rounds < last:
            program.call()

    with ThreadPoolExecutor(len(league)) as pool:
        list(pool.map(play_them, league))


def _another_class(port: int) -> list[Client]:
    host, phones = Client(port), [Client(port, headers=PREFER_PAGE) for _ in range(BYSTANDERS)]
    host.open("/rooms")
    host.submit("/rooms")
    host.submit(f"{host.path}/start", activity="experiment", rounds=300)
    for phone in phones:
        phone.open(host.path)
        phone.submit(f"{host.path}/join")
    return phones


def _throw_until(stop: Event, phone: Client) -> list[float]:
    """Throw about twice a second, and give the time from each tap to its page."""
    waits, rng, path = [], Random(phone.cookie), phone.path
    while not stop.wait(rng.uniform(0.3, 0.7)):
        tapped = time.monotonic()
        assert phone.submit(f"{path}/throw", gesture="rock").hook("you") == "rock"
        waits.append(time.monotonic() - tapped)
    return waits


if __name__ == "__main__":
    main()
