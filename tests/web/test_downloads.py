import csv
import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import literal, select

from app.store.transaction import db
from app.store.turnstile import Turnstile
from app.web import downloads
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


@pytest.fixture
def slow_file(make_app):
    """An app whose /slow.csv has four pieces, each of which holds the database for a while."""
    app = make_app()

    def rows():
        for _ in range(3):
            time.sleep(0.02)
            yield from [(1,)] * ROWS_AT_ONCE

    app.add_url_rule("/slow.csv", "slow", lambda: csv_download("slow.csv", ["one"], rows()))
    return app


def lines_in(response):
    return response.data.count(b"\n")


def test_downloads_give_way_to_play_and_are_whole_or_refused_at_once(slow_file, monkeypatch):
    monkeypatch.setattr(downloads, "MOST_WAITING", 8)
    turnstile = slow_file.extensions["turnstile"]
    begun = [slow_file.test_client().get("/slow.csv") for _ in range(10)]
    with ThreadPoolExecutor(len(begun)) as clients:
        lengths = clients.map(lines_in, begun)
        time.sleep(0.1)
        ahead_of_a_throw, refused = turnstile.waiting, slow_file.test_client().get("/slow.csv")
        assert set(lengths) == {1 + 3 * ROWS_AT_ONCE}
    assert (ahead_of_a_throw <= 1, refused.status_code, refused.headers["Retry-After"]) == (True, 503, "5")


def test_a_file_that_has_begun_outwaits_a_busy_database(slow_file):
    turnstile = slow_file.extensions["turnstile"] = Turnstile(places=1, head_start=0, patience=0.02)
    begun, ticket = slow_file.test_client().get("/slow.csv"), turnstile.enter()
    with ThreadPoolExecutor() as client:
        length = client.submit(lines_in, begun)
        time.sleep(0.1)
        turnstile.leave(ticket)
        assert length.result() == 1 + 3 * ROWS_AT_ONCE
