"""Letters of one script that pass for another's, by Unicode's table of confusables (UTS 39)."""

from collections import Counter
from functools import lru_cache

import regex
from confusable_homoglyphs.categories import alias as script_of
from confusable_homoglyphs.confusables import confusables_data

LATIN = "LATIN"
WORD = regex.compile(r"[\p{L}\p{M}]+")


def lookalikes(char: str) -> set[str]:
    """The character, and all that pass for it."""
    # The table links each character to one model, so two look-alikes may be two steps apart.
    return {char} | {far for near in _listed(char) for far in (near, *_listed(near))}


def spellings(word: str) -> list[str]:
    """A word that mixes scripts, respelt in each of them, likeliest first. Any other word stays as it is."""
    used = _scripts(word)
    if len(used) < 2:
        return [word]
    respelt = {script: "".join(_written_in(script, char) for char in word) for script in (LATIN, *used)}

    def misfit(script: str) -> tuple[int, int]:
        letters = _scripts(respelt[script])
        return letters.total() - letters[script], -used[script]

    return [respelt[script] for script in sorted(respelt, key=misfit)]


def _scripts(word: str) -> Counter[str]:
    return Counter(map(script_of, regex.findall(r"[^\p{Common}\p{Inherited}]", word)))


@lru_cache(maxsize=4096)
def _written_in(script: str, char: str) -> str:
    if script_of(char) == script or not char.isalpha():
        return char
    # A small Cyrillic ka has no simple Latin twin, but its capital has.
    twins = [
        (not twin.isascii(), form != char, twin.isupper() != form.isupper(), twin)
        for form in (char, char.swapcase())
        for twin in lookalikes(form)
        if len(twin) == 1 and script_of(twin) == script
    ]
    return min(twins)[-1] if twins else char


def _listed(char: str) -> list[str]:
    # Right-to-left letters are listed between direction marks.
    entries = confusables_data.get(char) or confusables_data.get(f"\u200e{char}\u200e", ())
    return [entry["c"].strip("\u200e") for entry in entries]
