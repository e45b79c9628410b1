"""CSV files that spreadsheets open correctly, sent a piece at a time."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice

from flask import Response, copy_current_request_context

from app.store import transaction

ROWS_AT_ONCE = 500
# Where a cell may begin, in a spreadsheet that expects another separator than the comma.
_AFTER_SEPARATOR = re.compile(r"(?<=[;\t\r\n])")


def csv_download(filename: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> Response:
    """A response that sends the rows as a CSV file.

    `rows` is read after the view has returned. It may call `db()`, and must fetch each batch whole: the
    connection is given back between pieces, however slowly the client takes them.
    """
    remaining = chain([columns], rows)

    @copy_current_request_context
    def next_piece() -> bytes:
        transaction.pass_turnstile()  # or writing a long file would starve every other request
        piece = io.StringIO()
        csv.writer(piece).writerows(map(_cell, row) for row in islice(remaining, ROWS_AT_ONCE))
        return piece.getvalue().encode()

    # Excel reads UTF-8 only after a byte order mark.
    body = chain(["\N{BYTE ORDER MARK}".encode()], iter(next_piece, b""))
    return Response(
        body, mimetype="text/csv", headers={"Content-Disposition": f"attachment; filename={filename}"}
    )


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return _as_text(value) if isinstance(value, str) else value


@lru_cache(maxsize=1024)  # a room's nicknames and a few words, over and over
def _as_text(value: str) -> str:
    return "".join(f"'{part}" if _is_formula(part) else part for part in _AFTER_SEPARATOR.split(value))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
