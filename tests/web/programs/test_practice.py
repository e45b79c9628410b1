"""A program on its own: its key, its files and its Practice."""

import re
from urllib.parse import urlsplit

import pytest

from app.game import practice
from app.game.ladder import RUNGS
from app.store.database import sweep
from app.web.http import limits
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.bots.building import press
from tests.web.league.entering import program_of

FILES = {"bot.py": 175, "Bot.java": 225, "bot.js": 190}
BEATS = {"R": "P", "P": "S", "S": "R"}
MATCHES = 6 * (len(RUNGS) - 1) + 1


@pytest.fixture
def short_practice(monkeypatch):
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 3)


def scores_on(page):
    return {row["data-practice"]: int(row["data-net"]) for row in page.soup.select("[data-practice]")}


@pytest.mark.parametrize(("name", "most_lines"), FILES.items())
def test_a_starter_file_is_short_and_holds_the_players_own_address(player, name, most_lines):
    assert player.get(f"/bot/{name}").path == "/bot"
    address = player.submit("key").hook("bot-url")
    file = player.client.get(f"/bot/{name}")
    assert file.headers["Content-Disposition"] == f"attachment; filename={name}"
    assert f'"{address}"' in file.text
    assert len(file.text.splitlines()) <= most_lines
    assert file.text.isascii()


@on_both_databases
def test_a_new_key_ends_the_old_ones_program_and_its_form_counts_once(player):
    old = program_of(player)
    old.call()
    first, form = player.page.hook("bot-url"), player.page.fields("key")
    second = player.post("/bot/key", **form).hook("bot-url")
    assert player.post("/bot/key", **form).hook("bot-url") == second != first
    assert player.client.post(urlsplit(first).path).status_code == 404
    old.call()
    assert (old.last, "has been replaced" in old.said[-1]) == ("bye", True)
    assert program_of(player).call()[-1].startswith("turn ")


def test_practice_prints_the_scores_that_the_page_shows_with_their_rounds(player):
    program = program_of(player, lambda mine, theirs: BEATS[mine[-1]] if mine else "R")
    program.play_while_asked()
    assert (program.last, program.rounds) == ("bye", practice.PRACTICE_ROUNDS)
    printed = [int(net) for net in re.findall(r"[+-]\d+", " ".join(program.said))]
    scores = scores_on(player.get("/bot"))
    seen = [
        sum((BEATS[b] == a) - (BEATS[a] == b) for a, b in zip(*each, strict=True)) for each in program.matches
    ]
    assert printed == list(scores.values())
    each_match = [
        int(net.text.replace("−", "-"))
        for rung in RUNGS
        for net in player.get(f"/bot/practice/{rung}").soup.select("#matches b")
        or player.page.soup.select(".net")
    ]
    assert sorted(each_match) == sorted(seen) != seen
    assert f"Rivals beaten, with 60 or more: {sum(net >= 60 for net in printed[:-1])} of" in " ".join(
        program.said
    )
    assert scores["copycat"] >= 198
    assert scores["learner"] < -150, "the learner remembers from one request to the next"
    assert len(player.get("/bot/practice/copycat").soup.select("#rounds li")) == 200
    assert player.tallies()["games"] == 0


@on_both_databases
@pytest.mark.usefixtures("short_practice")
def test_a_request_that_comes_again_gets_the_same_rounds_whatever_it_throws(player):
    program = program_of(player)
    program.call()
    while program.last == "turn":
        answer = program.send(program.form)
        assert program.send(program.form | {"throws": "S" * MATCHES}) == answer
        program.call()
    assert {mine for mine, _ in program.matches} == {"RRR"}
    assert len(scores_on(player.get("/bot"))) == len(RUNGS)


@pytest.mark.usefixtures("short_practice")
def test_forfeits_lose_their_rounds_and_the_page_counts_them(player):
    program = program_of(player, lambda mine, theirs: "?")
    program.call()
    program.form["throws"] = "RR"
    program.play_while_asked()
    assert f"That was 2 throws for {MATCHES} matches, so you lose this round in all of them." in program.said
    assert set(scores_on(player.get("/bot")).values()) == {-3}
    assert "In 3 rounds the program gave no gesture" in player.get("/bot/practice/learner").text


