"""The learner as the rest of the game sees it."""

import random
from functools import lru_cache
from typing import Self

from app.game.learner import guard
from app.game.learner.evidence import Evidence, gather
from app.game.learner.explanation import explain, explain_random
from app.game.learner.forecast import Forecast
from app.game.learner.history import History
from app.game.learner.parameters import Floats, Parameters, shipped
from app.game.learner.state import State
from app.game.learner.thought import Thought
from app.game.learner.wording import in_words
from app.game.rules import GESTURES, Gesture


@lru_cache(maxsize=128)  # a class starts together, and its first two rounds have only 91 histories
def _evidence(history: History, parameters: Parameters) -> Evidence:
    return gather(history, parameters.crowd)


class Learner:
    """The opponent that learns one player's habits, from the rounds it has observed and nothing else."""

    def __init__(self, parameters: Parameters | None = None, state: State | None = None) -> None:
        self._parameters = parameters or shipped()
        self._evidence: Evidence | None = None
        self._state = state or self._state_after(History(), self._parameters.weights, guard.START)
        self._forecast: Forecast | None = None

    def choose(self, rng: random.Random) -> Gesture:
        return GESTURES[self.forecast().throw] if self._acts(rng) else rng.choice(GESTURES)

    def think(self, rng: random.Random) -> tuple[Gesture, Thought]:
        """The gesture that `choose` gives, and the reason to show once the round is over."""
        forecast, history = self.forecast(), self._state.history
        if self._acts(rng):
            evidence = self._evidence or _evidence(history, self._parameters)
            return GESTURES[forecast.throw], explain(forecast, evidence)
        return rng.choice(GESTURES), explain_random(forecast, history, guard.boldness(self._state.credit))

    def decide(self, rng: random.Random) -> tuple[Gesture, str]:
        """As `think`, with the reason in English."""
        gesture, thought = self.think(rng)
        return gesture, in_words(thought)

    def observe(self, player: Gesture, computer: Gesture) -> None:
        forecast, thrown = self.forecast(), GESTURES.index(player)
        self._state = self._state_after(
            self._state.history.after(thrown, GESTURES.index(computer)),
            forecast.corrected(thrown, self._parameters.weights),
            guard.settle(self._state.credit, forecast.confidence, forecast.throw, thrown),
        )
        self._forecast = None

    def forecast(self) -> Forecast:
        """What it makes of the coming round."""
        if self._forecast is None:
            self._forecast = Forecast.weigh(self._state.hints, self._state.weights)
        return self._forecast

    def dumps(self) -> bytes:
        return self._state.pack(self._parameters)

    @classmethod
    def loads(cls, data: bytes) -> Self | None:
        """The saved learner, or None if it is damaged or out of date: then observe the last MEMORY rounds."""
        state = State.unpack(data, shipped())
        return cls(state=state) if state else None

    def _state_after(self, history: History, weights: Floats, credit: float) -> State:
        self._evidence = _evidence(history, self._parameters)
        return State(history, weights, credit, self._evidence.hints)

    def _acts(self, rng: random.Random) -> bool:
        return rng.random() < self.forecast().confidence * guard.boldness(self._state.credit)
