"""`roster.csv`, the columns that all of a room's files end with, and comparing two rooms."""

from collections import Counter

from app.game.activities.league import HOUSE
from tests.databases import on_both_databases
from tests.web.league.entering import League
from tests.web.rooms.conftest import Classroom


def roster(room):
    return [list(row.values()) for row in room.host.table(f"{room.url}/roster.csv")]


def another_room(room, **fields):
    other = Classroom(room.app)
    other.host = room.host
    other.url = room.host.post("/rooms", **fields).path
    return other


def play_once(room, **settings):
    (student,) = room.join("Ann")
    room.experiment(rounds=1, **settings)
    room.throw(student, "rock")
    room.command("end")
    return room.url.removeprefix("/r/")


@on_both_databases
def test_the_roster_has_everyone_in_every_activity_even_if_they_never_threw(room):
    ann, bob, gone = room.join("=Ann", "Bob", "Gone")
    gone.post(f"{room.url}/leave")
    room.command("start", activity="line-up")
    room.play_round([ann, bob], "rp")
    room.experiment(opponent="classmate")
    room.play_round([ann, bob] * 2, "rsrr")
    bob.post(f"{room.url}/leave")
    room.join("Late")
    assert [row[:8] for row in roster(room)] == [
        ["1", "line-up", "'=Ann", "1", "0", "1", "0", "2"],
        ["1", "line-up", "Bob", "1", "1", "0", "0", "1"],
        ["1", "line-up", "Late", "0", "0", "0", "0", ""],
        ["2", "experiment", "'=Ann", "2", "1", "0", "1", ""],
        ["2", "experiment", "Bob", "2", "0", "1", "1", ""],
        ["2", "experiment", "Late", "0", "0", "0", "0", ""],
    ]
    assert ann.get(f"{room.url}/roster.csv").status == 403
    for file in ("results", "class", "roster"):
        first = room.host.table(f"{room.url}/{file}.csv")[0]
        assert list(first.items())[-2:] == [("room", room.url[-6:]), ("pretend", "false")]


def test_the_roster_counts_a_forfeit_apart_from_the_rounds_played(room):
    ann, _ = room.join("Ann", "Bob")
    room.command("start", activity="line-up")
    room.play_round([ann], "r")
    room.command("forfeit", seats=room.projector().soup.select_one("[name=seats]")["value"])
    rows = room.host.table(f"{room.url}/roster.csv")
    assert [(row["player"], row["forfeits"]) for row in rows] == [("Ann", "0"), ("Bob", "1")]


def test_a_leagues_rows_add_up_each_bots_matches(app):
    league = League(app)
    league.built("Ann")
    league.join("Bob")
    league.begin()
    league.finish()
    totals = Counter()
    for row in league.rows():
        totals.update({name: int(row[name]) for name in ("wins", "losses", "ties") if row["player"] == "Ann"})
    ann, bob = roster(league)
    assert ann[2:7] == ["Ann", str(20 * len(HOUSE)), *map(str, totals.values())]
    assert (ann[7].isdecimal(), bob[2:8]) == (True, ["Bob", "0", "0", "0", "0", ""])


def test_an_experiment_is_compared_with_one_from_another_of_the_hosts_rooms(room):
    code = play_once(another_room(room, title="<b>Year 9"), throws="both")
    play_once(room)
    for query in ("", f"?a={code}-1&b=1", f"?a={code.lower()}-1"):
        page = room.host.get(f"{room.url}/compare{query}")
        captions = [caption.text.partition(" (")[0] for caption in page.soup.select("caption")]
        assert captions == ["<b>Year 9", "Year 8"]
        assert [option["value"] for option in page.soup.select("option[selected]")] == [f"{code}-1", "1"]
    assert "only the chosen throws are compared" in page.text


def test_a_room_that_the_viewer_does_not_host_is_as_unknown_as_any_nonsense(room):
    theirs = Classroom(room.app)
    code = play_once(theirs)
    room.host.get(theirs.url)
    room.host.submit("join", name="Guest")
    play_once(room)
    for key in (f"{code}-1", "ZZZZZZ-1", "-", "1-", "\x00-1", "9" * 5000, "²"):
        page = room.host.get(f"{room.url}/compare?a={key}&b=1")
        assert ("hosts both rooms" if "-" in key else "Choose two different") in page.alert
        assert len(page.soup.select("option")) == 2


def test_a_pretend_class_marks_its_rows_and_is_never_compared_with_a_real_one(room):
    pretend = another_room(room, pretend="yes")
    (ann,) = pretend.join("Ann")
    pretend.experiment(rounds=1)
    pretend.throw(ann, "rock")
    pretend.command("step")
    pretend.command("end")
    for file in ("results", "class", "roster"):
        rows = room.host.table(f"{pretend.url}/{file}.csv")
        assert Counter(row["pretend"] for row in rows) == {"true": 24, "false": 1}
    play_once(room)
    assert len(room.host.get(f"{room.url}/compare").soup.select("option")) == 2
    page = room.host.get(f"{room.url}/compare?a={pretend.url.removeprefix('/r/')}-1&b=1")
    assert page.alert == "A pretend class cannot be compared with a real one."
