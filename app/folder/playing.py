"""The whole run. This process referees the league, while workers on the other cores play each Practice."""

import multiprocessing
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from multiprocessing.pool import Pool
from pathlib import Path

import click

from app.folder import files, interrupts
from app.folder.languages import prepare
from app.folder.practice import practise
from app.folder.process import allow_many_pipes
from app.folder.program import Program
from app.folder.referee import Referee
from app.folder.results import Field, Results
from app.folder.stopwatch import CORES
from app.game.league.letters import all_in
from app.game.league.repeats import Repeats

# More would take memory and save no time, since the league takes as long as a few workers do.
MOST_WORKERS = 4
# How far a Practice moves the progress bar, where a round of the league moves it by 1.
STEPS_A_PRACTICE = 5


def play(field: Field, repeats: int, seed: int, league_csv: Path) -> Results:
    """Play everything. Each repeat's matches go to the file as it ends, so that they need not be kept."""
    allow_many_pipes()
    steps = field.league.rounds * repeats + STEPS_A_PRACTICE * len(field.entries)
    with ExitStack() as cleanup:
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        bar = cleanup.enter_context(click.progressbar(length=steps, label="Playing", file=sys.stderr))
        workers = cleanup.enter_context(start_workers(min(CORES, MOST_WORKERS, len(field.entries))))
        preparing = partial(interrupts.as_job, partial(prepare, scratch=scratch))
        practising = partial(interrupts.as_job, partial(practise, scratch=scratch, seed=seed))
        launches = workers.map(preparing, field.entries, chunksize=1)
        grading = workers.imap(practising, launches)
        programs = [cleanup.enter_context(closing(Program(launch, scratch))) for launch in launches]
        referee = Referee(field.league, programs, seed)
        forfeits = _play_league(field, referee, repeats, league_csv, partial(bar.update, 1))
        grades = []
        for grade in grading:
            grades.append(grade)
            bar.update(STEPS_A_PRACTICE)
    reports = [program.report for program in programs]
    return Results(field, Repeats(tuple(referee.scores)), forfeits, referee.out, reports, grades)


def _play_league(
    field: Field, referee: Referee, repeats: int, league_csv: Path, after_each_round: Callable[[], None]
) -> Counter[int]:
    """Gives each side's forfeits."""
    forfeits: Counter[int] = Counter()
    files.add_rows(league_csv, [files.LEAGUE_COLUMNS])
    for repeat in range(1, repeats + 1):
        for side, rounds in enumerate(referee.play_repeat(after_each_round)):
            files.add_rows(league_csv, files.match_rows(field, repeat, side, referee.scores[-1], rounds))
            forfeits[side] += all_in(rounds).forfeits
    return forfeits


@contextmanager
def start_workers(count: int) -> Iterator[Pool]:
    with interrupts.deaf_children():
        # A fork saves importing everything again, but is safe only on Linux.
        method = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        pool = method.Pool(count, interrupts.set_up_worker)
    with pool:
        yield pool
