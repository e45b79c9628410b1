"""The codes in duel and room links."""

import unicodedata
from random import Random

# No look-alikes (0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels, so that a code spells no rude word.
ALPHABET = "234679CDFHJKMNPRTWXY"
ROOM_CODE_LENGTH = 6
DUEL_CODE_LENGTH = 12  # 51 bits: nobody types it, and nobody may guess it


def new_code(rng: Random, length: int) -> str:
    return "".join(rng.choices(ALPHABET, k=length))


def read_code(typed: str) -> str:
    """The code in whatever was typed or pasted, a whole link included."""
    last_part = unicodedata.normalize("NFKC", typed).strip().rstrip("/").rpartition("/")[2]
    return "".join(filter(str.isalnum, last_part)).upper()
