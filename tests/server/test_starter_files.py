"""The files that students download, as real processes, and the worked exchange in docs/programs.md."""

import re
import shutil
import subprocess
from contextlib import ExitStack
from functools import partial

import pytest

from harness import proxies
from harness.client import Client
from harness.programs import RUNS_WITH, Classroom, Starter
from harness.servers import ROOT, Server, free_port

needs_all_three = pytest.mark.skipif(not all(RUNS_WITH.values()), reason="Java or Node is not installed")

# A first line for each `choose`, which goes by the round: three ways to say rock, no gesture, and a crash.
MISTAKES = {
    "bot.py": 'return ["R", "rock", "Rock", "banana"][len(mine)]',
    "bot.js": 'return ["R", "rock", "Rock", "banana"][mine.length].slice(0);',
    "Bot.java": 'if (true) return new String[] {"R", "rock", "Rock", "banana"}[mine.length()];',
}


def scores_printed(starter):
    return [int(net) for net in re.findall(r"(?m)^  \w+ +([+-]\d+)$", starter.printed)]


def certify(folder):
    """Make a certificate for nginx. Gives the options and the environment with which each file trusts it."""
    commands = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=school -addext subjectAltName=IP:127.0.0.1 "
        "-keyout privkey.pem -out fullchain.pem",
        "keytool -importcert -noprompt -file fullchain.pem -keystore trusted -storepass secret",
    )
    for command in commands:
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    java = [f"-Djavax.net.ssl.trustStore={folder / 'trusted'}", "-Djavax.net.ssl.trustStorePassword=secret"]
    environment = dict.fromkeys(["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"], str(folder / "fullchain.pem"))
    return {"Bot.java": java}, environment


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
            assert len(shown) == 7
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
            assert len(scores_printed(starter)) == 7
            assert "In 197 rounds the program gave no" in students[name].open("/bot/practice/learner").text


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
                    assert re.fullmatch(r"round [RPS]{7} [RPS]{7}", line)
                    assert "RRRRRRR" not in expected or line.split()[1] == "RRRRRRR"
                    assert drawn.setdefault(expected, line) == line
                else:
                    assert line == expected
