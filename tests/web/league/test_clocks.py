"""Whose time counts in a league, and what becomes of a program that stops."""

import pytest

from app import holding
from app.store.database import transaction
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.league.entering import play_together, program_of


@pytest.fixture
def three(league):
    programs = [league.program(name) for name in ("Ann", "Bob", "Cy")]
    league.begin(*programs)
    return programs


def forfeits(league):
    return {row["player"]: int(row["forfeits"]) for row in league.rows() if row["forfeits"] != "0"}


def marked_out(page):
    return {row["data-entry"]: row["data-out"] for row in page.soup.select("[data-out]")}


def steps_for(league, seconds_pass, seconds):
    for _ in range(seconds):
        seconds_pass(1)
        league.command("step")
    return league.host.page


@on_both_databases
@pytest.mark.parametrize("have_thrown", [0, 2])
def test_when_the_whole_class_loses_the_network_the_league_waits_and_says_so(
    league, three, seconds_pass, have_thrown
):
    for program in three[:have_thrown]:
        program.call()
    assert "the league is waiting" in steps_for(league, seconds_pass, 30).text
    three[0].call()
    steps_for(league, seconds_pass, 3)
    three[0].call(), three[1].call()
    assert "the league is waiting" not in steps_for(league, seconds_pass, 5).text
    play_together(*three)
    assert forfeits(league) == {}


def test_the_host_may_go_on_without_the_silent(league, three, seconds_pass):
    for program in three:
        program.call()
    steps_for(league, seconds_pass, 7)
    three[0].call()
    league.command("forfeit", seats=league.projector().soup.select_one("#silence [name=seats]")["value"])
    play_together(three[0])
    assert forfeits(league) == {"Bob": 19, "Cy": 19}


def test_no_clock_runs_while_the_projector_is_paused(league, three, seconds_pass):
    league.command("wall", paused="yes")
    for _ in range(10):
        three[0].call(), three[1].call()
        seconds_pass(3)
    league.command("wall", paused="no")
    play_together(*three)
    assert forfeits(league) == {}


def test_restarts_cost_nothing_however_close_together(app, league, three, seconds_pass, monkeypatch):
    monkeypatch.setitem(app.extensions, "available_since", 0)  # or later tests would find it in their future
    for _ in range(15):
        three[0].call(), three[1].call()
        seconds_pass(3)
        with app.app_context():
            transaction.note_unavailable()
        seconds_pass(0.5)
        three[0].call(), three[2].call(), three[0].call(), three[1].call()
    play_together(*three)
    assert forfeits(league) == {}


def test_time_in_the_servers_queue_costs_nothing(league, three, seconds_pass, monkeypatch):
    monkeypatch.setattr(holding, "milliseconds_waited", lambda: 2500)
    for _ in range(40):
        for program in three:
            seconds_pass(2.6 if program is three[2] else 0)
            program.call()
    assert forfeits(league) == {}


def test_a_program_that_is_slow_in_every_round_runs_out(league, three, seconds_pass):
    for _ in range(12):
        three[0].call(), three[1].call()
        seconds_pass(2)
        three[2].call(), three[0].call(), three[1].call()
    assert any("waiting for too long" in words for words in three[2].said)


@on_both_databases
def test_a_drop_out_is_marked_on_the_projector_on_its_matches_and_in_the_roster(league, seconds_pass):
    ann = league.program("Ann")
    league.built("Bob")
    league.begin(ann)
    for _ in range(8):
        ann.call()
    steps_for(league, seconds_pass, 10)
    assert marked_out(league.projector()) == marked_out(league.phone("Bob")) == {"Ann": "9"}
    for sides in ("a=0&b=1", "a=1&b=0"):
        page = league.host.get(f"{league.url}/match?{sides}")
        assert "The program of Ann dropped out in round 9." in page.text
        assert [len(round.select("img")) for round in page.soup.select("#rounds li")] == [2] * 8 + [1] * 12
    roster = {row["player"]: row for row in league.host.table(f"{league.url}/roster.csv")}
    matches = len(ann.matches)
    assert (roster["Ann"]["rounds_played"], roster["Ann"]["forfeits"]) == (
        str(8 * matches),
        str(12 * matches),
    )
    assert (roster["Bob"]["rounds_played"], roster["Bob"]["forfeits"]) == (str(20 * matches), "0")


@on_both_databases
def test_a_program_that_never_throws_gives_way_to_the_built_bot(league, seconds_pass):
    for name in ("Ann", "Bob"):
        league.built(name, "paper")
    stopped, running = (program_of(league.students[name]) for name in ("Ann", "Bob"))
    stopped.call(), running.call()
    seconds_pass(6)
    league.begin(running)
    while running.rounds == 0:
        running.call()
        seconds_pass(2)
    play_together(running)
    mine, theirs = league.match("Ann", "Bob"), league.match("Bob", "Ann")
    assert (mine["kind"], mine["throws"], theirs["kind"], theirs["throws"]) == (
        "built",
        "P" * 20,
        "program",
        "R" * 20,
    )
    assert (forfeits(league), marked_out(league.projector())) == ({}, {})
    stopped.call()
    assert "your built bot plays in its place" in stopped.said[-1]


@pytest.mark.parametrize("page", ["", "/manage", "/play"])
def test_a_league_goes_on_whichever_page_its_host_has_open(league, page):
    league.built("Ann")
    league.command("join", name="Host")
    league.begin()
    league.command("wall", number=0)
    assert league.host.get(league.url + page).offers("step")
    assert not league.phone("Ann").offers("step")
    assert not Player(league.app).get(league.url).offers("step")


def test_laptops_that_wake_well_after_the_others_lose_nothing(league, three, seconds_pass):
    steps_for(league, seconds_pass, 12)
    for _ in range(8):
        three[0].call(), three[1].call()
        seconds_pass(3)
    play_together(*three)
    assert forfeits(league) == {}
