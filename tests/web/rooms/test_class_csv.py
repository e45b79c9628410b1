import re

import pytest

from app.web import downloads
from tests.player import Player
from tests.web.rooms.conftest import Classroom

# Each student's own two throws, by which their rows are known.
HANDS = ["rr", "rp", "rs", "pr", "pp", "ps", "sr", "sp"]


@pytest.fixture
def secret_room(make_app):
    return Classroom(make_app(SECRET_KEY="fixed"))


def class_rows(room, **wanted):
    rows = room.host.table(f"{room.url}/class.csv")
    return [row for row in rows if wanted.items() <= row.items()]


def hands_by(column, rows):
    hands = {}
    for row in sorted(rows, key=lambda row: row["round"]):
        hands[row[column]] = hands.get(row[column], "") + row["gesture"][0]
    return hands


def play_hands(room, students):
    for gestures in zip(*HANDS, strict=True):
        room.play_round(students, gestures)


def test_tables_are_not_in_order_of_arrival(secret_room):
    room = secret_room
    room.experiment(rounds=2)
    play_hands(room, room.join(*HANDS))
    room.command("end")
    rows = class_rows(room)
    by_table = hands_by("match", rows)
    assert (list(by_table), sorted(by_table.values())) == (list("12345678"), sorted(HANDS))
    assert list(by_table.values()) not in (HANDS, HANDS[::-1])
    assert class_rows(room) == rows
    assert list(hands_by("match", room.rows()).values()) == HANDS


@pytest.mark.parametrize("activity", ["line-up", "knockout"])
def test_a_rounds_rows_and_the_one_that_counts_go_by_the_secret_numbers(secret_room, activity):
    room = secret_room
    students = room.join(*HANDS)
    room.command("start", activity=activity)
    room.play_round(students, "r" * len(HANDS))
    room.command("end")
    for match in {row["match"] for row in class_rows(room)}:
        rows = class_rows(room, match=match)
        assert [row["player"] for row in rows] == sorted(row["player"] for row in rows)
        assert [row["counted"] for row in rows] == ["true"] + ["false"] * (len(rows) - 1)


def test_a_place_in_a_line_up_does_not_give_a_players_number_away(secret_room):
    room = secret_room
    students = room.join(*HANDS)
    room.command("start", activity="line-up")
    play_hands(room, students)
    room.experiment(anyway="yes", rounds=2)
    play_hands(room, students)
    room.command("end")
    line_up, experiment = (hands_by("player", class_rows(room, activity_number=number)) for number in "12")
    assert line_up.keys() == experiment.keys()
    assert any(line_up[player][0] != experiment[player][0] for player in line_up)


@pytest.mark.parametrize(("language", "offered"), [("en", 0), ("ar", 0), ("zh", 0), ("de", 1), ("pt", 1)])
def test_semicolons_are_offered_where_decimals_have_commas(app, room, language, offered):
    (student,) = room.join("A")
    room.experiment(rounds=1)
    room.throw(student, "rock")
    room.command("end")
    alone = Player(app).arrive()
    alone.throw("rock")
    for player, path in ((student, room.url), (room.host, f"{room.url}/manage"), (alone, "/stats")):
        player.post("/language", language=language, page="/")
        links = re.findall(r'href="([^"]*\.csv[^"]*)"', player.client.get(path).text)
        *_, plain = files = [link for link in links if "?" not in link]
        others = [link for link in links if link not in files]
        assert others == [f"{file}?separator=semicolon" for file in files] * offered
        with_commas = player.client.get(plain).text
        assert player.client.get(f"{plain}?separator=semicolon").text == with_commas.replace(",", ";")
        assert player.get(f"{plain}?separator=tab").status == 400


def test_the_classs_file_survives_a_reopening_while_it_is_being_sent(room, monkeypatch):
    monkeypatch.setattr(downloads, "ROWS_AT_ONCE", 2)
    (ann,) = room.join("Ann")
    for _ in range(2):
        room.experiment(rounds=1)
        room.throw(ann, "rock")
        room.command("end")
    pieces = iter(ann.client.get(f"{room.url}/class.csv", buffered=False).response)
    sent = next(pieces) + next(pieces)
    room.command("reopen")
    room.throw(room.join("Late")[0], "rock")
    assert (sent + b"".join(pieces)).count(b",you,") == 2
