"""Workbooks. Unlike a CSV file, one says which cells are text, so a spreadsheet leaves those as typed."""

import io
from collections.abc import Iterable, Sequence

from flask import Response, send_file
from xlsxwriter import Workbook

from app import holding

_OPTIONS = {
    "default_date_format": "yyyy-mm-dd hh:mm:ss",
    "in_memory": True,
}


def workbook_download(filename: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    holding.move_to(holding.Lane.LONG_WORK)
    file = io.BytesIO()
    with Workbook(file, _OPTIONS) as workbook:
        sheet = workbook.add_worksheet()
        # Left to itself, the library takes some text for formulas or links.
        sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell) if cell[2] else 0)
        sheet.write_row(0, 0, columns, workbook.add_format({"bold": True}))
        for number, row in enumerate(rows, 1):
            sheet.write_row(number, 0, row)
        sheet.freeze_panes(1, 0)
        for number, name in enumerate(columns):
            sheet.set_column(
                number, number, 20 if name == "player" or name.endswith("_utc") else len(name) + 3
            )
    file.seek(0)
    return send_file(
        file,
        as_attachment=True,
        download_name=filename,
        mimetype="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    )
