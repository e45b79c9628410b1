"""`rps league` on folders of simple Python bots: its time, its memory, and Kaggle's runner beside it."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from os import getloadavg
from pathlib import Path
from random import Random

import click

from app.folder.command import DEFAULT_REPEATS
from app.game.activities.league import DEFAULT_ROUNDS, HOUSE
from app.game.practice import PRACTICE_ROUNDS, Practising

ROOT = Path(__file__).parent.parent

# In Kaggle's form, so that both runners play the very same files.
BOTS = (
    "import random\ndef agent(observation, configuration):\n    return random.randrange(3)\n",
    "def agent(observation, configuration):\n"
    "    return (observation.lastOpponentAction + 1) % 3 if observation.step else 0\n",
    "counts = [0, 0, 0]\ndef agent(observation, configuration):\n"
    "    if observation.step:\n        counts[observation.lastOpponentAction] += 1\n"
    "    return (counts.index(max(counts)) + 1) % 3\n",
)
# Its import is left out of its time, while ours counts everything.
KAGGLE = f"""
import itertools, sys, time
from kaggle_environments import make
began, rounds = time.process_time(), 0
for pair in itertools.permutations(sys.argv[1:], 2):
    steps = make("rps", configuration={{"episodeSteps": {DEFAULT_ROUNDS + 1}}}).run(list(pair))
    assert [side.status for side in steps[-1]] == ["DONE", "DONE"]
    rounds += len(steps) - 1
print(rounds / (time.process_time() - began))
"""


@dataclass(frozen=True)
class Run:
    matches: int  # the league's
    practice_matches: int
    seconds: float
    cpu_seconds: float
    megabytes: float


@click.command()
@click.argument("sizes", nargs=-1, type=int)
@click.option("--kaggle", metavar="PYTHON", help="A Python that has kaggle-environments, to measure too.")
def main(sizes: tuple[int, ...], kaggle: str | None) -> None:
    """Play a league with each of these numbers of bots, or with 10, 30 and 100."""
    for size in sizes or (10, 30, 100):
        with tempfile.TemporaryDirectory() as scratch:
            files = _write_bots(Path(scratch, "bots"), size)
            run = _play(files[0].parent, size)
            rounds = run.matches * DEFAULT_ROUNDS + run.practice_matches * PRACTICE_ROUNDS
            rate = rounds / run.cpu_seconds
            click.echo(
                f"{size} bots, {run.matches} matches and {run.practice_matches} of Practice: "
                f"{run.seconds:.1f} s, {run.cpu_seconds:.1f} CPU s, "
                f"{rate:.0f} rounds a CPU second, {run.megabytes:.0f} MB, load {getloadavg()[0]:.1f}"
            )
            if kaggle:
                said = subprocess.check_output(
                    [kaggle, "-c", KAGGLE, *files[: len(BOTS)]], stderr=subprocess.DEVNULL
                )
                theirs = float(said.split()[-1])
                click.echo(
                    f"  Kaggle: {theirs:.0f} rounds a CPU second. Ours is {rate / theirs:.0f} times that"
                )


def _write_bots(folder: Path, size: int) -> list[Path]:
    folder.mkdir()
    files = [folder / f"student {number}.py" for number in range(size)]
    for number, file in enumerate(files):
        file.write_text(BOTS[number % len(BOTS)])
    return files


def _play(folder: Path, size: int) -> Run:
    command = [sys.executable, "-m", "app", "league", str(folder), "--out", str(folder.with_name("out"))]
    began, cpu_before, most = time.monotonic(), _childrens_cpu(), 0.0
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as league:
        while league.returncode is None:
            most = max(most, sum(_megabytes(league.pid)))
            with suppress(subprocess.TimeoutExpired):
                league.wait(timeout=1)
    assert league.returncode == 0
    sides = size + len(HOUSE)
    matches = sides * (sides - 1) // 2 * DEFAULT_REPEATS
    practice_matches = size * len(Practising.start(Random()).opponents)
    return Run(matches, practice_matches, time.monotonic() - began, _childrens_cpu() - cpu_before, most)


def _childrens_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _megabytes(pid: int) -> Iterator[float]:
    """The memory of a process and of each that it has started, with shared pages divided among them."""
    with suppress(OSError, IndexError):  # it has just ended
        yield int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("\nPss:")[1].split()[0]) / 1024
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            yield from _megabytes(int(child))


if __name__ == "__main__":
    main()
