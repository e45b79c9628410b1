"""An open page that does what the scripts do, light enough that hundreds leave the server its two cores.

It asks for held polls, and for the page in the answer to a form or a poll. From a server that does not offer
that, it fetches the page. What a full tunnel refuses is tried again. Any other error stops the run.
"""

import asyncio
import time
from asyncio import StreamReader, StreamWriter
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlencode

from harness.client import PREFER_PAGE, Client, Reply, read_head

OUTDATED_SECONDS, SLOWEST_RETRY_SECONDS = 2, 5  # as in live.js
RETRY_SECONDS = 2  # as in forms.js


class Screen:
    network_seconds = 0.0  # each way

    def __init__(self, client: Client, tasks: asyncio.TaskGroup, on_show: Callable[[Reply], None]) -> None:
        self.client, self._tasks, self._on_show = client, tasks, on_show
        self.client.headers = PREFER_PAGE
        self.page = Reply(0, {}, "")
        self.requests = 0
        self.asked_at = 0.0  # when the latest request was sent
        self._idle: list[tuple[StreamReader, StreamWriter]] = []
        self._watching: asyncio.Task[None] | None = None
        self._sending = self._held = False

    async def open(self, path: str) -> None:
        self.client.path = path
        self._show(await self._insist("GET", path))

    async def submit(self, path: str, **fields: str) -> None:
        self._sending = True
        reply = await self._insist("POST", path, urlencode(self.page.fields | fields).encode())
        assert reply.leads_to, f"POST {path} gave {reply.status}"
        self.client.path = reply.leads_to
        if reply.status == 303:
            reply = await self._insist("GET", reply.leads_to)
        self._sending = False
        self._show(reply)

    def close(self) -> None:
        if self._watching:
            self._watching.cancel()
        for _, writer in self._idle:
            writer.close()

    def _show(self, page: Reply) -> None:
        assert page.status == 200, f"{self.client.path} gave {page.status}"
        if self._watching:
            asyncio.get_running_loop().call_later(OUTDATED_SECONDS, self._watching.cancel)
        self.page = page
        self._watching = self._tasks.create_task(self._watch(page))
        self._on_show(page)

    async def _watch(self, page: Reply) -> None:
        shown_at, poll = time.monotonic(), page.hook("live")
        every, slowest = (int(page.hook(name) or 0) / 1000 for name in ("live-every", "live-slowest"))
        failures = 0
        while poll and page is self.page:
            if self._sending or failures or not self._held:
                retry = failures and min(0.5 * 2**failures, SLOWEST_RETRY_SECONDS)
                await asyncio.sleep(max(every, min((time.monotonic() - shown_at) / 30, slowest), retry))
            if not self._is_waiting_on(page):
                continue
            query = {} if failures else {"wait": "20"}
            if 'id="throw"' not in page.text:
                query["page"] = self.client.path
            answer = await self._request("GET", f"{poll}?{urlencode(query)}")
            if not _tunnel_is_full(answer):
                assert answer.status in (200, 204), f"{poll} gave {answer.status}"
                self._held = "preference-applied" in answer.headers
            if answer.status == 200 and self._is_waiting_on(page):
                if not answer.leads_to:
                    answer = await self._request("GET", self.client.path)
                if self._is_waiting_on(page) and not _tunnel_is_full(answer):
                    self._show(answer)
            failures = failures + 1 if _tunnel_is_full(answer) else 0

    def _is_waiting_on(self, page: Reply) -> bool:
        return page is self.page and not self._sending

    async def _insist(self, method: str, path: str, body: bytes = b"") -> Reply:
        while _tunnel_is_full(reply := await self._request(method, path, body)):
            await asyncio.sleep(RETRY_SECONDS)
        return reply

    async def _request(self, method: str, path: str, body: bytes = b"") -> Reply:
        self.requests, self.asked_at = self.requests + 1, time.monotonic()
        message = self.client.message(method, path, body)
        while self._idle:
            # Like a browser, take another if the server has closed this one in the meantime.
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                return await self._exchange(message, *self._idle.pop())
        await self._cross_network(times=2)  # for the handshake
        return await self._exchange(message, *await asyncio.open_connection("127.0.0.1", self.client.port))

    async def _exchange(self, message: bytes, reader: StreamReader, writer: StreamWriter) -> Reply:
        try:
            await self._cross_network()
            writer.write(message)
            status, headers = read_head(await reader.readuntil(b"\r\n\r\n"))
            text = (await reader.readexactly(int(headers.get("content-length", 0)))).decode()
            await self._cross_network()
        except BaseException:
            writer.close()
            raise
        self._idle.append((reader, writer))
        self.client.keep_cookie(headers)
        return Reply(status, headers, text)

    async def _cross_network(self, times: int = 1) -> None:
        if self.network_seconds:
            await asyncio.sleep(times * self.network_seconds)


def _tunnel_is_full(reply: Reply) -> bool:
    """The site's own refusals come as pages."""
    return reply.status == 429 and 'id="announcer"' not in reply.text
