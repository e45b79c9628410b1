"""The folder of results. They are written aside, and moved in only when all of them are whole."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.folder import interrupts
from app.folder.refusal import RefusedError

MARK = ".rps-league"


@contextmanager
def draft_of(out: Path) -> Iterator[Path]:
    """A folder to write in. If the block ends well, its files replace those of their names in `out`."""
    if out.exists() and not _is_ours(out):
        raise RefusedError(f"{out} was not made by this command, so it is left alone: choose another --out.")
    # On the same disk as `out`, so that a move is a rename.
    nearest = next(folder for folder in (out, *out.absolute().parents) if folder.exists())
    with tempfile.TemporaryDirectory(prefix=".rps-draft-", dir=nearest) as draft:
        yield Path(draft)
        with interrupts.handled_by(interrupts.ignore):
            _move(Path(draft), out)


def _is_ours(out: Path) -> bool:
    """An empty folder counts too, as it has nothing to lose."""
    return out.is_dir() and ((out / MARK).is_file() or not any(out.iterdir()))


def _move(draft: Path, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    (out / MARK).write_text("rps league made this folder, and replaces its results at each run.\n")
    for new in sorted(draft.iterdir()):
        if new.is_dir() and (out / new.name).exists():
            shutil.rmtree(out / new.name)
        new.replace(out / new.name)
