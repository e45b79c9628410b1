"""Parts of pages that are drawn once, and then only filled in."""

from collections.abc import Callable, Hashable, Sequence

from flask import request
from markupsafe import Markup, escape

from app.web.language import language

MOST_CHARACTERS = 2_000_000
_BLANK = "\0"


class Fragments:
    def __init__(self) -> None:
        # Each is its text, with room between the pieces, and the number of the blank that goes in each.
        self._drawn: dict[Hashable, tuple[list[str], list[int]]] = {}
        self._characters = 0

    def cached(self, *key: Hashable, caller: Callable[..., str], blanks: Sequence[object] = ()) -> str:
        """`{% call cached("name", ...) %}` draws its body once. The body must depend on the key alone.

        It may also print values that differ each time: `{% call(turn) cached("name", blanks=[turn]) %}` draws
        the body with a blank there, and fills that in. The tests' apps also draw it whole, and compare.
        """
        whole_key = (request.script_root, language(), key)
        pieces, numbers = self._drawn.get(whole_key) or self._draw(whole_key, caller, len(blanks))
        if numbers:
            values = [blank if type(blank) is Markup else escape(blank) for blank in blanks]
            pieces = pieces.copy()
            pieces[1::2] = [values[number] for number in numbers]
        return "".join(pieces)

    def _draw(self, key: Hashable, caller: Callable[..., str], blanks: int) -> tuple[list[str], list[int]]:
        pieces = str.split(caller(*(f"{_BLANK}{number}{_BLANK}" for number in range(blanks))), _BLANK)
        if self._characters > MOST_CHARACTERS:
            self._drawn, self._characters = {}, 0  # those that are still wanted are soon back
        self._characters += sum(map(len, pieces))
        fragment = self._drawn[key] = pieces, [int(number) for number in pieces[1::2]]
        return fragment


def uncached(*_key: Hashable, caller: Callable[..., str], blanks: Sequence[object] = ()) -> str:
    return caller(*blanks)
