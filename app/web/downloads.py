"""CSV files that spreadsheets open correctly, sent a piece at a time so that play goes on meanwhile."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, islice

from flask import Response, abort, copy_current_request_context, request

ROWS_AT_ONCE = 500

_SEPARATORS = {"comma": ",", "semicolon": ";"}
# Where a cell may begin, in a spreadsheet that expects another separator than the file's.
_CELL_STARTS = {",": re.compile(r"(?<=[;\t\r\n])"), ";": re.compile(r"(?<=[,;\t\r\n])")}


def csv_download(filename: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> Response:
    """A response that sends the rows as a CSV file, with the `separator` that the address asks for.

    `rows` is read after the view has returned. It may call `db()`, and must fetch each batch whole: the
    connection is given back between pieces, however slowly the client takes them.
    """
    separator = _SEPARATORS.get(request.args.get("separator", "comma")) or abort(400)
    remaining = chain([columns], rows)

    @copy_current_request_context
    def next_piece() -> bytes:
        return csv_text(islice(remaining, ROWS_AT_ONCE), separator).encode()

    # Excel reads UTF-8 only after a byte order mark.
    body = chain(["\N{BYTE ORDER MARK}".encode()], iter(next_piece, b""))
    return Response(
        body, mimetype="text/csv", headers={"Content-Disposition": f"attachment; filename={filename}"}
    )


def csv_text(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """The rows as CSV, in which no text can pass for a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [_cell(value, separator) for value in row] for row in rows
    )
    return text.getvalue()


def _cell(value: object, separator: str) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    return _as_text(value, separator) if isinstance(value, str) else value


@lru_cache(maxsize=1024)  # a room's nicknames and a few words, over and over
def _as_text(value: str, separator: str) -> str:
    return "".join(f"'{part}" if _is_formula(part) else part for part in _CELL_STARTS[separator].split(value))


def _is_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip(' "').startswith(("=", "+", "-", "@"))
