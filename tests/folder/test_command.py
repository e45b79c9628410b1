import signal
import subprocess
import time
from collections import Counter

import pytest
from bs4 import BeautifulSoup

from app.folder import playing
from tests.folder.running import (
    ROCK,
    command,
    environment,
    league,
    needs_linux,
    processes_naming,
    starter,
    write,
)

pytestmark = pytest.mark.slow

SHORT = ("--rounds", 20, "--repeats", 3, "--seed", 7)
CLASS = {
    "ann.py": starter("bot.py"),
    "=1+1.py": ROCK,
    "Spike.py": "print('hello')\ndef choose(mine, theirs): return 'P'",
    "<b>roken.py": "def choose(:",
    "quitter.py": "def choose(mine, theirs): return 'R' if len(mine) < 4 else exit()",
    "late.py": "def choose(mine, theirs): return 'R' if len(mine) < 100 else 1 / 0",
    "essay/essay.txt": "",
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return league(write(tmp_path_factory.mktemp("class"), CLASS), ".", *SHORT)


@pytest.fixture(scope="module")
def page(finished):
    return BeautifulSoup((finished.out / "league.html").read_text(), "lxml")


def test_the_standings_are_the_means_of_the_matches(finished):
    nets = Counter()
    for row in finished.rows("league.csv"):
        nets[row["player"]] += int(row["wins"]) - int(row["losses"])
    scores = {player: float(row["score"]) for player, row in finished.standings.items()}
    assert scores == pytest.approx({player: net / 3 for player, net in nets.items()}, abs=0.01)
    assert list(scores.values()) == sorted(scores.values(), reverse=True)
    assert all(
        float(row["low"]) <= float(row["score"]) <= float(row["high"]) for row in finished.standings.values()
    )


def test_each_side_of_each_match_has_a_row(finished):
    rows = finished.rows("league.csv")
    throws = {(row["repeat"], row["name"], row["opponent_name"]): row["throws"] for row in rows}
    assert len(throws) == len(rows) == 13 * 12 * 3
    assert all(
        throws[row["repeat"], row["opponent_name"], row["name"]] == row["opponent_throws"] for row in rows
    )
    assert " ".join(rows[0]) == (
        "repeat player kind opponent opponent_kind wins losses ties forfeits throws opponent_throws "
        "name opponent_name"
    )


def test_the_grade_is_the_rivals_beaten_in_practice(finished):
    assert (
        " ".join(finished.standings["ann"])
        == "place player kind score low high forfeits rivals_beaten problem"
    )
    beaten = {player: row["rivals_beaten"] for player, row in finished.standings.items()}
    assert (beaten["ann"], beaten["<b>roken"], beaten["random"]) == ("2", "0", "")


def test_a_fault_costs_only_its_own_entry(finished):
    faults = {player: (row["forfeits"], row["problem"]) for player, row in finished.standings.items()}
    assert {player: fault for player, fault in faults.items() if fault != ("0", "")} == {
        "<b>roken": (str(12 * 60), "Out at line 1: SyntaxError: invalid syntax"),
        "quitter": (str(12 * 56), "Out at line 1: it ended its own program"),
        "late": ("0", "Forfeits at line 1: ZeroDivisionError: division by zero (in Practice)"),
    }
    assert "quitter. Out at line 1" in finished.printed
    assert "essay" in finished.warned


def test_a_name_is_never_a_formula_or_markup(finished, page):
    assert "'=1+1" in finished.standings
    assert {"=1+1", "<b>roken", "Spike", "Spike (2)"} < {name.text for name in page.select(".ranking bdi")}


def test_each_entry_has_a_log(finished):
    assert len(list((finished.out / "logs").iterdir())) == 6
    assert "hello" in (finished.out / "logs" / "Spike.log").read_text()


def test_the_page_stands_alone_with_intervals_and_who_beat_whom(page):
    assert not page.select("script, [src], [href]:not([href^='data:'])")
    assert page.style.text.count("url(") == page.style.text.count("url(data:") > 0
    assert len(page.select(".ranking .margin")) == 13
    assert len(page.select(".crosstable td[class]")) == 13 * 12
    assert [row["data-out"] for row in page.select("[data-out]")] == ["5", "1"]
    assert len(page.select("#too-close li")) == len(page.select(".close .unseen")) > 0


def test_a_seed_repeats_a_run_and_its_results_replace_only_earlier_results(finished):
    before = (finished.out / "league.csv").read_bytes()
    write(finished.out, {"my marks.txt": "kept", "logs/gone.log": ""})
    again = league(finished.out.parent, ".", *SHORT)
    assert (again.out / "league.csv").read_bytes() == before
    assert (again.out / "my marks.txt").exists()
    assert not (again.out / "logs" / "gone.log").exists()


def test_two_files_spar_and_one_repeat_gives_no_interval(tmp_path):
    write(tmp_path, {"old/bot.py": ROCK, "bot.py": ROCK.replace("'R'", "'P'")})
    sparred = league(tmp_path, "bot.py", "old/bot.py", "--repeats", 1)
    first = sparred.rows("league.csv")[0]
    assert (first["player"], first["opponent"], first["wins"]) == ("bot", "bot (2)", "200")
    assert sparred.standings["bot"]["low"] == ""


def test_an_idle_worker_cannot_miss_the_signal_that_ends_it():
    with playing.start_workers(1) as workers:
        assert workers.apply(signal.getsignal, [signal.SIGTERM]) is signal.SIG_DFL


@needs_linux
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupt_leaves_no_process_and_no_results(tmp_path, how):
    marks = write(tmp_path, {"marks/.keep": "", "tmp/.keep": ""}) / "marks"
    looping = f"import os\nopen(f'{marks}/{{os.getpid()}}', 'w')\nwhile True: pass"
    write(tmp_path, {"bots/ann.py": looping})
    settings = environment(TMPDIR=str(tmp_path / "tmp"))
    with subprocess.Popen(
        command(tmp_path / "bots"), cwd=tmp_path, env=settings, stderr=subprocess.PIPE
    ) as run:
        while len(list(marks.glob("[0-9]*"))) < 2 and run.poll() is None:  # in the league, and in Practice
            time.sleep(0.05)
        run.send_signal(how)
        assert run.communicate(timeout=20)[1].split() == [b"Playing", b"Aborted!"]
    assert processes_naming(tmp_path) == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bots", "marks", "tmp"]
    assert [path.name for path in (tmp_path / "tmp").iterdir()] == [".keep"]
