from sqlalchemy import delete, select, update

from app.game import Gesture
from app.game.learner import Learner
from app.store.database.schema import learners
from app.store.solo import history
from tests.databases import on_both_databases


def endless(player, gestures, against="rock", opponent="random"):
    player.start("endless", opponent)
    return [player.throw(gesture, against) for gesture in gestures]


def finding(player):
    return " ".join(player.get("/stats").soup.select_one(".finding").text.split())


def test_a_newcomer_is_invited_to_play(player):
    page = player.get("/stats")
    assert page.soup.main.find("a", string="Play your first round")["href"] == "/"
    assert set(page.tallies.values()) == {0}


def test_streaks_and_charts_carry_their_numbers(player):
    endless(player, "ppprsp")
    page = player.get("/stats")
    figures = {figure.dt.text: figure.dd.text for figure in page.soup.select(".figures div")}
    assert (figures["Current streak"], figures["Best streak"]) == ("1", "3")
    assert page.chart("Your gestures") == [1, 4, 1]
    assert [page.chart("What you throw next", after) for after in range(3)] == [
        [1, 2, 0],
        [0, 1, 0],
        [0, 0, 1],
    ]
    assert page.chart("How you switch") == [2, 0, 1]
    assert [cell.text for cell in page.soup.select(".numbers td + td")] == "+0 +1 +2 +3 +3 +2 +3".split()
    assert "fewer than 15 throws" in finding(player)


@on_both_databases
def test_too_few_throws_are_put_down_to_the_rounds_that_were_left_out(player):
    def reasons():
        return [reason.text for reason in player.get("/stats").soup.select("#left-out")]

    endless(player, "r")
    assert reasons() == []
    player.start("endless", rules="lizard-spock")
    player.throw("rock")
    assert reasons() == ["Rounds with lizard and Spock don’t count here."]
    assert "forfeit" not in finding(player)
    player.start("twenty-rounds", "copycat")
    player.throw("rock")
    player.start("best-of-3")
    player.throw("Towel")
    player.submit("throw", randomise="yes")
    assert reasons()[0].count("don’t count here.") == 4


def test_a_chart_with_nothing_in_it_is_left_out(player):
    endless(player, "p")
    assert len(player.get("/stats").soup.select(".shares")) == 1
    assert "What you throw next" not in player.page.text
    endless(player, "p")
    captions = [caption.text for caption in player.get("/stats").soup.select(".shares caption")]
    assert captions[1:] == ["After a win"] * 2


def test_a_favourite_gesture_is_named(player):
    endless(player, "rrprrsrrprrrrsrrprr")
    assert finding(player).startswith("You threw rock 74% of the time and scissors only 11%")


def test_a_gesture_that_never_came_is_not_called_only_0_percent(player):
    endless(player, "rrrrp" * 3 + "prprr")
    assert finding(player).startswith("You threw rock 75% of the time and never scissors")


def test_the_page_says_what_the_charts_leave_out_and_leads_back_to_the_game(player):
    player.throw("rock")
    page = player.get("/stats")
    assert "leave out random throws and forfeits" in page.text
    assert "each at the 2.5% level" in page.text
    assert page.soup.main.find("a", string="Back to the game")["href"] == "/"


def test_the_play_page_shows_how_random_throws_have_come_out(player):
    endless(player, "r", opponent="learner")
    assert "Random throws" not in player.page.text
    outcomes = [player.submit("throw", randomise="yes").hook("outcome") for _ in range(6)]
    won, lost, tied = counts = [outcomes.count(outcome) for outcome in ("win", "loss", "tie")]
    assert f"Random throws so far: won {won}, lost {lost}, tied {tied}." in player.page.text
    assert player.get("/stats").chart("Thrown for you at random") == counts


def test_a_cycler_is_caught(player):
    endless(player, "rps" * 6)
    assert finding(player).startswith("You stepped up (rock, paper, scissors) 100% of the time")


def test_even_play_could_be_chance(player):
    endless(player, "rrpprssps" * 2)
    assert "could be chance" in finding(player)


@on_both_databases
def test_the_download_has_a_row_a_round(player):
    player.throw("rock", "scissors")
    player.throw("oops", "paper")
    player.start("single", "learner")
    player.submit("throw", randomise="yes")
    rows = player.table("/stats.csv")
    assert [[value for name, value in row.items() if name != "time_utc"] for row in rows[:2]] == [
        ["1", "1", "best-of-3", "random", "rock", "scissors", "win", "false", "classic"],
        ["2", "1", "best-of-3", "random", "invalid", "paper", "loss", "false", "classic"],
    ]
    assert [rows[2][name] for name in ("match", "opponent", "randomised")] == ["2", "learner", "true"]
    assert player.get("/stats").chart("Your gestures") == [1, 0, 0]


@on_both_databases
def test_results_are_split_by_opponent(player):
    endless(player, "pp")
    endless(player, "s", opponent="learner")
    rows = [row.get_text(" ").split() for row in player.get("/stats").soup.select("#opponents tr")]
    assert ["Computer,", "rounds", "2", "0", "0", "100%"] in rows
    assert ["Learner,", "rounds", "0", "1", "0", "0%"] in rows


@on_both_databases
def test_history_is_trimmed_and_the_tallies_are_not(player, monkeypatch):
    monkeypatch.setattr(history, "KEPT_ROUNDS", 3)
    endless(player, "ppppp")
    assert [row["round"] for row in player.table("/stats.csv")] == ["3", "4", "5"]
    assert player.get("/stats").tallies["wins"] == 5
    assert "last 3 rounds" in player.page.text


@on_both_databases
def test_reset_asks_first_then_erases_everything(player, engine):
    old_form = endless(player, "rrr", opponent="learner")[0].fields("throw")
    assert not player.get("/stats").offers("reset")
    player.get("/stats/reset")
    assert player.tallies()["games"] == 3
    assert set(player.submit("reset").tallies.values()) == {0}
    assert player.table("/stats.csv") == []
    assert stored_learner(engine) == having_seen([])
    assert player.post("/throw", **old_form, gesture="rock").hook("outcome") is None
    player.throw("paper", "rock")
    assert stored_learner(engine) == having_seen(["paper"])


def test_the_learner_beats_a_habit_and_says_why(player):
    pages = endless(player, "r" * 30, against=None, opponent="learner")
    assert sum(page.hook("outcome") == "loss" for page in pages[10:]) >= 14
    assert all(page.soup.select_one(".note").text.strip() for page in pages)
    assert any("I expected rock" in page.text for page in pages[10:])


@on_both_databases
def test_the_learner_knows_every_finished_round_but_no_forfeit(player, engine):
    endless(player, ["rock", "paper"])
    player.start("best-of-3", "learner")
    player.throw("scissors", "rock")
    player.throw("a forfeit", "rock")
    assert stored_learner(engine) == having_seen(["rock", "paper", "scissors"])


@on_both_databases
def test_a_lost_or_damaged_learner_is_rebuilt_from_history(player, engine):
    endless(player, "rps", opponent="learner")
    for harm in (delete(learners), update(learners).values(state=b"from another release")):
        with engine.begin() as connection:
            connection.execute(harm)
        player.start("endless", "learner")
        assert stored_learner(engine) == having_seen(["rock", "paper", "scissors"])


def stored_learner(engine):
    with engine.connect() as connection:
        return connection.scalar(select(learners.c.state))


def having_seen(gestures):
    learner = Learner()
    for gesture in gestures:
        learner.observe(Gesture(gesture), Gesture.ROCK)
    return learner.dumps()
