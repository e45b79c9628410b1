"""What players are called."""

import unicodedata
from collections.abc import Callable, Sequence
from itertools import chain, count
from random import Random

from app.game.lookalikes import WORD, spellings
from app.game.text import bare

MAX_NICKNAME_LENGTH = 24
# How many stock nicknames to try before numbering one. Each try may be a query, so not all are tried.
_TRIES_WITHOUT_A_NUMBER = 20


def generate_nickname(rng: Random, stock: Sequence[str], is_taken: Callable[[str], bool]) -> str:
    unnumbered = rng.sample(stock, min(len(stock), _TRIES_WITHOUT_A_NUMBER))
    numbered = (f"{rng.choice(stock)} {rng.randint(2, highest)}" for highest in count(9))
    return next(nickname for nickname in chain(unnumbered, numbered) if not is_taken(nickname))


def nickname_key(nickname: str) -> str:
    """A key that nicknames share if they read the same. Seats store it, so a change needs a migration."""
    return unicodedata.normalize("NFKC", _reading(nickname, 0).casefold())


def told_apart(names: Sequence[str]) -> list[str]:
    """The names, with a number after each that reads like an earlier one: `Spike (2)`."""
    taken: dict[str, str] = {}
    for own in names:
        numbered = chain([own], (f"{own} ({number})" for number in count(2)))
        name = next(name for name in numbered if nickname_key(name) not in taken)
        taken[nickname_key(name)] = name
    return list(taken.values())


def readings(nickname: str) -> set[str]:
    """The nicknames that this one could pass for: a word that mixes scripts may read well in several."""
    return {_reading(nickname, rank) for rank in range(3)}


def _reading(nickname: str, rank: int) -> str:
    # Accents are taken apart from their letters, which is where the likeness lies.
    letters = bare(unicodedata.normalize("NFKD", nickname))
    respelt = WORD.sub(lambda word: spellings(word[0])[: rank + 1][-1], letters)
    return unicodedata.normalize("NFC", respelt)
