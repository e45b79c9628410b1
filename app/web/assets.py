"""Static files, compressed and cached for good under a URL that changes when they do."""

import hashlib
import shutil
import tempfile
from pathlib import Path

from flask import Flask, current_app, request
from whitenoise import WhiteNoise
from whitenoise.compress import Compressor

from app.config import RESOURCES, Settings
from app.errors import StartupError

SOURCE = RESOURCES / "static"


def init_app(app: Flask, settings: Settings) -> None:
    version = _fingerprint(SOURCE)
    # WhiteNoise serves compressed copies from disk, and the installed package may be read-only.
    published = settings.data_dir / "static"
    try:
        _publish(published / version)
    except OSError as error:
        raise StartupError(f"Cannot write to {published} ({error.strerror}): check DATA_DIR.") from None
    app.wsgi_app = WhiteNoise(  # type: ignore[method-assign]
        app.wsgi_app, published, "static", immutable_file_test=".", allow_all_origins=False
    )
    app.config["STATIC_PATH"] = f"/static/{version}/"


def asset(name: str) -> str:
    return f"{request.script_root}{current_app.config['STATIC_PATH']}{name}"


def _fingerprint(folder: Path) -> str:
    digest = hashlib.sha256()
    for file in sorted(folder.iterdir()):
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:10]


def _publish(target: Path) -> None:
    if target.is_dir():
        return
    # Built aside and renamed, so that a crash or a second process never leaves half a folder in use.
    with tempfile.TemporaryDirectory(dir=target.parent.parent) as scratch:
        staged = Path(scratch, "static")
        staged.mkdir()
        compressor = Compressor(use_brotli=False, quiet=True)
        for file in SOURCE.iterdir():
            copy = shutil.copyfile(file, staged / file.name)
            if compressor.should_compress(file.name):
                compressor.compress(str(copy))
        target.parent.mkdir(exist_ok=True)
        try:
            staged.rename(target)
        except OSError:
            if not target.is_dir():
                raise
