import os
import subprocess
import sys

import pytest

from app.folder.process import LONGEST_LOG
from tests.folder.running import ROCK, needs_linux, needs_node, processes_naming


def in_second_round(statement):
    """A bot that does this on its fourth line."""
    return (
        f"import os, sys, time\ndef choose(mine, theirs):\n  if mine == 'P':\n    {statement}\n  return 'P'"
    )


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("1 / 0", "Forfeits at line 4: ZeroDivisionError: division by zero"),
        ("input('Your throw? ')", "Forfeits at line 4: EOFError: it asks for input"),
        ("choose(mine, theirs)", "Forfeits at line 4: RecursionError"),
        ("raise ValueError('\\x1b[2J\\nrps')", "Forfeits at line 4: ValueError: [2J rps"),
        ("return 'Rome'", "Forfeits: it returned 'Rome', which is not R, P or S"),
    ],
)
def test_an_error_costs_one_round(play, statement, problem):
    played = play({"ann.py": in_second_round(statement)})
    assert (played.matches, played.report.out) == (["P?P"], "")
    assert played.report.forfeit.startswith(problem)
    assert "in throw" not in played.report.log


@pytest.mark.parametrize("action", ["3", "-1", "1.0", "'R'", "None"])
def test_a_kaggle_agent_that_gives_no_sign_forfeits(play, action):
    played = play({"ann.py": f"def agent(obs, conf): return {action}"})
    assert played.report.forfeit == f"Forfeits: it returned {action}, which is not 0, 1 or 2"


@pytest.mark.parametrize(
    ("statement", "problem"),
    [
        ("sys.exit()", "Out at line 4: it ended its own program"),
        ("os._exit(3)", "Out at line 4: it ended its own program"),
        ("while True: pass", "Out at line 4: it ran out of time: the limit is 30 ms a call"),
        ("time.sleep(60)", "Out at line 4: it ran out of time"),
        ("while True: print('again')", "Out at line 4: it ran out of time"),
        pytest.param("os.abort()", "Out: it crashed or was killed", marks=needs_linux),
        pytest.param("os.fork()", "Out at line 4: it forks", marks=needs_linux),
        pytest.param("bytes(2**30)", "Out at line 4: it went over the limit of 1 GB", marks=needs_linux),
    ],
)
def test_a_bot_that_cannot_go_on_is_out_with_its_reason(play, short_clock, statement, problem):
    played = play({"ann.py": in_second_round(statement)})
    assert played.matches == ["P??"]
    assert played.report.out.startswith(problem)
    assert len(played.report.log) < LONGEST_LOG + 100


@pytest.mark.parametrize(
    ("source", "problem"),
    [
        ("\ndef choose(mine, theirs)\n", "Out at line 2: SyntaxError: expected ':'"),
        ("\nimport no_such_library", "Out at line 2: ModuleNotFoundError"),
        ("name = input()", "Out at line 1: EOFError: it asks for input"),
        ("def chose(mine, theirs): return 'R'", "Out: it has no choose(mine, theirs)"),
        ("", "Out: it has no choose(mine, theirs)"),
    ],
)
def test_a_file_that_will_not_load_is_out_with_its_line(play, source, problem):
    played = play({"ann.py": source})
    assert played.matches == ["???"]
    assert played.report.out.startswith(problem)


def test_an_error_in_a_helper_names_that_file(play):
    played = play({"ann/bot.py": f"import brain\n{ROCK}", "ann/brain.py": "\n\nx = ("})
    assert played.report.out.startswith("Out at line 3 of brain.py: SyntaxError")


@pytest.mark.slow
def test_loading_has_a_limit_of_its_own(play, short_clock, monkeypatch):
    slow_to_load = {"ann.py": f"import time\ntime.sleep(0.6)\n{ROCK}"}
    assert play(slow_to_load).matches == ["RRR"]
    monkeypatch.setattr("app.folder.program.SECONDS_TO_LOAD", 0.3)
    assert play(slow_to_load).report.out.endswith("the limit is 0.3 s to load")


@pytest.mark.slow
def test_a_bot_that_is_always_slow_uses_up_its_time_in_hand(play, short_clock):
    played = play({"ann.py": "import time\ndef choose(a, b): return time.sleep(0.25) or 'R'"}, "R" * 12)
    assert played.matches[0].startswith("R")
    assert "ran out of time" in played.report.out


@needs_linux
@pytest.mark.slow
def test_waiting_for_a_core_is_not_the_bots_time(play, short_clock):
    one_core = f"import os, time\nos.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    thinking = (
        "def choose(a, b):\n  end = time.process_time() + 0.15\n  while time.process_time() < end: pass"
    )
    busy = [sys.executable, "-c", f"{one_core}while time.process_time() < 5: pass"]
    others = [subprocess.Popen(busy, start_new_session=True) for _ in range(5)]
    try:
        assert play({"ann.py": f"{one_core}{thinking}\n  return 'R'"}, "RR").matches == ["RR"]
    finally:
        for other in others:
            other.kill()
            other.wait()


@needs_linux
def test_what_a_bot_starts_ends_with_it(play, tmp_path):
    child = [sys.executable, "-c", "import time; time.sleep(30)", str(tmp_path)]
    assert play({"ann.py": f"import subprocess\nsubprocess.Popen({child})\n{ROCK}"}).matches == ["RRR"]
    assert processes_naming(tmp_path) == []


@needs_linux
@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("ann.py", "kept = [bytes(10_000) for _ in range(150_000)]"),
        pytest.param(
            "ann.js", "kept = Array.from({ length: 15 }, () => Buffer.alloc(1e8))", marks=needs_node
        ),
        pytest.param(
            "ann.js", "kept = Array.from({ length: 200 }, () => Array(1e6).fill(1))", marks=needs_node
        ),
    ],
)
def test_a_bot_that_eats_memory_little_by_little_is_out(play, name, source):
    assert "over the limit of 1 GB" in play({name: source}).report.out
