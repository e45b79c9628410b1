"""What players are called."""

import unicodedata
from collections.abc import Callable
from itertools import count
from random import Random

MAX_NICKNAME_LENGTH = 24

_MOODS = (
    "Bold Brave Breezy Bright Calm Cheery Clever Cosmic Daring Eager Epic Fair Gentle Grand Happy Jazzy "
    "Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Plucky Quick Sharp Snappy Sunny Swift Witty"
).split()
_ANIMALS = (
    "Badger Bison Crane Dingo Eagle Falcon Ferret Finch Fox Gecko Heron Ibis Koala Lemur Llama Lynx "
    "Moose Newt Ocelot Orca Otter Owl Panda Puffin Quokka Raven Robin Tapir Tiger Toucan Wombat Zebra"
).split()
_JOINERS_AND_SELECTORS = "\u034f\u200c\u200d" + "".join(map(chr, range(0xFE00, 0xFE10)))


def generate_nickname(rng: Random, is_taken: Callable[[str], bool] = lambda _: False) -> str:
    # A number is the last resort, for a room that has used up most of the pairs.
    candidates = (
        f"{rng.choice(_MOODS)} {rng.choice(_ANIMALS)}" + (f" {attempt}" if attempt > 20 else "")
        for attempt in count()
    )
    return next(nickname for nickname in candidates if not is_taken(nickname))


def nickname_key(nickname: str) -> str:
    """Nicknames that read the same have the same key."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", nickname).casefold())
    return "".join(char for char in folded if char not in _JOINERS_AND_SELECTORS)
