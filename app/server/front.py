"""The front: an ASGI app that does all the waiting on an event loop, and calls Flask on a few threads.

A request takes a thread only once it has wholly arrived, and gives it back before its answer is sent.
"""

import asyncio
import io
import signal
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any
from wsgiref.types import WSGIEnvironment

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug.wsgi import ClosingIterator

from app.config import MAX_BODY_BYTES, Settings
from app.holding import ENVIRON_KEY, Call, CallAgain, Lane
from app.store.lookout import Lookout

# How long a request may stand in line. A hosted PostgreSQL that was asleep holds the line up for 10 s or so.
PATIENCE_SECONDS = 15

# An answer's first message, its body, and the rest of that if it is a download.
Answer = tuple[dict[str, Any], bytes, Iterator[bytes] | None]


class Front:
    def __init__(self, app: Flask, settings: Settings) -> None:
        self._app = app
        self._long_work = ThreadPoolExecutor(1)
        if settings.database_url.get_backend_name() == "sqlite":
            # It has one write lock, and works in our own process, where more threads only slow each other.
            self._forms, self._pages = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        else:
            self._forms = self._pages = ThreadPoolExecutor(settings.pool_size)
        self._one_piece = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "lifespan":
            return await self._live(receive, send)
        body = await _whole_body(receive)
        answer = None if body is None else await self._answer(scope, body, receive)
        if answer:
            start, body, rest = answer
            await send(start)
            if rest:
                await self._send_download(rest, receive, send)
            await send({"type": "http.response.body", "body": body})
        return None

    async def _answer(self, scope: Any, body: bytes, receive: Any) -> Answer | None:
        """Call the site as often as it asks to be. There is no answer for a client that hangs up."""
        needs_no_database = "/live" in scope["path"] or "/static/" in scope["path"]
        call = Call(Lane.LOOP if needs_no_database else Lane.PEOPLE)
        people = self._forms if scope["method"] == "POST" else self._pages
        while True:
            job = partial(self._call, _environ(scope, body), call, time.monotonic())
            threads = people if call.lane is Lane.PEOPLE else self._long_work
            try:
                return job() if call.lane is Lane.LOOP else await asyncio.wrap_future(threads.submit(job))
            except CallAgain as again:
                waited, call = call.wait, again.call
            if call.wait and call.wait is not waited:
                hung_up = asyncio.create_task(receive())
                call.wait.was_held = await self._lookout.hold(call.wait.poll, call.wait.seconds, hung_up)
                if not hung_up.cancel():
                    return None

    def _call(self, environ: WSGIEnvironment, call: Call, queued_at: float) -> Answer:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> Any:
            start["status"] = int(status[:3])
            start["headers"] = [(name.encode(), value.encode("latin-1")) for name, value in headers]

        call.is_late = call.lane is Lane.PEOPLE and time.monotonic() - queued_at > PATIENCE_SECONDS
        pieces = ClosingIterator(self._app(environ | {ENVIRON_KEY: call}, start_response))
        if start["status"] == 200 and not any(name == b"Content-Length" for name, _ in start["headers"]):
            return start, b"", pieces
        with closing(pieces):
            return start, b"".join(pieces), None

    async def _send_download(self, pieces: Any, receive: Any, send: Any) -> None:
        hung_up = asyncio.create_task(receive())
        try:
            while not hung_up.done():
                async with self._one_piece:  # however many downloads there are, a page waits for one piece
                    piece = await asyncio.wrap_future(self._pages.submit(next, pieces, None))
                if piece is None:
                    break
                await send({"type": "http.response.body", "body": piece, "more_body": True})
        finally:
            hung_up.cancel()
            self._pages.submit(pieces.close)

    async def _live(self, receive: Any, send: Any) -> None:
        """uvicorn tells an app that it is stopping only after the last answer, too late for a held poll."""

        def stop(uvicorns_own: Any, *arguments: object) -> None:
            self._lookout.close()
            uvicorns_own(*arguments)

        await receive()
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, partial(stop, signal.getsignal(each)))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    @property
    def _lookout(self) -> Lookout:
        lookout: Lookout = self._app.extensions["lookout"]
        return lookout


async def _whole_body(receive: Any) -> bytes | None:
    """The request's body or, if it is too long, enough to show that. None if it was cut short."""
    body: bytes = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message["body"])
        if not message["more_body"] or len(body) > MAX_BODY_BYTES:
            return body
    return None


def _environ(scope: Any, body: bytes) -> WSGIEnvironment:
    # WSGI spells X_Forwarded_For just as it does X-Forwarded-For, which only a proxy may send.
    headers = [each for each in scope["headers"] if b"_" not in each[0] and each[0] != b"transfer-encoding"]
    environ: Any = build_environ(scope | {"headers": headers}, io.BytesIO(body))  # type: ignore[arg-type]
    return {**environ, "CONTENT_LENGTH": str(len(body))}
