"""Fragments: parts of pages that are drawn once, and then only filled in.

`{{ fragment("throw_forms", {"turn": turn}, rules=rules) }}` draws `templates/fragments/throw_forms.html`. The
named values, such as `rules`, choose what is drawn. Those in braces differ from player to player: they are
drawn as blanks, which can only be printed, and are filled in each time. So are `csrf_token()` and `once()`.

There is no key to get wrong: a fragment is remembered by its named values, and has no way to the page's other
values, the session or the request. Give `url_for` a whole endpoint there, and never pass None as a blank.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NoReturn

from flask import Flask, request
from flask_wtf.csrf import generate_csrf
from jinja2 import Environment
from markupsafe import Markup, escape

from app.web.http import once
from app.web.language import language

REMEMBERED = 2048
_EDGE = "\0"
_OF_THE_PAGE: dict[str, Callable[[], str]] = {"csrf_token": generate_csrf, "once": once.value}


@dataclass(frozen=True, eq=False)
class _Blank:
    name: str

    def __str__(self) -> str:
        return f"{_EDGE}{self.name}{_EDGE}"

    def _refuse(self, *_other: object) -> NoReturn:
        raise TypeError(f"A fragment can only print its blank {self.name!r}. To test it, pass it by name.")

    __bool__ = __eq__ = _refuse


def init_app(app: Flask, functions: Mapping[str, object]) -> None:
    """Offer `fragment` to templates. `functions` may depend on the language and the sub-path, and no more."""
    # An environment of their own, with no `request`, `session` or `g`.
    environment = Environment(loader=app.jinja_env.loader, autoescape=True, **app.jinja_options)
    environment.filters, environment.tests = app.jinja_env.filters, app.jinja_env.tests
    environment.globals.update({**functions} | {name: partial(_Blank, name) for name in _OF_THE_PAGE})

    @lru_cache(maxsize=0 if app.jinja_env.auto_reload else REMEMBERED, typed=True)
    def draw(name: str, _language: str, _sub_path: str, /, *blanks: str, **values: object) -> list[str]:
        """Its text in pieces, of which every second is a blank's name."""
        template = environment.get_template(f"fragments/{name}.html")
        return template.render(values, **{blank: _Blank(blank) for blank in blanks}).split(_EDGE)

    @app.template_global()
    def fragment(name: str, blanks: Mapping[str, object] = {}, /, **values: object) -> Markup:
        pieces = draw(name, language(), request.script_root, *blanks, **values).copy()
        fillings: dict[str, str] = {blank: escape(value) for blank, value in blanks.items()}
        fillings |= {blank: value() for blank, value in _OF_THE_PAGE.items() if blank in pieces}
        pieces[1::2] = [fillings[blank] for blank in pieces[1::2]]
        return Markup("".join(pieces))
