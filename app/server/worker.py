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
from concurrent.futures import Future
from contextlib import nullcontext, suppress
from functools import partial
from threading import get_ident
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.workers.gthread import TConn, ThreadWorker

from app import holding
from app.config import MAX_BODY_BYTES
from app.server.threads import Threads

# The time that a client has to send a whole request.
SENDING_SECONDS = 15
# The time that it has to take each piece of an answer.
RECEIVING_SECONDS = 60
# How long a thread waits for its connection's next request. A page follows its poll at once, and a poll its
# page. Going back through the main loop costs more.
NEXT_REQUEST_SECONDS = 0.25
# How long a thread of the pool lasts. Until then it keeps the memory that its largest request needed.
POOL_SECONDS = 60


class Worker(ThreadWorker):  # type: ignore[misc]
    tpool: Threads

    def init_process(self) -> None:
        # For each thread that waits on its client: the connection, and when its time is up.
        self._deadlines: dict[int, tuple[socket.socket, float]] = {}
        super().init_process()

    def get_thread_pool(self) -> Threads:
        return Threads(self.cfg.threads, POOL_SECONDS)

    def notify(self) -> None:
        super().notify()
        self.tpool.grow()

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
        leave_at = time.monotonic() + POOL_SECONDS
        while self._handle_one(conn):
            may_stay = time.monotonic() < leave_at and self.nr_conns < self.tpool.most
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
        for client, deadline in self._deadlines.copy().values():
            if deadline < now:
                with suppress(OSError):
                    client.shutdown(socket.SHUT_RDWR)  # which wakes its thread

    def _handle_one(self, conn: TConn) -> bool:
        # TLS replaces the socket during the first request, and a duplicate still reaches the connection.
        starts_tls = not conn.initialized and self.cfg.is_ssl
        with conn.sock.dup() if starts_tls else nullcontext(conn.sock) as client:
            self._deadlines[get_ident()] = client, time.monotonic() + SENDING_SECONDS
            try:
                return bool(super().handle(conn))
            finally:
                self._deadlines.pop(get_ident(), None)

    def _serve(self, app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse) -> Iterator[bytes]:
        client, threads = environ["gunicorn.socket"], self.tpool.most
        environ["wsgi.input"] = _whole_body(environ)
        environ[holding.ENVIRON_KEY] = holding.Holding(threads // 2, partial(self._must_end, client, threads))
        self._deadlines.pop(get_ident(), None)
        answer = app(environ, start)
        try:
            for piece in answer:
                self._deadlines[get_ident()] = client, time.monotonic() + RECEIVING_SECONDS
                yield piece
        finally:
            if hasattr(answer, "close"):
                answer.close()

    def _must_end(self, client: socket.socket, threads_at_first: int) -> bool:
        if not self.alive or self.tpool.most < threads_at_first:
            return True
        # A client has nothing to say during its own poll, except that it is hanging up.
        return client.fileno() == -1 or _is_readable(client, 0)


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