@pytest.mark.usefixtures("short_practice")
def test_a_built_bot_and_a_program_each_keep_their_own_practice(player):
    player.get("/bot")
    built = scores_on(player.submit("bot", otherwise="rock"))
    program_of(player, lambda mine, theirs: "?").play_while_asked()
    page = player.get("/bot")
    assert set(scores_on(page).values()) == {-3}
    earlier = page.soup.select("#practice [data-earlier-practice]")
    assert {row["data-earlier-practice"]: int(row["data-net"]) for row in earlier} == built
    assert "gave no gesture" in player.get("/bot/practice/copycat").text
    player.get("/bot")
    assert "gave no gesture" not in press(player, "[data-earlier-practice] button").text
    player.get("/bot")
    assert len(player.submit("bot", otherwise="paper").soup.select("#program [data-net='-3']")) == len(RUNGS)


@on_both_databases
@pytest.mark.usefixtures("short_practice")
def test_the_open_page_follows_the_program(player):
    program = program_of(player)
    for _ in range(2):
        program.form = {}
        program.call()
        assert player.poll() == 204
        program.play_while_asked()
        answer = player.client.get(player.page.hook("live"), query_string={"page": "/bot"})
        assert (answer.headers["Content-Location"], "data-practice" in answer.text) == ("/bot", True)
        player.get("/bot")


def test_a_score_opens_to_its_worst_match_and_leads_to_the_others(player):
    player.get("/bot")
    player.submit("bot", otherwise="rock")
    page = player.get("/bot/practice/favourite")
    nets = [player.get(link["href"]).soup.select_one(".net").text for link in page.soup.select("#matches a")]
    assert [int(net.replace("−", "-")) for net in nets] == sorted(int(net.replace("−", "-")) for net in nets)
    assert (page.soup.select_one(".net").text, len(set(nets)) > 2) == (nets[0], True)
    assert player.get("/bot/practice/favourite?match=7").status == 404


def test_the_rivals_page_leads_straight_to_the_files(player):
    path, _, part = player.get("/ladder").soup.select_one("#to-program")["href"].partition("#")
    assert player.get(path).soup.find(id=part).h2.text == "Write a program"


def test_a_second_copy_takes_over_and_the_first_is_told(player):
    first, second = program_of(player), program_of(player)
    first.call()
    second.call()
    first.call()
    assert (first.last, "Another copy" in first.said[-1]) == ("bye", True)
    assert second.call()[0].startswith(f"round {'R' * MATCHES} ")


@pytest.mark.parametrize(
    "turn", ["", "x", "1", "1-1-", "1-1-1", "2-1-0", "1-2-0", "1-1-" + "9" * 30, "١-١-٠", "\0"]
)
def test_an_unreadable_token_ends_that_program_and_changes_nothing(player, turn):
    program = program_of(player)
    program.call()
    assert re.fullmatch(
        r"say That is no turn.*\nbye\n", program.send({"turn": turn, "throws": "P" * MATCHES})
    )
    assert program.call()[0].startswith(f"round {'R' * MATCHES} ")


@on_both_databases
@pytest.mark.parametrize("key", ["0" * 32, "x", "%00", "é" * 32, "f" * 3000])
def test_an_unknown_key_is_told_so_in_plain_text_and_gets_no_cookie(app, key):
    answer = app.test_client().post(f"/b/{key}")
    assert (answer.status_code, answer.mimetype) == (404, "text/plain")
    assert re.fullmatch(r"say .*\nbye\n", answer.text)
    assert "Set-Cookie" not in answer.headers


def test_a_request_that_is_too_large_is_told_so(player):
    assert re.fullmatch(r"say .*16 KB.*\nbye\n", program_of(player).send({"throws": "R" * 20_000}))


def test_a_browser_that_opens_the_address_changes_nothing(player):
    program = program_of(player)
    program.call()
    assert player.get(player.page.hook("bot-url")).status == 405
    assert program.call()[0].startswith("round ")


def test_past_the_limit_practice_is_skipped_and_the_league_is_still_played(app, league):
    student = league.join("Ann")
    program = program_of(student)
    with student.client.session_transaction() as session:
        app.extensions["limiter"].hit(limits.PRACTICES, session["player"], cost=120)
    program.call()
    assert (program.last, "120 times" in program.said[2]) == ("wait", True)
    league.begin(program)
    assert program.last == "turn"


def test_a_program_is_deleted_with_its_player(app, engine, days_later):
    program = program_of(Player(app))
    days_later(402)
    with engine.begin() as connection:
        sweep.sweep(connection)
    assert "unknown" in program.call()[0]
