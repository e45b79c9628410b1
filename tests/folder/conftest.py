import signal
import tempfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from app.folder import entries, interrupts
from app.folder.languages import prepare
from app.folder.problems import Report
from app.folder.program import Program, wait_for
from app.game.league.letters import Exchange
from tests.folder.running import write


@dataclass
class Played:
    matches: list[str]  # the bot's throws in each
    report: Report


@pytest.fixture
def play(tmp_path):
    """Plays the first entry among these files in its own process, against a script for each match."""

    def play(files, *scripts):
        scripts = scripts or ("RPS",)
        entry = entries.find([write(Path(tempfile.mkdtemp(dir=tmp_path)), files)])[0]
        thrown, last = [], None
        with closing(Program(prepare(entry, tmp_path), tmp_path)) as program:
            program.start(len(scripts), len(scripts[0]), seed=1)
            wait_for([program])
            for theirs in zip(*scripts, strict=True):
                program.throw(last)
                wait_for([program])
                thrown.append(program.throws)
                last = Exchange(program.throws.replace("?", "r"), "".join(theirs))
        return Played(["".join(match) for match in zip(*thrown, strict=True)], program.report)

    # As in the command, so that a bot hears an interrupt even where the tests were started ignoring them.
    with interrupts.handled_by(signal.default_int_handler):
        yield play


@pytest.fixture
def short_clock(monkeypatch):
    monkeypatch.setattr("app.folder.program.SECONDS_IN_HAND", 0.3)
