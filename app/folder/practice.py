"""An entry's Practice. It has a process of its own, so nothing that happens in the league changes a grade."""

from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

from app.folder.languages import Launch
from app.folder.problems import Report
from app.folder.program import Program, wait_for
from app.game.computer import Opponent
from app.game.practice import PRACTICE_ROUNDS, Practising


@dataclass(frozen=True)
class Grade:
    scores: dict[Opponent, int]
    rivals_beaten: int
    report: Report


def practise(launch: Launch, scratch: Path, seed: int) -> Grade:
    rng = Random(f"{seed} practice")
    practising = Practising.start(rng)
    with closing(Program(launch, scratch)) as program:
        program.start(len(practising.opponents), PRACTICE_ROUNDS, rng.getrandbits(32))
        wait_for([program])
        while not practising.is_over:
            program.throw(practising.rounds[-1] if practising.rounds else None)
            wait_for([program])
            practising = practising.play(program.throws, rng)
    practice = practising.result()
    return Grade(practice.scores, len(practice.beaten), program.report)
