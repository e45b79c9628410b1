"""What the roster says of each student, as a CSV file and as a workbook."""

import io
from datetime import UTC, datetime

from openpyxl import load_workbook

from app.game import practice
from app.store import clock
from tests.databases import on_both_databases
from tests.web.bots.building import build, scores


def column(room, name):
    return [row[name] for row in room.host.table(f"{room.url}/roster.csv")]


@on_both_databases
def test_it_says_who_finished_when_and_who_made_it_up(room, monkeypatch):
    monkeypatch.setattr(clock, "now", lambda: 1_800_000_000)
    ann, bob, _cat = room.join("Ann", "Bob", "Cat")
    room.experiment(rounds=1, lesson="predict")
    room.throw(ann, "rock")
    room.command("end")
    room.command("reopen")
    monkeypatch.setattr(clock, "now", lambda: 1_800_000_060)
    room.throw(bob, "rock")
    assert column(room, "finished_utc") == ["2027-01-15 08:00:00", "2027-01-15 08:01:00", ""]
    assert column(room, "made_up") == ["false", "true", "false"]
    assert (column(room, "lesson"), column(room, "rounds_set")) == (["predict"] * 3, ["1"] * 3)
    assert len(set(column(room, "seat"))) == 3


def test_the_workbook_has_nicknames_as_typed_and_numbers_and_times_as_such(room):
    names = ["004217", "4217", "=1+1", "{=1+1}", "1/2", "http://a.b", "TRUE"]
    first, *_ = room.join(*names)
    room.experiment(rounds=1)
    room.throw(first, "rock")
    link = room.host.get(f"{room.url}/manage").soup.find("a", string="Download who took part")["href"]
    header, *rows = load_workbook(io.BytesIO(room.host.client.get(link).data)).active.rows
    cells = dict(zip([cell.value for cell in header], zip(*rows, strict=True), strict=True))
    assert [(cell.value, cell.data_type) for cell in cells["player"]] == [(name, "s") for name in names]
    assert cells["rounds_played"][0].value == 1
    assert abs(cells["finished_utc"][0].value.replace(tzinfo=UTC) - datetime.now(UTC)).total_seconds() < 3600
    assert first.get(link).status == 403


@on_both_databases
def test_a_leagues_open_entries_keep_each_students_best_practice(room, monkeypatch):
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 20)
    monkeypatch.setattr(practice, "BEATEN_AT", 10)
    ann, bob = room.join("Ann", "Bob")
    build(bob, "beat-theirs")
    room.command("start", activity="league")
    best = sum(net >= 10 for rival, net in scores(build(ann, "beat-theirs")).items() if rival != "learner")
    build(ann, "random")
    assert (column(room, "rivals_beaten"), best > 0) == ([str(best), ""], True)
    assert [bool(at) for at in column(room, "practised_utc")] == [True, False]
    assert [mark.text for mark in room.host.get(f"{room.url}/manage").soup.select(".played")] == [
        f"{best}/6",
        "–/6",
    ]
    assert f"beat {best} of the 6 rivals" in ann.get(room.url).text
    room.command("begin")
    build(bob, "beat-theirs")
    assert column(room, "rivals_beaten")[1] == ""
