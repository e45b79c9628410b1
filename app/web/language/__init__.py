"""Words in the player's language. Templates have `_`, `ngettext`, `pgettext` and `player_name` too.

A sentence is plain text, so a translation cannot add markup. Its values may be markup, as a nickname's is.
"""

import html
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, Token
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from gettext import NullTranslations

import regex
from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal, format_percent
from flask import current_app
from markupsafe import Markup, escape

from app.web.language.catalogues import ENGLISH

Spoken = tuple[str, NullTranslations]

_ISOLATED = regex.compile(r'<(?P<tag>bdi|span(?=[^>]* dir="ltr"))[^>]*>(?P<text>[^<]*)</(?P=tag)>')
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_OUTSIDE_REQUESTS = (ENGLISH, NullTranslations())
# The request's language and catalogue, settled once: a page asks often, and Flask's proxies are slow.
_spoken: ContextVar[Spoken] = ContextVar("spoken", default=_OUTSIDE_REQUESTS)


def speak(code: str) -> Token[Spoken]:
    """Switch to this language, or to English if it is no longer shipped."""
    catalogues = current_app.extensions["catalogues"]
    code = code if code in catalogues else ENGLISH
    return _spoken.set((code, catalogues[code]))


def fall_silent(_error: BaseException | None) -> None:
    _spoken.set(_OUTSIDE_REQUESTS)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Put the words and numbers of a `with` block in this language, whatever the player's."""
    before = speak(code)
    try:
        yield
    finally:
        _spoken.reset(before)


def in_language(code: str, caller: Callable[[], str]) -> str:
    """`speaking` for templates: `{% call in_language("de") %}`."""
    with speaking(code):
        return caller()


def language() -> str:
    return _spoken.get()[0]


def catalogue() -> NullTranslations:
    return _spoken.get()[1]


def gettext(message: str, /, **values: object) -> str:
    return _filled(catalogue().gettext(message), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """The sentence in the form that fits the count, which it may show as `%(count)s`."""
    return _filled(catalogue().ngettext(one, many, count), {"count": count, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    return _filled(catalogue().pgettext(context, message), values)


def N_(message: str) -> str:  # noqa: N802
    """Mark a sentence in a table, to be translated by `_` when it is shown."""
    return message


_ = gettext


def player_name(nickname: str) -> Markup:
    """What someone typed: it keeps its own direction, and browsers leave it untranslated."""
    return Markup(f'<bdi translate="no">{escape(nickname)}</bdi>')


def without_markup(text: str) -> str:
    """The text for a title, an attribute, an alert or a chat, where markup has no place.

    Wherever writing runs both ways, invisible marks go on keeping each name and signed number in one piece.
    """
    return _without_tags(text, direction(language()) == "rtl") if isinstance(text, Markup) else text


def sentences(*parts: str) -> str:
    """Those that are not empty, one after another. Chinese puts no space between them."""
    gap = "" if language() == "zh" else " "
    return (Markup(gap) if any(isinstance(part, Markup) for part in parts) else gap).join(filter(None, parts))


@cache
def direction(code: str) -> str:
    return Locale.parse(code).text_direction


def number(value: float, pattern: str | None = None) -> str:
    if pattern is None and isinstance(value, int) and 0 <= value < 1000:
        return str(value)  # as Babel writes it in every language, and a page has a dozen of these
    return _number(value, pattern, language())


def signed(value: float, decimals: int = 0) -> Markup:
    """The number with its sign in front, in a right-to-left sentence too."""
    digits = f"{0:.{decimals}f}"
    pattern = f"+{digits};−{digits}" if round(value, decimals) else digits
    return Markup('<span dir="ltr">%s</span>') % number(round(value, decimals) or 0, pattern)


def percent(part: float, whole: float = 1, decimals: int = 0) -> str:
    return _percent(rounded_share(part, whole, decimals), language())


def day_name(day: date) -> str:
    return format_date(day, "long", language())


def rounded_share(part: float, whole: float, decimals: int = 0) -> Decimal:
    """The share, to so many decimals of a percent, with halves going up as they do in school."""
    places = decimals + 2
    return Decimal(int(10**places * part / whole + 0.5) if whole else 0).scaleb(-places)


def _filled(sentence: str, values: dict[str, object]) -> str:
    if not values:
        return sentence
    for name, value in values.items():
        if isinstance(value, int):
            values[name] = number(value)
        elif isinstance(value, Markup):
            sentence = escape(sentence)
    return sentence % values


@lru_cache(maxsize=1024)
def _without_tags(text: Markup, right_to_left: bool) -> str:
    def isolated(piece: regex.Match[str]) -> str:
        start = "\N{FIRST STRONG ISOLATE}" if piece["tag"] == "bdi" else "\N{LEFT-TO-RIGHT ISOLATE}"
        return f"{start}{piece['text']}\N{POP DIRECTIONAL ISOLATE}"

    runs_both_ways = right_to_left or _RIGHT_TO_LEFT.search(text)
    marked = _ISOLATED.sub(isolated, str(text)) if runs_both_ways else str(text)
    return html.unescape(regex.sub("<[^>]*>", "", marked))  # `striptags` would lose French no-break spaces


@lru_cache(maxsize=4096)
def _number(value: float, pattern: str | None, locale: str) -> str:
    return format_decimal(value, pattern, locale)


@lru_cache(maxsize=1024)
def _percent(share: Decimal, locale: str) -> str:
    return format_percent(share, locale=locale, decimal_quantization=False)
