"""Static files, compressed and cached for good under a URL that changes when they do."""

import hashlib
import re
import tempfile
from pathlib import Path
from wsgiref.types import WSGIApplication

from flask import Flask, current_app, request
from whitenoise import WhiteNoise
from whitenoise.compress import Compressor

from app.config import RESOURCES, Settings
from app.errors import StartupError

SOURCE = RESOURCES / "static"
# Comments with lines of their own, which would be a tenth of a first visit. Line numbers stay as they are.
_COMMENTS = {".js": re.compile(rb"^ *//.*", re.M), ".css": re.compile(rb"^ */\*.*?\*/", re.M | re.S)}


def served_before(site: WSGIApplication, app: Flask, settings: Settings) -> WSGIApplication:
    """The site, with the static files answered in front of it."""
    if app.debug:
        version = "debug"
        files = {"root": SOURCE, "prefix": f"static/{version}", "autorefresh": True, "max_age": 0}
    else:
        version = _fingerprint()
        files = {"root": _published(settings, version), "prefix": "static", "immutable_file_test": "."}
    app.config["STATIC_PATH"] = f"/static/{version}/"
    served: WSGIApplication = WhiteNoise(site, allow_all_origins=False, **files)
    return served


def asset(name: str) -> str:
    return f"{request.script_root}{current_app.config['STATIC_PATH']}{name}"


def _published(settings: Settings, version: str) -> Path:
    # WhiteNoise serves compressed copies from disk, and the installed package may be read-only.
    published = settings.data_dir / "static"
    try:
        _publish(published / version)
    except OSError as error:
        raise StartupError(f"Cannot write to {published} ({error.strerror}): check DATA_DIR.") from None
    return published


def _files() -> list[Path]:
    return sorted(file.relative_to(SOURCE) for file in SOURCE.rglob("*") if file.is_file())


def _as_served(file: Path) -> bytes:
    source, comments = (SOURCE / file).read_bytes(), _COMMENTS.get(file.suffix)
    return comments.sub(lambda found: b"\n" * found[0].count(b"\n"), source) if comments else source


def _fingerprint() -> str:
    digest = hashlib.sha256()
    for file in _files():
        digest.update(file.as_posix().encode() + _as_served(file))
    return digest.hexdigest()[:10]


def _publish(target: Path) -> None:
    if target.is_dir():
        return
    # Built aside and renamed, so that a crash or a second process never leaves half a folder in use.
    with tempfile.TemporaryDirectory(dir=target.parent.parent) as scratch:
        staged = Path(scratch, "static")
        compressor = Compressor(use_brotli=False, quiet=True)
        for file in _files():
            (staged / file).parent.mkdir(parents=True, exist_ok=True)
            (staged / file).write_bytes(_as_served(file))
            if compressor.should_compress(file.name):
                compressor.compress(str(staged / file))
        target.parent.mkdir(exist_ok=True)
        try:
            staged.rename(target)
        except OSError:
            if not target.is_dir():
                raise
