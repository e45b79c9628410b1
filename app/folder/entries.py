"""Finding the bots in a folder. Nothing here runs or decodes a file."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import click

from app.folder.refusal import RefusedError
from app.game.activities.league import MOST_ENTRIES
from app.game.nicknames import told_apart
from app.game.text import tidy

LARGEST_FILE = 1024 * 1024

# What tells a bot from its helpers, where a subfolder has several files.
_SIGNS_OF_A_BOT = {
    ".py": re.compile(rb"(?<![ \t])def +((choose|move) *\([^,)]+,|player *\(|\w+ *\(\s*obs[^,)]*,)"),
    ".js": re.compile(rb"function\s+choose\s*\([^,)]+,|(const|let|var)\s+choose\s*=(?!\s*require)"),
    ".java": re.compile(rb"\w\s+choose\s*\(\s*(final\s+)?String\b"),
}
_NOT_A_STUDENTS = {"__pycache__", "__MACOSX", "node_modules"}


@dataclass(frozen=True)
class Entry:
    name: str
    file: Path
    has_own_folder: bool = False  # if not, the files beside it may be classmates'
    problem: str = ""  # why it cannot play at all


def find(paths: Sequence[Path]) -> list[Entry]:
    """The entries in one folder, or those of two files, under names that all differ."""
    if missing := [path for path in paths if not path.exists()]:
        raise RefusedError(f"There is no file or folder called {_shown(missing[0])}.")
    if len(paths) == 1 and paths[0].is_dir():
        entries = _in_folder(paths[0])
    elif len(paths) == 2 and all(map(_is_code, paths)):
        entries = [_of_file(path) for path in paths]
    else:
        raise RefusedError("Give one folder, or two files that end in .py, .js or .java.")
    names = told_apart([entry.name for entry in entries])
    return [_checked(replace(entry, name=name)) for entry, name in zip(entries, names, strict=True)]


def subfolders_without_code(folder: Path) -> list[str]:
    """They are no entries, but may be students who handed in the wrong kind of file."""
    return [_shown(path.name) for path in _contents(folder) if path.is_dir() and not any(_code_under(path))]


def _in_folder(folder: Path) -> list[Entry]:
    entries = []
    for path in _contents(folder):
        if _is_code(path):
            entries.append(_of_file(path))
        elif path.is_dir() and (files := list(_code_under(path))):
            entries.append(_of_subfolder(path, files))
    if not entries:
        raise RefusedError(f"There is no bot in {_shown(folder)}: a bot is a .py, .js or .java file.")
    if len(entries) > MOST_ENTRIES:
        raise RefusedError(f"{_shown(folder)} has {len(entries)} entrants, and the limit is {MOST_ENTRIES}.")
    return entries


def _of_file(file: Path) -> Entry:
    return Entry(_shown(file.stem), file.absolute())


def _of_subfolder(folder: Path, files: list[Path]) -> Entry:
    bots = files if len(files) == 1 else [file for file in files if _looks_like_a_bot(file)]
    entry = Entry(_shown(folder.name), (bots or files)[0].absolute(), has_own_folder=True)
    if len(bots) == 1:
        return entry
    listed = ", ".join(_shown(file.relative_to(folder)) for file in bots or files)
    fault = "its folder has several bots, so keep one of" if bots else "there is no choose(mine, theirs) in"
    return replace(entry, problem=f"{fault} these: {listed}")


def _checked(entry: Entry) -> Entry:
    if not entry.problem and entry.file.stat().st_size > LARGEST_FILE:
        return replace(entry, problem="its file is over the limit of 1 MB")
    return entry


def _looks_like_a_bot(file: Path) -> bool:
    if not os.access(file, os.R_OK):
        return False
    with file.open("rb") as source:
        return bool(_SIGNS_OF_A_BOT[file.suffix.lower()].search(source.read(LARGEST_FILE)))


def _code_under(folder: Path) -> Iterator[Path]:
    for path in _contents(folder):
        if _is_code(path):
            yield path
        elif path.is_dir() and not path.is_symlink():  # a link may lead in a circle
            yield from _code_under(path)


def _contents(folder: Path) -> list[Path]:
    paths = sorted(folder.glob("*"), key=lambda path: (path.stem.casefold(), path.name))
    return [path for path in paths if not _is_ignored(path)]


def _is_ignored(path: Path) -> bool:
    is_virtual_environment = any(path.glob("pyvenv.cfg"))
    return path.name.startswith(".") or path.name in _NOT_A_STUDENTS or is_virtual_environment


def _is_code(path: Path) -> bool:
    return path.suffix.lower() in _SIGNS_OF_A_BOT and path.is_file()


def _shown(name: Path | str) -> str:
    return tidy(click.format_filename(name)) or "?"
