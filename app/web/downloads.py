"""CSV files that spreadsheets open correctly, sent a piece at a time so that play goes on meanwhile."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import chain, islice

from flask import Response, abort, copy_current_request_context, request
from werkzeug.exceptions import ServiceUnavailable

from app.store import transaction
from app.store.turnstile import OverloadedError, Turnstile

ROWS_AT_ONCE = 500
# With this many downloads waiting in a worker, another is refused before it begins.
MOST_WAITING = 64
# A piece lets in first the requests that come up to this long after it.
GIVES_WAY_SECONDS = 0.1

_SEPARATORS = {"comma": ",", "semicolon": ";"}
# Where a cell may begin, in a spreadsheet that expects another separator than the file's.
_CELL_STARTS = {",": re.compile(r"(?<=[;\t\r\n])"), ";": re.compile(r"(?<=[,;\t\r\n])")}
# Downloads queue here, so that only one piece at a time stands among the throws at the database's turnstile.
_queue = Turnstile(places=1, head_start=0, patience=3600)


def csv_download(filename: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> Response:
    """A response that sends the rows as a CSV file, with the `separator` that the address asks for.

    `rows` is read after the view has returned. It may call `db()`, and must fetch each batch whole: the
    connection is given back between pieces, however slowly the client takes them.
    """
    separator = _SEPARATORS.get(request.args.get("separator", "comma")) or abort(400)
    if _queue.waiting >= MOST_WAITING:
        raise ServiceUnavailable(retry_after=5)
    remaining = chain([columns], rows)

    @copy_current_request_context
    def write_piece() -> bytes:
        _wait_for_play()
        piece, batch = io.StringIO(), islice(remaining, ROWS_AT_ONCE)
        csv.writer(piece, delimiter=separator).writerows(
            [_cell(value, separator) for value in row] for row in batch
        )
        return piece.getvalue().encode()

    def next_piece() -> bytes:
        ticket = _queue.enter()
        try:
            return write_piece()
        finally:
            _queue.leave(ticket)

    # Excel reads UTF-8 only after a byte order mark.
    body = chain(["\N{BYTE ORDER MARK}".encode()], iter(next_piece, b""))
    return Response(
        body, mimetype="text/csv", headers={"Content-Disposition": f"attachment; filename={filename}"}
    )


def _wait_for_play() -> None:
    """Pass the database's turnstile, however long that takes: a file that has begun cannot be refused."""
    while True:
        with suppress(OverloadedError):
            return transaction.pass_turnstile(lead=-GIVES_WAY_SECONDS)


def _cell(value: object, separator: str) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return _as_text(value, separator) if isinstance(value, str) else value


@lru_cache(maxsize=1024)  # a room's nicknames and a few words, over and over
def _as_text(value: str, separator: str) -> str:
    return "".join(f"'{part}" if _is_formula(part) else part for part in _CELL_STARTS[separator].split(value))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
