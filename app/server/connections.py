"""How uvicorn is set up, with the two limits that it lacks: on a client's time, and on its headers."""

import asyncio
import re
from collections.abc import Callable
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

# The time that a client has to send a whole request, and to take each piece of an answer.
SENDING_SECONDS, RECEIVING_SECONDS = 15, 60
# The time that requests have to finish when the server stops. Only a stalled one or a download takes longer.
STOPPING_SECONDS = 4
# A school's other sites set cookies for its whole domain.
MAX_HEAD_BYTES = 64 * 1024

# Java's client offers it with every request, and httptools would then drop the request's body.
_OFFER_OF_HTTP_2 = re.compile(rb"\r\n(?i:upgrade: h2c)(?=\r\n|$)")
_TOO_LARGE = b"HTTP/1.1 431 Request Header Fields Too Large\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


class Connection(HttpToolsProtocol):
    """It adds only to callbacks that the manuals of asyncio and httptools describe."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._timer = asyncio.get_running_loop().call_later(SENDING_SECONDS, transport.abort)
        self._is_sending, self._is_in_head, self._head_bytes = True, True, 0

    def data_received(self, data: bytes) -> None:
        if not self._is_sending:
            self._is_sending, self._is_in_head, self._head_bytes = True, True, 0
            self._after(SENDING_SECONDS, self.transport.abort)
        if self._is_in_head:
            head, end, body = data.partition(b"\r\n\r\n")
            self._head_bytes += len(head)
            data = _OFFER_OF_HTTP_2.sub(b"", head) + end + body
        if self._head_bytes > MAX_HEAD_BYTES:
            self.transport.write(_TOO_LARGE)
            self.transport.close()
        else:
            super().data_received(data)

    def on_headers_complete(self) -> None:
        self._is_in_head = False
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._is_sending = False
        self._after(RECEIVING_SECONDS, self._end_if_stalled)
        super().on_message_complete()

    def pause_writing(self) -> None:
        self._after(RECEIVING_SECONDS, self._end_if_stalled)
        super().pause_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def _end_if_stalled(self) -> None:
        if self.transport.get_write_buffer_size():
            self.transport.abort()
        else:
            self._after(RECEIVING_SECONDS, self._end_if_stalled)

    def _after(self, seconds: float, then: Callable[[], None]) -> None:
        self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, then)


UVICORN_OPTIONS: dict[str, Any] = {
    "http": Connection,
    "ws": "none",
    "timeout_keep_alive": 20,  # above the slowest poll, so that a waiting phone keeps its connection
    "proxy_headers": False,  # only TRUSTED_PROXIES grants trust
}
