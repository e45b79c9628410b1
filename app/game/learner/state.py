"""Everything that a learner knows about one player, and that knowledge as bytes."""

import hashlib
import struct
from typing import NamedTuple, Self

import numpy as np

from app.game.learner.evidence import ROWS
from app.game.learner.history import MEMORY, History
from app.game.learner.parameters import Floats, Parameters
from app.game.learner.series import Series

# The version of a stored state. Change it with the clues or the learning, so that states are rebuilt.
VERSION = b"1"

_SET_BYTES = (MEMORY + 7) // 8
_LAYOUT = struct.Struct(f"<d{ROWS * 8}s{ROWS * 3 * 8}s" + f"{_SET_BYTES}s" * 6)


class State(NamedTuple):
    history: History
    weights: Floats
    credit: float
    hints: Floats  # for the coming round. They follow from the history, but counting them is the slow part

    def pack(self, parameters: Parameters) -> bytes:
        sets = [rounds.to_bytes(_SET_BYTES) for rounds in self.history.player + self.history.computer]
        arrays = [numbers.astype("<f8").tobytes() for numbers in (self.weights, self.hints)]
        body = _LAYOUT.pack(self.credit, *arrays, *sets)
        return body + _checksum(body, parameters)

    @classmethod
    def unpack(cls, data: bytes, parameters: Parameters) -> Self | None:
        body, checksum = data[: _LAYOUT.size], data[_LAYOUT.size :]
        if len(body) != _LAYOUT.size or checksum != _checksum(body, parameters):
            return None
        credit, weights, hints, *packed = _LAYOUT.unpack(body)
        sets = [int.from_bytes(rounds) for rounds in packed]
        history = History(Series(*sets[:3]), Series(*sets[3:]))
        return cls(history, _floats(weights), credit, _floats(hints).reshape(ROWS, 3))


def _floats(data: bytes) -> Floats:
    return np.frombuffer(data, "<f8").astype(np.float64)


def _checksum(body: bytes, parameters: Parameters) -> bytes:
    """A checksum that fails for damaged data, and for a state from another version or other parameters."""
    return hashlib.blake2b(VERSION + parameters.fingerprint + body, digest_size=16).digest()
