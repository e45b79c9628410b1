"""Saving and loading what the learner knows."""

import dataclasses
import hashlib
import random

import pytest

from app.game.learner import MEMORY, Learner, state
from app.game.learner.parameters import shipped
from app.game.rules import GESTURES


def random_rounds(count):
    rng = random.Random(count)
    return [(rng.choices(GESTURES, (3, 2, 1))[0], rng.choice(GESTURES)) for _ in range(count)]


def trained(count):
    learner = Learner()
    for throws in random_rounds(count):
        learner.observe(*throws)
    return learner


@pytest.mark.parametrize("start", [0, MEMORY - 20])
def test_saving_and_loading_every_round_changes_nothing(start):
    kept = trained(start)
    reloaded = Learner.loads(kept.dumps())
    for seed, throws in enumerate(random_rounds(50)):
        assert reloaded.decide(random.Random(seed)) == kept.decide(random.Random(seed))
        kept.observe(*throws)
        reloaded.observe(*throws)
        reloaded = Learner.loads(reloaded.dumps())
    assert reloaded.dumps() == kept.dumps()
    assert len(kept.dumps()) == len(Learner().dumps()) <= 32_000


def test_damaged_data_is_refused():
    saved = trained(30).dumps()
    flipped = [saved[:at] + bytes([saved[at] ^ 1]) + saved[at + 1 :] for at in range(0, len(saved), 7)]
    for data in [b"", b"nonsense", saved[:-1], saved[1:], saved + b"\0", bytes(len(saved)), *flipped]:
        assert Learner.loads(data) is None


def test_a_state_from_other_parameters_is_refused():
    other = dataclasses.replace(shipped(), weights=shipped().weights + 0.01)
    assert Learner.loads(Learner(other).dumps()) is None


def test_a_state_from_another_version_is_refused(monkeypatch):
    saved = trained(5).dumps()
    monkeypatch.setattr(state, "VERSION", b"another")
    assert Learner.loads(saved) is None


def test_it_decides_as_the_first_release_did():
    """The digest comes from commit 418958b. Change it, and `state.VERSION`, only to change how it plays."""
    learner, rng, thrown = Learner(), random.Random(1), []
    for throws in random_rounds(MEMORY + 100):
        thrown.append(learner.choose(rng))
        learner.observe(*throws)
    assert hashlib.sha256(" ".join(thrown).encode()).hexdigest()[:16] == "698a505597fc3028"
