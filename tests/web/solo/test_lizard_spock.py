import pytest
from sqlalchemy import select

from app.game.learner import Learner
from app.store.database.schema import learners
from tests.databases import on_both_databases
from tests.player import Player

FIVE = ["rock", "paper", "scissors", "lizard", "spock"]


def buttons(page):
    return {button["value"]: button["data-key"] for button in page.soup.select("button[name=gesture]")}


def test_the_page_has_five_buttons_and_says_who_beats_whom(player):
    assert not player.page.soup.select("#who-beats-whom, #more-rules[open]")
    page = player.start("single", rules="lizard-spock")
    assert buttons(page) == dict(zip(FIVE, "rpslk", strict=True))
    assert len(page.soup.select("#who-beats-whom li")) == 10
    assert "Sam Kass and Karen Bryla" in page.text
    assert "Spock v Scissors · Spock smashes scissors" in player.throw("🖖", "scissors").text
    assert list(buttons(player.submit("again", answer="yes"))) == FIVE


def test_the_computer_and_random_throws_draw_from_all_five(player):
    player.start("endless", rules="lizard-spock")
    yours, theirs, _ = zip(*(player.submit("throw", randomise="yes").round for _ in range(30)), strict=True)
    assert set(yours) == set(theirs) == set(FIVE)


@pytest.mark.parametrize("entry", ["lizard", "Spock", "k", "🦎"])
def test_in_a_classic_match_they_are_wrong_entries(player, entry):
    assert player.throw(entry).hook("you") == "invalid"
    player.start("endless")
    assert player.throw(entry).alert == f"Invalid entry: {entry}. Type rock, paper or scissors."


def test_the_learner_asks_again_with_the_choices_kept(player):
    player.throw("rock", "scissors")
    page = player.start("single", "learner", rules="lizard-spock")
    assert (page.status, "does not play with lizard and Spock" in page.alert) == (200, True)
    assert [box["value"] for box in page.soup.select("[checked]")] == ["learner", "single", "lizard-spock"]
    assert player.start("single", rules="chess").status == 400
    assert player.get("/").hook("score") == "1-0"


@on_both_databases
def test_its_rounds_count_for_life_but_show_no_habit(player, engine):
    player.start("endless", rules="lizard-spock")
    player.throw("rock", "scissors")
    player.throw("lizard", "paper")
    assert [row["rules"] for row in player.table("/stats.csv")] == ["lizard-spock"] * 2
    page = player.get("/stats")
    assert (page.tallies["wins"], page.soup.select(".shares")) == (2, [])
    assert [cell.text for cell in page.soup.select(".numbers td + td")] == ["+0", "+1", "+2"]
    player.start("endless", "learner")
    with engine.connect() as connection:
        assert connection.scalar(select(learners.c.state)) == Learner().dumps()


def test_a_duel_keeps_its_rules_through_a_rematch(app, player):
    friend = Player(app).arrive(player.post("/duels", format="single", rules="lizard-spock").path)
    assert "Who beats whom" in friend.page.text
    friend.submit("join")
    assert "you threw Spock" in friend.throw("k").text
    assert player.throw("l").round == ("lizard", "spock", "win")
    player.submit("rematch")
    friend.get()
    assert list(buttons(friend.submit("rematch"))) == FIVE
