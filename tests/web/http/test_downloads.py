import csv
import io

import pytest
from sqlalchemy import literal, select

from app.store.database.transaction import db
from app.web.downloads import ROWS_AT_ONCE, csv_download
from tests.databases import on_both_databases


@pytest.mark.parametrize(("query", "own"), [("", ","), ("separator=semicolon", ";")])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("typed", ["=1+1", "x;=1+1;", "x; @a", 'x;"=1+1', "x\t-1", "x,+1", "x;＝1"])
def test_no_cell_is_a_formula_whatever_the_separator(app, typed, separator, query, own):
    with app.test_request_context(query_string=query):
        text = csv_download("a.csv", ["number", "name"], [(1, typed)]).get_data(as_text=True)
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not any(cell.lstrip(' "').startswith(tuple("=＝+-@")) for cell in cells)
    assert list(csv.reader(io.StringIO(text), delimiter=own))[1][1].replace("'", "") == typed


@on_both_databases
def test_a_download_reads_as_it_is_sent_and_holds_no_connection_in_between(make_app):
    app, batches = make_app(), []
    engine = app.extensions["database"]

    def rows():
        for batch in range(5):
            batches.append(db().scalar(select(literal(batch))))
            yield from [(batch,)] * ROWS_AT_ONCE

    app.add_url_rule("/long.csv", "long", lambda: csv_download("long.csv", ["batch"], rows()))
    lines, read_so_far = 0, []
    for piece in app.test_client().get("/long.csv").response:
        assert engine.pool.checkedout() == 0
        lines += piece.count(b"\n")
        read_so_far.append(len(batches))
    assert lines == 1 + 5 * ROWS_AT_ONCE
    assert read_so_far[:3] == [0, 1, 2]
