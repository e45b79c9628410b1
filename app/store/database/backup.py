"""Snapshots of a SQLite database."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from app.store.database import upgrade


class BackupError(Exception):
    pass


def back_up(database: Path, file: Path) -> None:
    """Copy the database as it is at one instant, which is safe while the site is running."""
    if not database.is_file():
        raise BackupError(f"There is no database at {database}: check DATA_DIR.")
    if file.exists():
        raise BackupError(f"{file} already exists: choose another name.")
    with _whole_or_nothing(file) as draft, closing(sqlite3.connect(database)) as live:
        live.execute("VACUUM INTO ?", [str(draft)])


def restore(file: Path, database: Path, *, replace: bool) -> Path | None:
    """Put a backup in place, and return where the database that was there has been moved to."""
    with _whole_or_nothing(database) as draft:
        shutil.copyfile(file, draft)
        _check(draft, file)
        _give_to_owner_of(database.parent, draft)
        if not database.exists():
            # A journal left from a deleted database would be replayed into the restored one.
            Path(f"{database}-wal").unlink(missing_ok=True)
            return None
        if not replace:
            raise BackupError(f"{database} already exists: add --force to set it aside and restore anyway.")
        return _set_aside(database)


@contextmanager
def _whole_or_nothing(target: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        yield draft
        draft.chmod(0o600)  # it holds the site's secret key and the rooms' host links
        draft.replace(target)


def _give_to_owner_of(folder: Path, file: Path) -> None:
    # root restores for a service that runs as somebody else.
    owner = folder.stat()
    if file.stat().st_uid != owner.st_uid:
        with suppress(PermissionError):  # anyone else is restoring for themselves, in a folder that is shared
            shutil.chown(file, owner.st_uid, owner.st_gid)


def _check(copy: Path, name: Path) -> None:
    try:
        with closing(sqlite3.connect(copy)) as backup:
            intact = backup.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            revision = backup.execute("SELECT version_num FROM alembic_version").fetchone()
            backup.execute("SELECT name, value FROM site")  # other apps have revisions too
    except sqlite3.DatabaseError:
        intact, revision = False, None
    if not intact or revision is None:
        raise BackupError(f"{name} is damaged, or is not a backup of this game. Nothing was changed.")
    if not upgrade.is_known(revision[0]):
        raise BackupError(f"{name} is from a newer release: upgrade this one. Nothing was changed.")


def _set_aside(database: Path) -> Path:
    if _in_use(database):
        raise BackupError("The database is in use: stop the server, then restore.")
    aside = database.with_name(f"{database.name}.{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{database}{suffix}")).exists():
            part.rename(f"{aside}{suffix}")
    return aside


def _in_use(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database, timeout=0)) as probe:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        # Any other error means damage, which is the usual reason to restore.
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False
