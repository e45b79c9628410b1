"""The files that students download, as real processes, and the worked exchange in docs/programs.md."""

import re
import shutil
import subprocess
import time
from contextlib import ExitStack
from functools import partial

import pytest

from harness import proxies
from harness.client import Client
from harness.programs import RUNS_WITH, Classroom, Starter
from harness.servers import ROOT, Server, free_port, wait_until
from tests.server.starters import ADDRESS, Site, certify, each_language, needs_all_three, starter_text

# A first line for each `choose`, which goes by the round: three ways to say rock, no gesture, and a crash.
MISTAKES = {
    "bot.py": 'return ["R", "rock", "Rock", "banana"][len(mine)]',
    "bot.js": 'return ["R", "rock", "Rock", "banana"][mine.length].slice(0);',
    "Bot.java": 'if (true) return new String[] {"R", "rock", "Rock", "banana"}[mine.length()];',
}


def scores_printed(starter):
    return [int(net) for net in re.findall(r"(?m)^  \w+ +([+-]\d+)$", starter.printed)]


@needs_all_three
@pytest.mark.skipif(not proxies.find_program("nginx"), reason="nginx is not installed")
def test_unedited_they_play_practice_and_a_league_over_https_through_the_shipped_nginx_file(tmp_path):
    port, (options, environment) = free_port(), certify(tmp_path)
    with ExitStack() as running:
        settings = {"BASE_URL": f"https://127.0.0.1:{port}/rps", "TRUSTED_PROXIES": "1"}
        server = running.enter_context(Server(tmp_path, **settings))
        sites = proxies.shipped_with_tls(tmp_path, port, server.port)
        sites = sites.replace("access_log off", f"access_log {tmp_path / 'agents'}")
        running.enter_context(proxies.nginx(tmp_path, port, sites))
        room = Classroom(partial(Client, server.port), rounds=20, root="/rps")
        students, starters, processes = {name: room.join(name) for name in RUNS_WITH}, {}, {}
        for name, student in students.items():
            starters[name] = Starter(tmp_path / name, name, room.starter_of(student, name))
            processes[name] = running.enter_context(
                starters[name].running(options.get(name, ()), **environment)
            )
        for name, starter in starters.items():
            starter.wait_for("Ready for the league")
            shown = re.findall(r'data-net="(-?\d+)"', students[name].open("/rps/bot").text)
            assert scores_printed(starter) == [int(net) for net in shown]
            assert shown
        room.begin()
        for starter in starters.values():
            starter.wait_for("The league is over")
        assert {(len(row["throws"]), row["forfeits"]) for row in room.results()} == {(20, "0")}

        for student in students.values():
            room.address_of(student)
        for name, starter in starters.items():
            assert processes[name].wait(60) == 0
            assert "has been replaced" in starter.printed
            assert not re.search("Problem|Cannot reach", starter.printed)
    assert set(re.findall(r"rps-bot-(\w+)", (tmp_path / "agents").read_text())) == {"python", "java", "node"}


@needs_all_three
def test_they_wait_for_the_site_and_play_on_through_mistakes_that_they_report_once(tmp_path):
    with Server(tmp_path) as server, ExitStack() as running:
        students, starters, lines = {name: Client(server.port) for name in RUNS_WITH}, {}, {}
        for name, student in students.items():
            student.open("/bot")
            student.submit("/bot/key")
            text = student.request("GET", f"/bot/{name}").text.splitlines()
            lines[name] = 2 + next(at for at, line in enumerate(text) if re.search(r"choose\(\w", line))
            text.insert(lines[name] - 1, f"    {MISTAKES[name]}")
            starters[name] = Starter(tmp_path / name, name, "\n".join(text))
        server.kill()
        processes = [running.enter_context(starter.running()) for starter in starters.values()]
        for starter in starters.values():
            starter.wait_for(f"Cannot reach 127.0.0.1:{server.port}")
        server.start()
        assert [process.wait(60) for process in processes] == [0, 0, 0]
        for name, starter in starters.items():
            assert re.findall(r"Problem in (.*?):", starter.printed) == ["choose()", f"line {lines[name]}"]
            assert starter.printed.count("Cannot reach") == starter.printed.count("Connected again") == 1
            assert scores_printed(starter)
            assert "In 197 rounds the program gave no" in students[name].open("/bot/practice/learner").text


