"""Jinja's set-up. Drawing the page is the largest part of a throw, hence the two short cuts here."""

from collections.abc import Callable, Hashable, MutableMapping, Sequence
from typing import Any

from flask import Flask, request
from flask.templating import Environment
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from app.catalogues import LANGUAGES
from app.game.ladder import CLEARED_BY
from app.game.rules import CLASSIC
from app.web import (
    addresses,
    assets,
    charts,
    chooser,
    commentary,
    duel_list,
    forms,
    language,
    qr,
    typed,
    words,
)

# A trusted proxy chooses the sub-path, so there is no fixed number of them.
MOST_FRAGMENTS = 2000
_BLANK = "\0"


class SiteEnvironment(Environment):
    def __init__(self, app: Flask, **options: Any) -> None:
        super().__init__(app, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined, **options)
        self._fragments: dict[Hashable, list[str]] = {}  # text and blanks' numbers, by turns
        self.tests["local_only"] = addresses.is_local_only
        self.globals.update(
            _=language.gettext,
            ngettext=language.ngettext,
            pgettext=language.pgettext,
            player_name=language.player_name,
            number=language.number,
            percent=language.percent,
            signed=language.signed,
            gesture_name=words.gesture_name,
            plain=language.plain,
            reason=words.reason,
            opponent_name=words.opponent_name,
            format_title=words.format_title,
            format_ending=words.format_ending,
            format_options=words.format_options,
            opponent_options=words.opponent_options,
            duel_awaits_throw=duel_list.awaits_throw,
            commentary=commentary,
            shortcut=typed.shortcut,
            language=language.language,
            languages=LANGUAGES,
            in_language=language.in_language,
            direction=chooser.direction,
            this_page=chooser.this_page,
            classic=CLASSIC,
            cleared_by=CLEARED_BY,
            kept=forms.kept,
            asked_about=forms.asked_about,
            asset=assets.asset,
            cached=self.cached,
            line_chart=charts.line_chart,
            public_url=addresses.public_url,
            qr_code=qr.qr_code,
        )

    def cached(self, *key: Hashable, caller: Callable[..., str], blanks: Sequence[object] = ()) -> str:
        """`{% call cached("name", ...) %}` draws its body once. The body must depend on the key alone.

        It may also print values that differ each time: `{% call(turn) cached("name", blanks=[turn]) %}` draws
        the body with a blank there, and fills that in. The tests' apps also draw it whole, and compare.
        """
        whole_key = (request.script_root, language.language(), *key)
        if (fragment := self._fragments.get(whole_key)) is None:
            drawn = caller(*(f"{_BLANK}{number}{_BLANK}" for number in range(len(blanks))))
            fragment = str(drawn).split(_BLANK)
            if len(self._fragments) < MOST_FRAGMENTS and not self.auto_reload:
                self._fragments[whole_key] = fragment
        filled = fragment.copy()
        filled[1::2] = [escape(blanks[int(number)]) for number in fragment[1::2]]
        return Markup("".join(filled))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked at every render and import.
        return {**self.globals, **(d or {})}
