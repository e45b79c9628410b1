"""The front: an ASGI app that does all the waiting on an event loop, and calls Flask on a few threads.

A request takes a thread only once it has wholly arrived, and gives it back before its answer is sent.
"""

import asyncio
import io
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from threading import Lock
from typing import Any
from wsgiref.types import WSGIEnvironment

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.wsgi import ClosingIterator

from app.config import MAX_BODY_BYTES, Settings
from app.holding import ENVIRON_KEY, Call, CallAgain, Lane

# How long a request may stand in line. A hosted PostgreSQL that was asleep holds the line up for 10 s or so.
PATIENCE_SECONDS = 15
# Connections fall unevenly on the workers. One that has waited this long is closed, to find another.
CROWDED_SECONDS = 0.08
# SQLite works in our own process, where two busy threads only slow each other. So a form and a page take
# turns, unless one takes longer than this.
TURN_SECONDS = 0.25

# An answer's first message, and its body. That of a download is still to be read.
Answer = tuple[dict[str, Any], bytes | ClosingIterator]


class Front:
    def __init__(self, app: Flask, settings: Settings) -> None:
        self._app, self._has_other_workers = app, settings.workers > 1
        self._long_work = ThreadPoolExecutor(1)
        self._on_sqlite, self._turn = settings.database_url.get_backend_name() == "sqlite", Lock()
        if self._on_sqlite:  # which has one write lock, so a second thread for forms would only wait for it
            self._forms, self._pages = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        else:
            self._forms = self._pages = ThreadPoolExecutor(settings.pool_size)
        self._one_piece = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
        elif (body := await _whole_body(receive)) is not None:
            # A guess, which saves a thread's trouble. The site moves whatever needs Flask after all.
            is_quick = "/live" in scope["path"] or "/static/" in scope["path"]
            call = Call(Lane.LOOP if is_quick else Lane.PEOPLE, came_at=time.monotonic())
            if answer := await self._answer(_environ(scope, body), body, call, receive):
                await self._send(answer, receive, send)
            if call.afterwards:
                self._long_work.submit(call.afterwards)

    async def _answer(self, environ: WSGIEnvironment, body: bytes, call: Call, receive: Any) -> Answer | None:
        """Call the site as often as it asks to be. There is no answer for a client that hangs up."""
        people = self._forms if environ["REQUEST_METHOD"] == "POST" else self._pages
        while True:
            own = environ | {"wsgi.input": io.BytesIO(body), ENVIRON_KEY: call}
            job = partial(self._call, own, call, queued_at=time.monotonic())
            threads = people if call.lane is Lane.PEOPLE else self._long_work
            try:
                return job() if call.lane is Lane.LOOP else await asyncio.wrap_future(threads.submit(job))
            except CallAgain as again:
                wait = again.after
            if wait:
                hung_up = asyncio.create_task(receive())
                wait.was_held = await self._app.extensions["watcher"].hold(wait.poll, wait.seconds, hung_up)
                if hung_up.done():
                    return None
                hung_up.cancel()

    def _call(self, environ: WSGIEnvironment, call: Call, queued_at: float) -> Answer:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]

        stood_in_line = time.monotonic() - queued_at if call.lane is Lane.PEOPLE else 0
        call.is_late = stood_in_line > PATIENCE_SECONDS
        has_turn = self._on_sqlite and call.lane is Lane.PEOPLE and self._turn.acquire(timeout=TURN_SECONDS)
        try:
            pieces = ClosingIterator(self._app(environ, start_response))
        finally:
            if has_turn:
                self._turn.release()
        if stood_in_line > CROWDED_SECONDS and self._has_other_workers:
            start["headers"].append((b"Connection", b"close"))
        if start["status"] == 200 and b"Content-Length" not in dict(start["headers"]):
            return start, pieces
        with closing(pieces):
            return start, b"".join(pieces)

    async def _send(self, answer: Answer, receive: Any, send: Any) -> None:
        start, body = answer
        await send(start)
        if isinstance(body, ClosingIterator):
            hung_up = asyncio.create_task(receive())
            try:
                while not hung_up.done() and (piece := await self._next_piece(body)) is not None:
                    await send({"type": "http.response.body", "body": piece, "more_body": True})
            finally:
                hung_up.cancel()
                self._pages.submit(body.close)
            body = b""
        await send({"type": "http.response.body", "body": body})

    async def _next_piece(self, download: ClosingIterator) -> bytes | None:
        async with self._one_piece:  # however many downloads there are, a page waits for one piece at most
            return await asyncio.wrap_future(self._pages.submit(lambda: next(download, None)))

    async def _lifespan(self, receive: Any, send: Any) -> None:
        """uvicorn tells an app that it is stopping only after the last answer, too late for a held poll."""

        def stop(uvicorns_own: Any, *arguments: object) -> None:
            self._app.extensions["watcher"].close()
            uvicorns_own(*arguments)

        await receive()
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, partial(stop, signal.getsignal(each)))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})


async def _whole_body(receive: Any) -> bytes | None:
    """The request's body or, if it is too long, enough to show that. None if it was cut short."""
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message["body"])
        if not message["more_body"] or len(body) > MAX_BODY_BYTES:
            return body
    return None


def _environ(scope: Any, body: bytes) -> WSGIEnvironment:
    # WSGI spells X_Forwarded_For just as it does X-Forwarded-For, which only a proxy may send.
    headers = [each for each in scope["headers"] if b"_" not in each[0] and each[0] != b"transfer-encoding"]
    environ: Any = build_environ(scope | {"headers": headers}, body)  # type: ignore[arg-type]
    path = environ["PATH_INFO"].removeprefix(environ["SCRIPT_NAME"])
    return {**environ, "PATH_INFO": path, "CONTENT_LENGTH": str(len(body))}
