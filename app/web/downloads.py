"""CSV files that spreadsheets open correctly."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from flask import Response


def csv_download(filename: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> Response:
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(columns)
    writer.writerows(map(_cell, row) for row in rows)
    # Excel reads UTF-8 only after a byte order mark.
    body = table.getvalue().encode("utf-8-sig")
    return Response(
        body, mimetype="text/csv", headers={"Content-Disposition": f"attachment; filename={filename}"}
    )


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and unicodedata.normalize("NFKC", value[:1]) in ("=", "+", "-", "@"):
        return f"'{value}"  # or a spreadsheet would run it as a formula
    return value
