"""What a program says about itself is true."""

import pytest

from app.game import practice
from app.store import programs
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.league.entering import League, program_of


@pytest.fixture(autouse=True)
def short_practice(monkeypatch):
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 1)


def run(player):
    program = program_of(player)
    program.play_while_asked()
    return program


@pytest.mark.parametrize(("name", "shown"), [("Ann", "Ann"), ("Zoë", "Zoe"), ("李雷", r"\u674e\u96f7")])
def test_it_says_whose_it_is_and_where_anyone_elses_address_is(league, name, shown):
    said = run(league.join(name)).said
    assert said[0] == f'This program plays as "{shown}".'
    assert "http://localhost/bot " in said[1]


def test_with_no_seat_it_goes_by_the_players_nickname_and_ends(player):
    assert "no nickname yet" in run(player).said[0]
    player.post("/duels", name="Dee")
    program = run(player)
    assert ('"Dee"' in program.said[0], "has no seat" in program.said[-1], program.last) == (
        True,
        True,
        "bye",
    )


@on_both_databases
def test_a_seated_students_program_waits_and_tells_of_each_change_once(app):
    league = League(app)
    league.command("start", activity="experiment", anyway="yes")
    program = run(league.join("Ann"))

    def news():
        before = len(program.said)
        program.call(), program.call()
        assert program.last == "wait"
        return " ".join(program.said[before:])

    assert (program.said[-1].startswith("No league is open"), news()) == (True, "")
    league.command("start", activity="league", anyway="yes")
    assert news().count("Ready for the league") == 1
    league.command("away", seat=league.seat_of("Ann"))
    assert "marked as away, so this will not play" in news()
    league.built("Bob")
    league.begin()
    league.command("away", seat=league.seat_of("Ann"), away="no")
    assert "under way without this program" in news()


def test_a_restart_after_dropping_out_says_why_it_is_out(league):
    ann = league.program("Ann")
    league.program("Bob")
    league.begin(ann)
    league.command("forfeit", seats=league.projector().soup.select_one("[name=seats]")["value"])
    said = " ".join(run(league.students["Ann"]).said)
    assert ("taken out" in said, "under way without" in said, "Ready" in said) == (True, True, False)


@on_both_databases
def test_an_erased_players_address_ends_at_once_and_says_where_the_new_one_is(league):
    program = league.program("Ann")
    league.students["Ann"].post(f"{league.url}/new-player")
    program.call()
    assert (program.last, "http://localhost/bot " in program.said[-1]) == ("bye", True)


def test_a_failure_puts_no_key_in_the_log(app, monkeypatch, caplog):
    address = Player(app).arrive("/bot").submit("key").hook("bot-url")
    monkeypatch.setattr(programs, "lock", lambda key: 1 / 0)
    assert app.test_client().post(address).status_code == 500
    assert ("Exception on /b/<key>" in caplog.text, address[-32:] in caplog.text) == (True, False)


@pytest.mark.parametrize(("size", "status"), [(16_384, 200), (16_385, 413), (40_000, 413)])
def test_a_body_of_unknown_length_is_held_to_the_limit(player, size, status):
    address = player.arrive("/bot").submit("key").hook("bot-url")
    chunked = {"wsgi.input_terminated": True, "HTTP_TRANSFER_ENCODING": "chunked"}
    answer = player.client.post(
        address, data=b"x" * size, content_type="application/x-www-form-urlencoded", environ_overrides=chunked
    )
    assert (answer.status_code, "start " in answer.text) == (status, status == 200)


def test_a_student_who_is_marked_away_is_promised_no_later_league(league):
    student = league.join("Ann")
    league.command("away", seat=league.seat_of("Ann"))
    league.command("end")
    assert "marked as away" in run(student).said[-1]
