"""Plays the scenes on the first release, and keeps what it stored and showed in recorded.json.

git worktree add ../release-1 418958b && python tests/store/release_1/record.py ../release-1
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, sys.argv[1])  # so that `app` and `tests` are the release's own

import reading
import scenes

from app import create_app
from app.store import clock

NOW = 1_800_000_000


def open_page(player):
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
            [button["name"], button["value"]] for button in page.soup.select("#holdups button[name]")
        ],
        "shows": reading.phone(page),
        "notes": [note.get_text() for note in page.soup.select(".reveal .note")],
    }


def record(scene, app):
    people = scene(app)
    kept = {"pages": {part: open_page(player) for part, player in people.items()}}
    if scene is scenes.solo:
        kept["csv"] = {part: player.table("/stats.csv") for part, player in people.items()}
        kept["tallies"] = {part: player.tallies() for part, player in people.items()}
    if scene in scenes.ROOMS:
        host, room = people["host"], people["host"].page.path
        kept["csv"] = host.table(f"{room}/results.csv")
        walls = [
            room,
            *(link["href"] for link in host.get(f"{room}/manage").soup.select("[href*='?activity=']")),
        ]
        kept["walls"] = {path: reading.wall(host.get(path)) for path in walls}
    return kept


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


def main():
    clock.now = lambda: NOW
    with tempfile.TemporaryDirectory() as folder:
        app = create_app({"DATA_DIR": folder})
        played = {scene.__name__: record(scene, app) for scene in scenes.ALL}
        app.extensions["database"].dispose()
        recorded = {"now": NOW, "tables": rows(Path(folder, "rps.sqlite3")), **played}
    Path(__file__).with_name("recorded.json").write_text(as_lines(recorded) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
