import pytest

from app.game.computer import RIVALS, Opponent
from app.store.database import schema
from app.store.database.transaction import db
from app.store.solo import history
from tests.databases import on_both_databases
from tests.web.ladder.climbing import climb, rungs

FIRST_RIVALS = ["favourite", "cycler", "copycat", "counter", "sticker", "looper"]


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/new", {"format": "twenty-rounds"}),
        ("/new", {"opponent": "copycat"}),
        ("/new", {"format": "twenty-rounds", "opponent": "copycat", "rules": "lizard-spock"}),
        ("/duels", {"format": "twenty-rounds"}),
    ],
)
def test_a_mix_that_no_page_offers_is_refused(player, path, fields):
    assert player.post(path, **fields).status == 400


@on_both_databases
def test_the_ladder_keeps_the_best_score_until_a_reset(player):
    *rivals, last = rungs(player)
    assert [rival for rival in rivals if rival in FIRST_RIVALS] == FIRST_RIVALS
    assert (rivals, last) == (list(RIVALS), "learner")
    for net, best, cleared in [(-2, "−2", "no"), (5, "+5", "no"), (6, "+6", "yes"), (0, "+6", "yes")]:
        assert ("You cleared Echo!" in climb(player, net).text) == (net == 6)
        echo = rungs(player)["copycat"]
        assert (echo["data-cleared"], f"Best: {best}" in echo.text) == (cleared, True)
    player.post("/stats/reset")
    assert "Not played yet" in rungs(player)["copycat"].text


def test_the_end_tells_the_luck_and_marks_the_habit_on_all_twenty_rounds(player):
    page = climb(player, 6)
    assert "Luck alone scores this well 6.6% of the time." in page.text
    assert "Echo throws whatever you threw last." in page.text
    marked = [bool(round.select(".by-habit")) for round in page.soup.select("#rounds li")]
    assert marked == [False] + [True] * 19
    assert page.fields("new")["opponent"] == "counter"
    assert player.submit("again", answer="yes").hook("score") == "0-0"


def test_a_try_asks_a_wrong_entry_again_offers_no_random_throw_and_can_be_resumed(player):
    page = player.start("twenty-rounds", "looper")
    assert not page.soup.select("[name=randomise]")
    assert player.submit("throw", randomise="yes").status == 400
    player.get("/")
    assert "Illegal choice: Towel" in player.throw("Towel").alert
    player.throw("rock")
    assert "Round 2 of 20" in player.get(rungs(player)["looper"].a["href"]).text


def test_a_draw_shows_only_at_the_end(player):
    player.start("twenty-rounds", "looper")
    thrown = []
    for _ in range(20):
        assert not player.page.soup.select(".draw, .by-habit")
        thrown.append(player.throw("rock").hook("them"))
    assert [token["class"][1] for token in player.page.soup.select(".draw img")] == thrown[:5]


def test_a_try_at_the_learner_is_tallied_but_teaches_no_habit(app, player):
    player.start("twenty-rounds", Opponent.LEARNER)
    for _ in range(20):
        page = player.throw("rock")
    assert "The learner has no habit." in page.text
    assert page.hook("verdict") == "loss"
    assert (player.tallies()["games"], player.tallies()["matches"]) == (20, 1)
    assert {row["format"] for row in player.table("/stats.csv")} == {"twenty-rounds"}
    with player.client.session_transaction() as session:
        who = session["player"]
    with app.test_request_context():
        assert history.rounds(who) == []
        assert db().execute(schema.learners.select()).all() == []


@pytest.mark.parametrize("game", [("best-of-3", "random"), ("twenty-rounds", "looper")])
def test_a_rung_asks_before_it_drops_a_game_and_offers_the_way_back(player, game):
    old_ladder = player.get("/ladder").fields("new")
    player.start(*game)
    seal = player.throw("rock").hook("seal")
    question = player.post("/new", **old_ladder)
    assert "You have not finished your game" in question.text
    assert player.get(question.soup.main.a["href"]).hook("seal") == seal
    page = player.post("/new", **question.fields("new"))
    assert ("Moss" in page.text, "Round 1 of 20" in page.text) == (True, True)
    player.throw("rock")
    assert "Round 2 of 20" in player.post("/new", **question.fields("new")).text


def test_leaving_a_try_for_a_best_of_3_asks_only_once_it_has_begun(player):
    player.start("twenty-rounds", "looper")
    assert "Round 1 of 3" in player.submit("new").text
    player.start("twenty-rounds", "looper")
    player.throw("rock")
    assert "You have not finished your game" in player.submit("new").text
    assert "Round 1 of 3" in player.submit("new").text