@each_language
def test_a_file_from_an_earlier_release_still_plays(tmp_path, name):
    earlier = (ROOT / "tests" / "server" / "earlier_starters" / f"{name}.txt").read_text()
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        room = Classroom(partial(Client, server.port), rounds=20)
        starter = Starter(tmp_path, name, earlier.replace(ADDRESS, room.address_of(room.join("Ann"))))
        with starter.running():
            wait_until(lambda: scores_printed(starter), "Practice to end")
            room.begin()
            wait_until(lambda: room.played() is None, "the league to end")
        assert {(len(row["throws"]), row["forfeits"]) for row in room.results()} == {(20, "0")}


def test_they_are_sent_as_bytes_so_that_no_browser_renames_them(player):
    player.get("/bot")
    player.submit("key")
    assert {player.client.get(f"/bot/{name}").content_type for name in RUNS_WITH} == {
        "application/octet-stream"
    }


@each_language
def test_a_second_download_plays_with_windows_line_ends_and_an_accented_comment(tmp_path, name):
    # Java's compiler refuses a byte order mark, whatever the file holds.
    mark = "" if name == "Bot.java" else "\ufeff"
    with Site() as site:
        text = starter_text(name, site.address).replace("Your rock", "Zoë’s 石 rock").replace("\n", "\r\n")
        starter = Starter(tmp_path, name, mark + text, saved_as=name.replace(".", " (1)."))
        assert starter.run() == 0
    assert re.fullmatch("[RPS]{12}", "".join(site.throws))


@needs_all_three
def test_java_runs_the_file_without_compiling_it_first(tmp_path):
    with Site() as site:
        starter = Starter(tmp_path, "Bot.java", starter_text("Bot.java", "none"), saved_as="Bot (1).java")
        for compiled in tmp_path.glob("*.class"):
            compiled.unlink()
        starter.arguments = [starter.file, site.address]
        assert starter.run() == 0
    assert re.fullmatch("[RPS]{12}", "".join(site.throws))


@each_language
def test_37_matches_of_200_rounds_take_one_connection_and_under_3_seconds(tmp_path, name):
    with Site(matches=37, rounds=200) as site:
        starter = Starter(tmp_path, name, starter_text(name, site.address))
        began = time.monotonic()
        assert starter.run() == 0
        assert time.monotonic() - began < 3
    assert (len(site.throws), site.connections, starter.printed) == (200, 1, "The end.\n")


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_worked_exchange_goes_as_the_manual_says(tmp_path):
    (exchange,) = re.findall(r"```console\n(.*?)```", (ROOT / "docs" / "programs.md").read_text(), re.S)
    steps = re.findall(r"(?m)^\$ (curl .*)\n((?:[^$].*\n)+)", exchange)
    assert len(steps) == exchange.count("$ ") > 3
    with Server(tmp_path, WEB_CONCURRENCY="1") as server:
        student = Client(server.port)
        student.open("/bot")
        environment = {"ADDRESS": student.submit("/bot/key").hook("bot-url")}
        # The opponents' letters are drawn afresh, and so are those that stand in for forfeits.
        drawn = {}
        for command, documented in steps:
            run = subprocess.run(command, shell=True, env=environment, capture_output=True, text=True)
            for line, expected in zip(run.stdout.splitlines(), documented.splitlines(), strict=True):
                if expected.startswith("round "):
                    assert re.fullmatch(r"round [RPS]{37} [RPS]{37}", line)
                    assert "R" * 37 not in expected or line.split()[1] == "R" * 37
                    assert drawn.setdefault(expected, line) == line
                else:
                    assert line == expected.replace("https://school.example", server.url)
