"""A language that is English between two markers, so that text which nobody marked for translation shows."""

import re
from gettext import NullTranslations

from lxml import etree

from app.web import nicknames

OPEN, CLOSE = "\U000f0001", "\U000f0002"

_SPOKEN = ("title", "alt", "placeholder", "aria-label", "data-announce")
_PREVIEWS = ("description", "og:title", "og:description")
_MARKER = re.compile(f"([{OPEN}{CLOSE}])")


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
    return etree.HTML(html, etree.HTMLParser(target=_Reader()))


class _Reader:
    def __init__(self):
        self.found = []
        self._translated = [True]  # for each open element
        self._messages = 0  # how many are open: one may hold markup, and other messages

    def start(self, tag, attributes):
        translated = self._translated[-1] and attributes.get("translate") != "no"
        is_preview = (attributes.get("name") or attributes.get("property")) in _PREVIEWS and tag == "meta"
        for name in ("content",) if is_preview else _SPOKEN:
            if name in attributes:
                self._read(attributes[name], 0, translated)
        self._translated.append(translated)

    def end(self, _tag):
        self._translated.pop()

    def data(self, data):
        self._messages = self._read(data, self._messages, self._translated[-1])

    def close(self):
        return self.found

    def _read(self, text, messages, translated):
        for piece in _MARKER.split(text):
            messages += (piece == OPEN) - (piece == CLOSE)
            if translated and not messages and any(map(str.isalpha, piece)):
                self.found.append(piece.strip())
        return messages
