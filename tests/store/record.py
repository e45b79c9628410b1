"""Plays a release's scenes on that release's own code, and keeps what it stored and showed in recorded.json.

    python tests/store/record.py release_2 7477018

A release's folder has `scenes.py`, with `ALL` its scenes, what to keep of an open page (`seen`) and what else
to keep of a scene (`kept`). Its docstring names the commit.
"""

import io
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

HERE = Path(__file__).resolve().parent
NOW = 1_800_000_000


def open_page(player, seen):
    page = player.get()
    return {
        "cookie": player.client.get_cookie("rps_session").value,
        "path": page.path,
        "poll": page.hook("live"),
        "forms": {
            form["action"]: {field["name"]: field["value"] for field in form.select("input[type=hidden]")}
            for form in page.soup.select("form[method=post]")
        },
        "buttons": [
            [button["name"], button["value"]] for button in page.soup.select("#waiting-for button[name]")
        ],
        **seen(page),
    }


def record(scenes, scene, app):
    people = scene(app)
    pages = {part: open_page(player, scenes.seen) for part, player in people.items()}
    return {"pages": pages, **scenes.kept(scene, people)}


def rows(file):
    with closing(sqlite3.connect(file)) as database:
        database.row_factory = sqlite3.Row
        names = [
            row["name"] for row in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
        ]
        return {name: [dict(row) for row in database.execute(f'SELECT * FROM "{name}"')] for name in names}


def as_lines(value, depth=3):
    """JSON with a line for each row and page, which is short enough to read and to compare."""
    if depth and value and isinstance(value, dict):
        parts = (f"{as_lines(key)}: {as_lines(part, depth - 1)}" for key, part in value.items())
        return "{\n" + ",\n".join(parts) + "\n}"
    if depth and value and isinstance(value, list):
        return "[\n" + ",\n".join(as_lines(part, 0) for part in value) + "\n]"
    return json.dumps(value, ensure_ascii=False, default=bytes.hex)


def unpack(commit, folder):
    """Makes `app` and `tests` that commit's own. Files beside this one are then imported by bare names."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", commit], cwd=HERE.parents[1])
    ZipFile(io.BytesIO(archive)).extractall(folder)
    sys.path.insert(0, str(folder))
    if not Path(import_module("app").__file__).is_relative_to(folder):
        sys.exit(f"An installed copy of the site was imported in place of {commit}.")


def stop_time(clock):
    clock.now = lambda: NOW
    clock.milliseconds = lambda: 1000 * clock.now()
    os.environ["TZ"] = "UTC"  # the daily rival goes by the server's date
    time.tzset()


def main(release, commit):
    with tempfile.TemporaryDirectory() as folder:
        unpack(commit, Path(folder, "release"))
        stop_time(import_module("app.store.clock"))
        app = import_module("app").create_app({"DATA_DIR": folder})
        scenes = import_module(f"{release}.scenes")
        played = {scene.__name__: record(scenes, scene, app) for scene in scenes.ALL}
        app.extensions["database"].dispose()
        recorded = {"now": NOW, "tables": rows(Path(folder, "rps.sqlite3")), **played}
    (HERE / release / "recorded.json").write_text(as_lines(recorded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
