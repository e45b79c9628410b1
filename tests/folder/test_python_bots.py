import pytest

from tests.folder.running import ROCK, ROOT, starter

COUNTING = """
seen = []
def choose(mine, theirs):
    seen.append(1)
    return "RPS"[len(seen) - 1]
"""


@pytest.mark.parametrize(
    "source",
    [
        "def choose(mine, theirs): return {'R': 'Paper', 'P': 'rock', '': 's'}[theirs[-1:]]",
        "def move(my, their): return {'': 's', 'sr': 'p', 'sprp': 'r'}[my + their]",
        "def player(prev_play, history=[]): return {'': 'S', 'R': 'P', 'P': 'R'}[prev_play]",
        "def beats(a, b): ...\ndef agent(o, c): return 1 - o.lastOpponentAction if o.step else 2",
        "from numpy import *\ndef agent(obs, conf): return int64(2 - obs['step'])",
        "def choose(options): return options[0]\ndef player(prev): return 'SPR'[len(prev) + (prev == 'P')]",
        "class Bot:\n  def go(self, mine, theirs): return 'SPR'[len(mine)]\nchoose = Bot().go",
    ],
)
def test_each_courses_form_plays(play, source):
    assert play({"ann.py": source}, "RPS").matches == ["SPR"]


def test_the_first_form_that_a_file_has_is_played(play):
    assert play({"ann.py": "def player(prev): return 'S'\ndef move(a, b): return 'p'"}).matches == ["PPP"]


def test_a_kaggle_agent_is_told_what_kaggle_tells_it(play):
    source = "def agent(obs, conf): return print(sorted(obs.items()), conf.signs, conf['episodeSteps']) or 0"
    assert play({"ann.py": source}, "SPPR").report.log.splitlines() == [
        "[('reward', 0), ('step', 0)] 3 4",
        "[('lastOpponentAction', 2), ('reward', 1), ('step', 1)] 3 4",
        "[('lastOpponentAction', 1), ('reward', 0), ('step', 2)] 3 4",
        "[('lastOpponentAction', 1), ('reward', -1), ('step', 3)] 3 4",
    ]


@pytest.mark.parametrize(
    "source",
    [starter("bot.py"), (ROOT / "tests/server/earlier_starters/bot.py.txt").read_text()],
    ids=["2", "1"],
)
def test_a_starter_plays_as_windows_saves_it(play, source):
    played = play({"Zoë's bot (1).py": "\ufeff" + source.replace("\n", "\r\n")}, "RPSR")
    assert played.matches[0][1:] == "PSR"
    assert played.report.log == ""


def test_python_decodes_a_file_by_its_own_declaration(play):
    assert play({"ann.py": f"# coding: cp1252\né = 'é'\n{ROCK}".encode("cp1252")}).matches == ["RRR"]


@pytest.mark.parametrize(
    "files",
    [
        {"ann.py": COUNTING},
        {"ann/bot.py": "import forms\ndef choose(a, b): return forms.count(a, b)"}
        | {"ann/forms.py": COUNTING.replace("choose", "count")},
        {"ann/bot.py": "from brain import deep\ndef choose(a, b): return deep.count(a, b)"}
        | {"ann/brain/deep.py": COUNTING.replace("choose", "count")},
    ],
    ids=["its own file", "a helper", "a helper's folder"],
)
def test_variables_remember_one_match_and_no_other(play, files, tmp_path):
    assert play(files, "RRR", "PPP").matches == ["RPS", "RPS"]
    assert not list(tmp_path.rglob("__pycache__"))


def test_a_classmates_file_does_not_take_a_librarys_place(play):
    files = {"ann.py": f"from statistics import mean\n{ROCK}", "statistics.py": ROCK}
    assert play(files).matches == ["RRR"]


def test_a_bot_has_an_empty_folder_and_none_of_the_teachers_secrets(play, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_PASSWORD", "secret")
    source = (
        f"import os, sys\nprint(os.listdir(), os.getenv('GRADEBOOK_PASSWORD'), [sys.stdin.read()])\n{ROCK}"
    )
    assert play({"ann.py": source}).report.log == "[] None ['']\n"


def test_a_bot_may_replace_its_output(play):
    source = f"import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('hello')\n{ROCK}"
    assert play({"ann.py": source}, "R", "R", "R").report.log == "hello\n" * 3
