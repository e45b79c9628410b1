"""Running `rps league` as a teacher does, and reading what it leaves."""

import csv
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
ROCK = "def choose(mine, theirs):\n    return 'R'\n"

needs_java = pytest.mark.skipif(not shutil.which("javac"), reason="Java is not installed")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux says or limits that")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def starter(name):
    return (ROOT / "templates" / "programs" / name).read_text()


def command(*arguments):
    return [sys.executable, "-m", "app", "league", *map(str, arguments)]


def environment(**settings):
    return {**os.environ, "PYTHONPATH": str(ROOT), **settings}


@dataclass
class Finished:
    out: Path
    printed: str
    warned: str

    def rows(self, name):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    @property
    def standings(self):
        return {row["player"]: row for row in self.rows("standings.csv")}


def league(folder, *arguments, **settings):
    """Runs the command in this folder, and expects it to succeed."""
    ran = subprocess.run(
        command(*arguments),
        cwd=folder,
        env=environment(**settings),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert ran.returncode == 0, ran.stderr
    return Finished(folder / "league-results", ran.stdout, ran.stderr)


def processes_naming(path):
    """The ids of the running processes that have this path in their command."""
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            if os.fsencode(path) in file.read_bytes():
                found.append(int(file.parent.name))
        except OSError:
            continue
    return found
