"""The shipped languages, read straight from their PO files, so that there is nothing to compile."""

import io
import logging
import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from app.config import RESOURCES

ENGLISH = "en"
# The languages, each under its own name, in the menu's order.
LANGUAGES = {
    ENGLISH: "English",
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
    "pt": "Português",
    "zh": "简体中文",
    "ar": "العربية",
}
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
FOLDER = RESOURCES / "translations"
PLACEHOLDER = re.compile(r"%\((\w+)\)s")


def path_of(code: str) -> Path:
    return FOLDER / code / "LC_MESSAGES" / "messages.po"


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, ignore_obsolete=True)


@cache
def shipped() -> dict[str, NullTranslations]:
    return {ENGLISH: NullTranslations(), **{code: usable(read(path_of(code))) for code in TRANSLATED}}


def usable(catalogue: Catalog) -> NullTranslations:
    """The catalogue's sound translations. A message that is missing, fuzzy or broken is shown in English."""
    for message in list(catalogue):
        if message.id and (fault := placeholder_fault(message)):
            logging.getLogger(__name__).warning("%s: %r %s", catalogue.locale, message.id, fault)
            catalogue.delete(message.id, message.context)
        elif message.id and not all(forms(message.string)):
            # Babel would fill the gaps with English, but choose among them by this language's plural rule.
            catalogue.delete(message.id, message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's one text, or its plural forms."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def placeholder_fault(message: Message) -> str | None:
    wanted = set(PLACEHOLDER.findall(" ".join(forms(message.id))))
    # Arabic says "two rounds" in one word, with no figure.
    optional = {"count"} if message.pluralizable else set()
    for form in filter(None, forms(message.string)):
        filled = form.replace("%%", "")
        if set(PLACEHOLDER.findall(filled)) - optional != wanted - optional:
            return f"must have exactly these placeholders: {', '.join(sorted(wanted)) or 'none'}"
        if (wanted or optional) and "%" in PLACEHOLDER.sub("", filled):
            return "has a broken placeholder, or a percent sign that is not written %%"
    return None
