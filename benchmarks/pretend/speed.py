"""Plays everything to its end in a pretend class, under gunicorn on SQLite, with the projector in Chromium.

It gives the time from Start until the projector shows the end, and the longest a step held the write lock.
"""

import os
import tempfile
import time
from pathlib import Path

from flask import Flask, g, has_request_context, request
from playwright.sync_api import Page, sync_playwright
from sqlalchemy import event

from app import create_app
from app.store.database import transaction
from app.web.rooms.kinds.experiment.lessons import LESSONS
from harness.browsers import chromium
from harness.servers import Server

LOG = "locks.log"
MOST_SECONDS, LONGEST_LOCK_SECONDS = 30, 0.25
ENDS = {
    **{lesson.name: "#summary [form=end]" for lesson in LESSONS},
    "knockout": "[data-champion]",
    "line-up": "#order:not(:has(li:not(.placed)))",
    "league": "[data-champion]",
}


def timed_app() -> Flask:
    """The site, noting how long each of a step's transactions lasts once it has the write lock."""
    app, take = create_app(), transaction._take_write_lock

    def take_and_note(connection: transaction.Connection) -> None:  # type: ignore[name-defined]
        take(connection)
        g.locked_at = time.monotonic()

    def note_release(*_connection: object) -> None:
        if has_request_context() and request.path.endswith("/step") and "locked_at" in g:
            with Path(os.environ["DATA_DIR"], LOG).open("a") as log:
                print(time.monotonic() - g.pop("locked_at"), file=log)

    transaction._take_write_lock = take_and_note
    event.listen(app.extensions["database"], "checkin", note_release)  # which follows the commit
    return app


def play(projector: Page, name: str) -> float:
    projector.goto("/rooms")
    projector.click("[name=pretend]")
    projector.click(f"#lesson-{name} summary")
    projector.wait_for_timeout(1000)  # a card ignores taps as it opens
    started = time.monotonic()
    projector.click(f"#lesson-{name} .primary")
    if name == "league":
        projector.wait_for_timeout(500)  # a form ignores taps that come straight after an answer
        projector.click("#begin button")
    projector.wait_for_selector(ENDS[name], timeout=120_000)
    return time.monotonic() - started


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), "benchmarks.pretend.speed:timed_app()") as server,
        sync_playwright() as driver,
    ):
        projector = driver.chromium.launch(executable_path=chromium()).new_page(base_url=server.url)
        log = Path(folder, LOG)
        print("| Activity | Seconds | Longest lock, ms | |\n|---|---|---|---|")
        for name in ENDS:
            log.write_text("")
            seconds, longest = play(projector, name), max(map(float, log.read_text().split()))
            missed = seconds > MOST_SECONDS or longest >= LONGEST_LOCK_SECONDS
            print(
                f"| {name} | {seconds:.1f} | {1000 * longest:.0f} | {'missed' if missed else 'met'} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
