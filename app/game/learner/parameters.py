"""The numbers fitted on recorded people. `python -m benchmarks.learner.fit` writes them."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from app.game.learner.crowd import StepCounts

FILE = Path(__file__).with_name("parameters.json")

Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Parameters:
    weights: Floats  # how far to trust each hint about a new player
    crowd: list[StepCounts]  # one table for each of crowd.CUSTOMS

    @cached_property
    def fingerprint(self) -> bytes:
        numbers = json.dumps([self.weights.tolist(), self.crowd], sort_keys=True)
        return hashlib.blake2b(numbers.encode()).digest()


@cache
def shipped() -> Parameters:
    fitted = json.loads(FILE.read_text(encoding="utf-8"))
    weights = np.array([weight for row in fitted["weights"] for weight in row], dtype=np.float64)
    weights.flags.writeable = False  # every learner in every thread starts from this one array
    return Parameters(weights, fitted["crowd"])
