import os

import pytest
from click.testing import CliRunner

from app.cli import main
from app.folder import entries
from tests.folder.running import ROCK, needs_linux, starter, write


def found(folder, files):
    return {entry.name: entry for entry in entries.find([write(folder, files)])}


def refusal(*arguments):
    result = CliRunner().invoke(main, ["league", *map(str, arguments)])
    assert result.exit_code == 2
    assert len(result.output.splitlines()) == 1
    return result.output


def test_files_and_subfolders_are_entries_and_the_rest_is_ignored(tmp_path):
    names = ["bot (1).py", "Zoe\u0308 Müller.JS", "Cy.java", "Dee_123_file/week 2/bot.py", "notes.txt"]
    ignored = [".hidden.py", "__MACOSX/bot.py", "__pycache__/a.py", "Dee_123_file/._bot.py", "essays/a.pdf"]
    libraries = ["env/pyvenv.cfg", "env/lib/a.py", "node_modules/a/index.js"]
    files = dict.fromkeys(names + ignored + libraries, ROCK)
    assert list(found(tmp_path, files)) == ["bot (1)", "Cy", "Dee_123_file", "Zoë Müller"]
    assert entries.subfolders_without_code(tmp_path) == ["essays"]


def test_names_that_read_the_same_are_numbered(tmp_path):
    assert list(found(tmp_path, {"ann.js": "", "ann.py": "", "ann/bot.py": ""})) == [
        "ann",
        "ann (2)",
        "ann (3)",
    ]


@needs_linux
def test_a_name_that_is_not_utf_8_can_be_written(tmp_path):
    assert list(found(tmp_path, {os.fsdecode(b"Zo\xeb.py"): ROCK})) == ["Zo\ufffd"]


@pytest.mark.parametrize(
    ("name", "bot"),
    [
        *((name, starter(name)) for name in ("bot.py", "bot.js", "Bot.java")),
        ("RPS.py", "\ufeffdef player(prev_play, history=[]): ..."),
        ("submission.py", "def agent(obs, conf): ..."),
    ],
    ids=lambda value: value[:13],
)
def test_a_subfolders_bot_is_told_from_its_helpers(tmp_path, name, bot):
    helpers = {"ann/a.py": "def choose(options): ...", "ann/z.js": "function beats(a, b) {}"}
    entry = found(tmp_path, {f"ann/{name}": bot, **helpers})["ann"]
    assert (entry.file.name, entry.problem) == (name, "")


def test_several_bots_in_a_subfolder_are_named(tmp_path):
    entry = found(tmp_path, {"ann/old.py": ROCK, "ann/new.py": ROCK, "ann/helper.py": ""})["ann"]
    assert entry.problem.endswith("several bots, so keep one of these: new.py, old.py")


def test_a_file_over_the_limit_is_out_and_the_limit_is_named(tmp_path):
    assert "1 MB" in found(tmp_path, {"ann.py": ROCK + "#" * 2**20})["ann"].problem


def test_what_is_no_folder_of_bots_is_refused_in_one_line(tmp_path):
    write(tmp_path, {"empty/notes.txt": "", "ann.py": ROCK, **{f"crowd/{n}.py": "" for n in range(101)}})
    assert "no bot" in refusal(tmp_path / "empty")
    assert "no file or folder" in refusal(tmp_path / "missing")
    assert "two files" in refusal(tmp_path / "ann.py")
    assert "two files" in refusal()
    assert "the limit is 100" in refusal(tmp_path / "crowd")


@pytest.mark.parametrize("out", ["marks", "marks/standings.csv"])
def test_an_out_that_the_command_did_not_make_is_left_alone(tmp_path, out):
    write(tmp_path, {"bots/ann.py": ROCK, "marks/standings.csv": "mine"})
    assert "left alone" in refusal(tmp_path / "bots", "--out", tmp_path / out)
    assert [file.read_text() for file in (tmp_path / "marks").iterdir()] == ["mine"]
