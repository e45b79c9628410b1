"""Fits the learner's starting knowledge to recorded people, and writes app/game/learner/parameters.json."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from app.game.learner.clues import WINDOWS
from app.game.learner.crowd import CUSTOMS, OPENING, StepCounts
from app.game.learner.evidence import ROWS, TELL_ROWS, gather
from app.game.learner.history import History
from app.game.learner.parameters import FILE, Floats, Parameters
from benchmarks.learner.people import Person, read_people

CREDIT = (
    "Fitted on data (CC0 1.0) from Erik Brockbank and Edward Vul, 'Repeated rock, paper, scissors play "
    "reveals limits in adaptive sequential behavior', Cognitive Psychology 151 (2024)."
)
# Pulls the weights towards zero, so that none rests on a handful of rounds.
RIDGE = 30.0
NEWTON_STEPS = 5


def fit(people: list[Person]) -> Parameters:
    crowd = count_crowd(people)
    return Parameters(fit_weights(people, crowd).round(4), crowd)


def count_crowd(people: list[Person]) -> list[StepCounts]:
    tables: list[StepCounts] = [{} for _ in CUSTOMS]
    for history, thrown in turns(people):
        last = history.player.value(1)
        for custom, table in zip(CUSTOMS, tables, strict=True):
            if last is not None and (len(history) < OPENING or not custom.opening):
                table.setdefault(custom.spot(history), [0, 0, 0])[(thrown - last) % 3] += 1
    return tables


def fit_weights(people: list[Person], crowd: list[StepCounts]) -> Floats:
    """The weights that make the recorded throws likeliest: logistic regression, by Newton's method."""
    # The tells stay at zero. Fitted, they would describe the recorded opponents rather than people.
    fitted = np.delete(np.arange(ROWS), TELL_ROWS)
    hints = np.array([gather(history, crowd).hints[fitted] for history, _ in turns(people)])
    thrown = np.array([thrown for _, thrown in turns(people)])
    # Early rounds count up to six times as much: most games are short, and later the learner adapts anyway.
    importance = 1 + 5 * np.exp(-np.array([len(history) for history, _ in turns(people)]) / OPENING)
    weights = np.zeros(ROWS)
    for _ in range(NEWTON_STEPS):
        weights[fitted] += _newton_step(weights[fitted], hints, thrown, importance)
    return weights


def _newton_step(weights: Floats, hints: Floats, thrown: np.typing.ArrayLike, importance: Floats) -> Floats:
    odds = np.exp(weights @ hints)
    odds /= odds.sum(axis=1, keepdims=True)
    merits = hints - hints @ odds[:, :, None]
    slope = importance @ merits[np.arange(len(merits)), :, np.asarray(thrown)] - RIDGE * weights
    spread = merits * np.sqrt(odds * importance[:, None])[:, None, :]
    curvature = np.tensordot(spread, spread, axes=([0, 2], [0, 2])) + RIDGE * np.eye(len(weights))
    return np.linalg.solve(curvature, slope).astype(np.float64)


def turns(people: list[Person]) -> Iterator[tuple[History, int]]:
    """Every recorded throw, with the history that led up to it."""
    for person in people:
        history = History()
        for thrown, opponent in person:
            yield history, thrown
            history = history.after(thrown, opponent)


def as_json(parameters: Parameters) -> str:
    """Laid out with a line for each clue and each spot, so that a refit gives a readable diff."""
    weights = parameters.weights.tolist()
    rows = [json.dumps(weights[at : at + len(WINDOWS)]) for at in range(0, ROWS, len(WINDOWS))]
    tables = [
        _block("{}", [f'"{spot}": {steps}' for spot, steps in sorted(table.items())])
        for table in parameters.crowd
    ]
    fields = {"credit": json.dumps(CREDIT), "weights": _block("[]", rows), "crowd": _block("[]", tables)}
    return _block("{}", [f'"{name}": {text}' for name, text in fields.items()]) + "\n"


def _block(brackets: str, items: list[str]) -> str:
    return f"{brackets[0]}\n  " + ",\n".join(items).replace("\n", "\n  ") + f"\n{brackets[1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="recorded play, such as people-v-adaptive-bots.csv")
    people = read_people(parser.parse_args().path)
    FILE.write_text(as_json(fit(people)), encoding="utf-8")
    print(f"Fitted on {len(people)} people and wrote {FILE}")


if __name__ == "__main__":
    main()
