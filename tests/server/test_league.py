"""A league on real servers, while its programs and the servers themselves go wrong."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from random import Random
from threading import Event
from urllib.parse import urlsplit

import pytest

from harness.client import Client
from harness.programs import Classroom, Program, Starter, over_http
from harness.servers import Server, wait_until
from harness.tunnels import Online
from tests.databases import on_both_databases

ROUNDS = 50
# The round from which the broken programs throw no more. They share it, so that their clocks run together.
BREAKS_IN = 6
BROKEN = {
    "Crashes": "os._exit(1)",
    "Loops": "while True: time.sleep(0.01)",
    "Closed": 'print("Close me", flush=True); time.sleep(600)',
}


def program_at(ports, address, seed):
    """A program that throws at random. Its requests go to each port in turn, as behind a load balancer."""
    rng, ways = Random(seed), cycle([over_http(Client(port), urlsplit(address).path) for port in ports])
    return Program(lambda form: next(ways)(form), lambda mine, theirs: rng.choice("RPS"))


def losing_answers(program):
    """Every third answer is lost, and what the program then sends again is other throws."""
    send, requests = program.send, []

    def unreliably(form):
        requests.append(form)
        answer = send(form)
        if "throws" in form and len(requests) % 3 == 0:
            return send(form | {"throws": form["throws"][::-1]})
        return answer

    program.send = unreliably
    return program


def sending_rubbish(program):
    send, rng = program.send, Random(1)
    rubbish = ["", "\0", "é🪨" * 7, "R" * 9000, "-1", "1-1-1-1", "' OR 1=1 --"]

    def with_rubbish(form):
        send({"turn": rng.choice(rubbish), "throws": rng.choice(rubbish)})
        return send(form | {"throws": rng.choice(rubbish), "\0": "\0"} if "throws" in form else form)

    program.send = with_rubbish
    return program


@contextmanager
def playing(*programs):
    stop = Event()
    with ThreadPoolExecutor(len(programs)) as pool:
        running = [pool.submit(program.run, stop) for program in programs]
        try:
            yield
        finally:
            stop.set()
    for each in running:
        each.result()


def play_to_the_end(room, *programs):
    wait_until(lambda: all("is over" in each.said[-1] for each in programs), "the league to end")
    room.host.submit(f"{room.path}/start", activity="experiment")


def assert_each_acknowledged_throw_counted_once(program, rows):
    assert len(program.sent) > 1
    assert sorted(program.matches) == sorted((row["throws"], row["opponent_throws"]) for row in rows)
    for number, throws in program.sent.items():
        assert "".join(mine[number - 1] for mine, _ in program.matches) == throws
    assert {row["forfeits"] for row in rows} == {"0"}


def rows_by_player(room):
    rows = room.results()
    return {name: [row for row in rows if row["player"] == name] for name in {row["player"] for row in rows}}


@on_both_databases
def test_a_league_finishes_whatever_its_programs_do_and_through_kill_9(tmp_path, database_url, database_kind):
    with ExitStack() as running:
        servers = [
            running.enter_context(Server(tmp_path / f"site-{number}", DATABASE_URL=database_url))
            for number in range(2 if database_kind == "postgresql" else 1)
        ]
        ports = [server.port for server in servers]
        room = Classroom(partial(Client, ports[0]), ROUNDS)
        starters, processes = {}, {}
        for name, fault in BROKEN.items():
            text = room.starter_of(room.join(name), "bot.py").replace(
                '    if theirs == "":',
                "    import os, time\n"
                f"    if os.path.exists('../state') and len(mine) == {BREAKS_IN - 1}:\n        {fault}\n"
                '    if theirs == "":',
            )
            starters[name] = Starter(tmp_path / name, "bot.py", text)
            processes[name] = running.enter_context(starters[name].running())
        for starter in starters.values():
            starter.wait_for("Ready for the league")
        (tmp_path / "state").touch()
        addresses = [room.address_of(room.join(name)) for name in ("Steady", "Lossy", "Junk", "Twice")]
        steady, lossy, junk, first, second = (
            program_at(ports, address, seed) for seed, address in enumerate([*addresses, addresses[-1]])
        )
        for program in (steady, losing_answers(lossy), sending_rubbish(junk), first):
            program.call()
        wait_until(lambda: room.ready() == 7, "every program to call")
        room.begin()

        with playing(steady, lossy, first, junk), room.projector_open():
            starters["Closed"].wait_for("Close me")
            processes["Closed"].terminate()
            with playing(second):
                for rounds, server in ((BREAKS_IN + 4, servers[0]), (BREAKS_IN + 18, servers[-1])):
                    wait_until(partial(has_played, steady, rounds), f"round {rounds}")
                    server.kill()
                    assert steady.rounds < ROUNDS, "it was killed in mid-league"
                    server.start()
                play_to_the_end(room, steady, lossy, second, junk)

        rows = rows_by_player(room)
    assert "Another copy" in first.said[-1]
    for program, name in ((steady, "Steady"), (lossy, "Lossy"), (second, "Twice")):
        assert_each_acknowledged_throw_counted_once(program, rows[name])
    for name in BROKEN:
        assert {row["forfeits"] for row in rows[name]} == {str(ROUNDS - BREAKS_IN + 1)}
    assert {len(row["throws"]) for own in rows.values() for row in own} == {ROUNDS}
    assert min(int(row["forfeits"]) for row in rows["Junk"]) > ROUNDS / 2
    assert all("[INFO]" in line for each in servers for line in each.stdout.read_text().splitlines())


def has_played(program, rounds):
    return program.rounds >= rounds


@pytest.mark.parametrize("way", ["sync worker", "tunnel"])
def test_a_league_is_played_under_a_sync_worker_and_through_the_tunnel(tmp_path, way):
    sync = ["-k", "sync", "--threads", "1"]
    with Online(tmp_path) if way == "tunnel" else Server(tmp_path, options=sync, WEB_CONCURRENCY="1") as site:
        port = getattr(site, "public_port", site.port)
        room = Classroom(partial(Client, port), rounds=20)
        addresses = {name: room.address_of(room.join(name)) for name in ("Ann", "Bob", "Cy")}
        programs = {name: program_at([port], address, seed=name) for name, address in addresses.items()}
        for program in programs.values():
            program.call()
        room.begin()
        with playing(*programs.values()):
            play_to_the_end(room, *programs.values())
        rows = rows_by_player(room)
        assert addresses["Ann"].startswith(getattr(site, "public_url", site.url))
    for name, program in programs.items():
        assert_each_acknowledged_throw_counted_once(program, rows[name])


def test_nobody_forfeits_through_close_restarts_or_when_the_whole_class_is_cut_off(tmp_path):
    with Server(tmp_path) as server, ExitStack() as running:
        room = Classroom(partial(Client, server.port), rounds=200)
        starters = [
            Starter(tmp_path / name, "bot.py", room.starter_of(room.join(name), "bot.py")) for name in "ABCDE"
        ]
        processes = [running.enter_context(starter.running()) for starter in starters]
        wait_until(lambda: room.ready() == len(starters), "every program to call")
        room.begin()
        with room.projector_open():
            for _ in range(4):
                played = room.played()
                wait_until(lambda played=played: room.played() != played, "another round")
                server.restart()
            for process in processes:
                process.send_signal(signal.SIGSTOP)
            wait_until(
                lambda: "the league is waiting" in room.host.open(room.path).text, "the projector to say so"
            )
            time.sleep(6)
            for process in processes:
                process.send_signal(signal.SIGCONT)
            wait_until(lambda: room.played() is None, "the league to end")
        assert {(len(row["throws"]), row["forfeits"]) for row in room.results()} == {(200, "0")}
