"""The forms in which courses have students write a Python bot. Each is made into a `choose` of ours."""

from collections.abc import Callable
from types import FunctionType, MethodType, ModuleType
from typing import Any

Choose = Callable[[str, str], str]

LETTERS = {typed: word[0].upper() for word in ("rock", "paper", "scissors") for typed in (word, word[0])}
_TAKES_ANY_NUMBER = 0x04  # the flag of a function that has *args


class NoGestureError(Exception):
    pass


def as_choose(bot: ModuleType, rounds: int, is_students: Callable[[str], bool]) -> Choose | None:
    """The bot's function, in the first form that it has."""
    # `from numpy import *` brings a `choose` too, and that is no bot.
    own: dict[str, Any] = {
        name: value
        for name, value in vars(bot).items()
        if callable(value) and is_students(getattr(getattr(value, "func", value), "__module__", ""))
    }
    if _takes(own.get("choose"), 2):
        return lambda mine, theirs: _letter(own["choose"](mine, theirs))
    if _takes(own.get("move"), 2):  # Project Lead The Way
        return lambda mine, theirs: _letter(own["move"](mine.lower(), theirs.lower()))
    if _takes(own.get("player"), 1):  # freeCodeCamp
        return lambda _mine, theirs: _letter(own["player"](theirs[-1:]))
    functions = [value for value in own.values() if not isinstance(value, type)]
    return KaggleAgent(functions[-1], rounds) if functions and _is_agent(functions[-1]) else None


class Fields(dict[str, int]):
    """As on Kaggle, a field can be read by its key or with a dot."""

    def __init__(self, **fields: int) -> None:
        self.update(fields)
        self.__dict__ = fields


class KaggleAgent:
    def __init__(self, agent: Callable[[Fields, Fields], Any], rounds: int) -> None:
        self._agent, self._reward = agent, 0
        self._configuration = Fields(signs=3, episodeSteps=rounds)

    def __call__(self, mine: str, theirs: str) -> str:
        if theirs:
            own, other = "RPS".index(mine[-1]), "RPS".index(theirs[-1])
            self._reward += (own - other + 1) % 3 - 1  # each number beats the one before it
            observation = Fields(step=len(theirs), reward=self._reward, lastOpponentAction=other)
        else:
            observation = Fields(step=0, reward=0)
        action = self._agent(observation, self._configuration)
        # NumPy's integers are no `int`, but like it they can be an index.
        if hasattr(action, "__index__") and action in (0, 1, 2):
            return "RPS"[action]
        raise NoGestureError(f"it returned {action!r}, which is not 0, 1 or 2")


def _letter(choice: object) -> str:
    if letter := LETTERS.get(str(choice).strip().lower()):
        return letter
    raise NoGestureError(f"it returned {choice!r}, which is not R, P or S")


def _takes(function: object, count: int) -> bool:
    """Whether it can be called with so many arguments. One that does not show its arguments is believed."""
    if isinstance(function, MethodType):
        return _takes(function.__func__, count + 1)
    if not isinstance(function, FunctionType):
        return function is not None and not isinstance(function, type)
    code, optional = function.__code__, len(function.__defaults__ or ())
    has_room = count <= code.co_argcount or bool(code.co_flags & _TAKES_ANY_NUMBER)
    return code.co_argcount - optional <= count and has_room


def _is_agent(function: object) -> bool:
    """An agent's arguments may have any names, except those of a `choose` or a `move` that is misspelt."""
    names = function.__code__.co_varnames[:1] if isinstance(function, FunctionType) else ()
    return _takes(function, 2) and names not in (("mine",), ("my_history",))
