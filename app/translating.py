"""Keeping the catalogues in step with the source: `python -m app.translating --help`."""

import ast
import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from app.web.language import catalogues
from app.web.language.catalogues import FOLDER, PLACEHOLDER, TRANSLATED, forms, path_of

TEMPLATE = FOLDER / "messages.pot"

_ROOT = FOLDER.parent
_KEYWORDS: Any = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_TAG = "Translators:"
_COMMENT = re.compile(rf"# {_TAG}.*(?:\n *#.*)*")
# How a score is written. Only with this dash does it run the way its sentence does, first figure first.
_SCORE = "%(wins)s–%(losses)s"
_HEADER = """\
# Rock Paper Scissors. CONTRIBUTING.md says how to correct this file.
# It is model-translated, and has not been checked by native speakers."""


def extracted() -> Catalog:
    """Every message in the source."""
    template = _new_catalogue(None, "# Rock Paper Scissors: every message, for starting a new language.")
    sources: list[tuple[Any, str]] = [(_python_calls, "app/**/*.py"), ("jinja2", "templates/**/*.html")]
    for method, pattern in sources:
        for file in sorted(_ROOT.glob(pattern)):
            found = extract_from_file(method, file, _KEYWORDS, [_TAG], {"silent": "false"}, True)
            for line, text, comments, context in found:
                place = (file.relative_to(_ROOT).as_posix(), line)
                template.add(text, locations=[place], auto_comments=comments, context=context)
    return template


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """All that keeps a catalogue from being complete."""
    have, wanted = (
        {(message.context, *forms(message.id)): message for message in each if message.id}
        for each in (catalogue, template)
    )
    yield from (f"{key[1]!r} is missing: run make translations" for key in wanted if key not in have)
    for key, message in have.items():
        texts = forms(message.string)
        if key not in wanted:
            yield f"{key[1]!r} is stale: run make translations"
        elif not all(texts):
            yield f"{key[1]!r} is not translated"
        elif message.fuzzy:
            yield f"{key[1]!r} is fuzzy"
        elif fault := catalogues.placeholder_fault(message):
            yield f"{key[1]!r} {fault}"
        elif _SCORE in forms(message.id)[0] and not all(_SCORE in text for text in texts):
            yield f"{key[1]!r} must keep {_SCORE} as it is"


@click.group()
def main() -> None:
    """Work on the catalogues in translations/."""


@main.command()
@click.argument("languages", nargs=-1, type=click.Choice(TRANSLATED))
def update(languages: tuple[str, ...]) -> None:
    """Bring the source's messages into these catalogues, or into all and the template."""
    template = extracted()
    if not languages:
        _write(TEMPLATE, template)
    for code in languages or TRANSLATED:
        path = path_of(code)
        catalogue = catalogues.read(path) if path.exists() else _new_catalogue(code, _HEADER)
        catalogue.update(template, update_creation_date=False)
        _write(path, catalogue)


@main.command()
@click.argument("language", type=click.Choice(TRANSLATED))
def check(language: str) -> None:
    """List what is missing, fuzzy, stale or broken in one catalogue, against the template."""
    if found := list(faults(catalogues.read(path_of(language)), catalogues.read(TEMPLATE))):
        raise click.ClickException("\n".join([f"{len(found)} to put right", *found]))
    click.echo("Complete.")


def _python_calls(file: Any, keywords: Any, _tags: Any, options: Any) -> Iterator[Any]:
    """The file's calls that mark a message. Babel's own extractor misses those in f-strings before 3.12."""
    source = file.read().decode()
    notes = [(source.count("\n", 0, note.start()), note[0]) for note in _COMMENT.finditer(source)]
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", None)
        texts = tuple(part.value if isinstance(part, ast.Constant) else None for part in call.args)
        if name in keywords and texts and texts[0]:
            note = notes.pop(0)[1] if notes and notes[0][0] < call.lineno else ""
            yield call.lineno, name, texts, [line.strip("# ") for line in note.splitlines()]


def _new_catalogue(code: str | None, header: str) -> Catalog:
    created = datetime(2026, 12, 25, tzinfo=UTC)  # fixed, so that an update changes only what has changed
    return Catalog(
        code,
        header_comment=header,
        project="rock-paper-scissors",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        creation_date=created,
        revision_date=created,
        fuzzy=False,
    )


def _write(path: Path, catalogue: Catalog) -> None:
    for message in catalogue:
        if not PLACEHOLDER.search(" ".join(forms(message.id))):
            message.flags.discard("python-format")  # Babel takes the "% l" of "5% level" for a placeholder
    text = io.BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.getvalue().rstrip() + b"\n")


if __name__ == "__main__":
    main()
