"""Jinja's set-up. Drawing the page is the largest part of a throw, hence the short cuts here."""

from collections.abc import Callable, MutableMapping
from threading import Lock
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined, Template
from jinja2.runtime import Context, Macro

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
    fragments,
    language,
    qr,
    typed,
    words,
)


class DirectContext(Context):
    def call(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """Jinja would first search for a `pass_context` mark, at twice the cost. None of ours has one."""
        if named:
            named.pop("_loop_vars", None)
            named.pop("_block_vars", None)
        if type(function) is Macro:
            return function(self.eval_ctx, *arguments, **named)
        return function(*arguments, **named)


class SiteEnvironment(Environment):
    context_class = DirectContext

    def __init__(self, app: Flask, **options: Any) -> None:
        super().__init__(app, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined, **options)
        self._loaded: dict[object, Template] = {}
        self._loading = Lock()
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
            cached=fragments.uncached if self.auto_reload else fragments.Fragments().cached,
            uncached=fragments.uncached,
            line_chart=charts.line_chart,
            public_url=addresses.public_url,
            qr_code=qr.qr_code,
        )

    def get_template(self, name: str | Template, *arguments: Any, **named: Any) -> Template:
        """One at a time, or every thread would compile the page that a class asks for all at once."""
        if name not in self._loaded or self.auto_reload:
            with self._loading:
                self._loaded[name] = super().get_template(name, *arguments, **named)
        return self._loaded[name]

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own ChainMap is walked at every render and import.
        return {**self.globals, **(d or {})}
