"""A language that is English between two markers, so that text which nobody marked for translation shows."""

import re
from gettext import NullTranslations
from html.parser import HTMLParser

from app.web import nicknames

OPEN, CLOSE = "\U000f0001", "\U000f0002"

_SPOKEN = ("title", "alt", "placeholder", "aria-label", "data-announce")
_PREVIEWS = ("description", "og:title", "og:description")
_WITHOUT_END = ("br", "hr", "img", "input", "link", "meta", "wbr")


class PseudoCatalogue(NullTranslations):
    def gettext(self, message):
        # That one is a list, whose pieces are stored as nicknames.
        return message if message == nicknames._STOCK else f"{OPEN}{message}{CLOSE}"

    def ngettext(self, one, many, count):
        return self.gettext(super().ngettext(one, many, count))

    def pgettext(self, context, message):
        return self.gettext(message)

    def npgettext(self, context, one, many, count):
        return self.ngettext(one, many, count)


def without_markers(text):
    return text.replace(OPEN, "").replace(CLOSE, "")


def unmarked(html):
    """The words on a page that are outside every message and outside translate="no"."""
    reader = _Reader()
    reader.feed(html)
    return reader.found


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []
        self._translated = [True]  # for each open element
        self._messages = 0  # how many are open: one may hold markup, and other messages

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        translated = self._translated[-1] and attributes.get("translate") != "no"
        is_preview = (attributes.get("name") or attributes.get("property")) in _PREVIEWS and tag == "meta"
        for name in ("content",) if is_preview else _SPOKEN:
            self._read(attributes.get(name) or "", 0, translated)
        if tag not in _WITHOUT_END:
            self._translated.append(translated)

    def handle_endtag(self, tag):
        if tag not in _WITHOUT_END:
            self._translated.pop()

    def handle_data(self, data):
        self._messages = self._read(data, self._messages, self._translated[-1])

    def _read(self, text, messages, translated):
        for piece in re.split(f"([{OPEN}{CLOSE}])", text):
            messages += (piece == OPEN) - (piece == CLOSE)
            if translated and not messages and any(map(str.isalpha, piece)):
                self.found.append(piece.strip())
        return messages
