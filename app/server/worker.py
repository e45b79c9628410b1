"""gunicorn's threaded worker, made safe from slow clients and able to hold polls.

Threads are made as they are needed, so a held poll or a stalled client takes one and keeps nobody out. A
clock runs whenever a thread waits on its client, and the connection is closed when the time is up.
"""

import errno
import io
import select
import selectors
import socket
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.workers.gthread import TConn, ThreadWorker

from app import holding
from app.config import MAX_BODY_BYTES

# The time that a client has to send a whole request.
SENDING_SECONDS = 15
# The time that it has to take each piece of an answer.
RECEIVING_SECONDS = 60
# How long a thread waits for its connection's next request. A page follows its poll at once, and a poll its
# page. Going back through the main loop costs more.
NEXT_REQUEST_SECONDS = 0.25
# How long a pool of threads lasts. Until then each thread keeps the memory that its largest request needed.
POOL_SECONDS = 60


class Worker(ThreadWorker):  # type: ignore[misc]
    tpool: ThreadPoolExecutor

    def init_process(self) -> None:
        self._deadlines: dict[socket.socket, float] = {}
        self._renew_pool_at = time.monotonic() + POOL_SECONDS
        super().init_process()

    def notify(self) -> None:
        super().notify()
        if time.monotonic() > self._renew_pool_at:
            self._renew_pool_at = time.monotonic() + POOL_SECONDS
            self.tpool.shutdown(wait=False)  # its threads finish what they have, and end
            self.tpool = self.get_thread_pool()

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self.wsgi: WSGIApplication = partial(self._serve, self.wsgi)

    def enqueue_req(self, conn: TConn) -> None:
        if conn.initialized or conn.data_ready:
            super().enqueue_req(conn)
            return
        # Browsers open connections that they may never use. Until one speaks, it needs no thread.
        conn.timeout = time.monotonic() + SENDING_SECONDS
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, partial(self.on_pending_socket_readable, conn))

    def handle(self, conn: TConn) -> bool:
        pool = self.tpool
        while self._handle_one(conn):
            may_stay = pool is self.tpool and self.nr_conns < self.cfg.threads
            if not may_stay or not _is_next_request_near(conn.sock):
                return True
        # This waits up to 2 s for the client to hang up too, which gunicorn would do on the main thread.
        with suppress(OSError):
            conn.close(graceful=True)
        return False

    def finish_request(self, conn: TConn, fs: Future[bool]) -> None:
        if conn.sock.fileno() == -1:
            self.nr_conns -= 1
        else:
            super().finish_request(conn, fs)

    def murder_pending(self) -> None:
        super().murder_pending()
        now = time.monotonic()
        for client, deadline in self._deadlines.copy().items():
            if deadline < now:
                with suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)  # which wakes its thread

    def _handle_one(self, conn: TConn) -> bool:
        client = conn.sock
        self._deadlines[client] = time.monotonic() + SENDING_SECONDS
        try:
            return bool(super().handle(conn))
        finally:
            self._deadlines.pop(client, None)
            self._deadlines.pop(conn.sock, None)  # TLS replaces the socket

    def _serve(self, app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse) -> Iterator[bytes]:
        client = environ["gunicorn.socket"]
        environ["wsgi.input"] = _whole_body(environ)
        environ[holding.ENVIRON_KEY] = holding.Holding(self.cfg.threads // 2, partial(self._must_end, client))
        self._deadlines.pop(client, None)
        answer = app(environ, start)
        try:
            for piece in answer:
                self._deadlines[client] = time.monotonic() + RECEIVING_SECONDS
                yield piece
        finally:
            if hasattr(answer, "close"):
                answer.close()

    def _must_end(self, client: socket.socket) -> bool:
        # A client has nothing to say during its own poll, except that it is hanging up.
        return not self.alive or client.fileno() == -1 or _is_readable(client, 0)


def _whole_body(environ: WSGIEnvironment) -> io.BytesIO:
    """The request's body or, if it is too long, just enough to show that.

    gunicorn would pass half a form off as a whole one.
    """
    body = environ["wsgi.input"].read(MAX_BODY_BYTES + 1)
    if len(body) < min(int(environ.get("CONTENT_LENGTH", 0)), MAX_BODY_BYTES + 1):
        raise ConnectionResetError(errno.ECONNRESET, "The request was cut short")
    return io.BytesIO(body)


def _is_next_request_near(client: socket.socket) -> bool:
    return _is_readable(client, NEXT_REQUEST_SECONDS)


def _is_readable(client: socket.socket, seconds: float) -> bool:
    watcher = select.poll()
    watcher.register(client, select.POLLIN)
    return bool(watcher.poll(1000 * seconds))
