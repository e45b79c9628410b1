import hashlib

import pytest

from tests.databases import on_both_databases
from tests.player import Player


def play(player, *moves):
    return [player.throw(entry, against).hook("score") for entry, against in moves]


def test_the_first_page_is_one_tap_from_a_best_of_3(player):
    page = player.page
    assert "Welcome! Best 2 out of 3" in page.text
    assert "wrong entry costs you the round" in page.text
    assert [button["value"] for button in page.soup.select("button[name=gesture]")] == [
        "rock",
        "paper",
        "scissors",
    ]
    assert not page.soup.select_one("input[name=gesture]").find_parent("form").select("button[name]")


def test_all_nine_pairs(player):
    player.start("endless")
    for you, them, outcome, reason in [
        ("rock", "rock", "tie", "Both chose rock"),
        ("rock", "paper", "loss", "Paper covers rock"),
        ("rock", "scissors", "win", "Rock crushes scissors"),
        ("paper", "rock", "win", "Paper covers rock"),
        ("paper", "paper", "tie", "Both chose paper"),
        ("paper", "scissors", "loss", "Scissors cut paper"),
        ("scissors", "rock", "loss", "Rock crushes scissors"),
        ("scissors", "paper", "win", "Scissors cut paper"),
        ("scissors", "scissors", "tie", "Both chose scissors"),
    ]:
        page = player.throw(you, them)
        assert page.round == (you, them, outcome)
        assert f"{you.title()} v {them.title()} · {reason}" in page.text


@on_both_databases
def test_three_worked_matches_and_goodbye(player):
    assert play(player, ("Rock", "paper"), ("Rock", "paper"), ("Rock", "scissors")) == ["0-1", "0-2", "1-2"]
    assert (player.page.path, player.page.hook("verdict")) == ("/again", "loss")
    assert "Computer wins the match" in player.page.text
    assert player.submit("again", answer="Yes").hook("score") == "0-0"

    assert play(player, ("Paper", "paper"), ("Paper", "paper"), ("Paper", "rock")) == ["0-0", "0-0", "1-0"]
    assert player.page.hook("verdict") == "win"
    player.submit("again", answer="Yes")

    page = player.throw("Purple", "rock")
    assert page.round == ("invalid", "rock", "loss")
    assert "Not a valid input!" in page.text
    assert "Purple" in page.text
    assert play(player, ("Banana", "rock"), ("Paper", "paper")) == ["0-2", "0-2"]
    page = player.submit("again", answer="No")
    assert (page.path, page.hook("score"), page.soup.h1.text) == ("/goodbye", "0-2", "Goodbye!")
    rounds = {"games": 9, "wins": 2, "losses": 4, "ties": 3}
    assert page.tallies == rounds | {"matches": 3, "match-wins": 1, "match-losses": 2, "match-ties": 0}
    assert player.get("/").hook("score") == "0-0"


def test_equal_points_tie_the_match_and_ties_never_end_it_early(player):
    assert play(player, ("r", "scissors"), ("p", "paper"), ("s", "rock")) == ["1-0", "1-0", "1-1"]
    assert player.page.hook("verdict") == "tie"
    player.submit("again", answer="y")
    assert [player.throw("rock", "rock").hook("verdict") for _ in range(3)] == [None, None, "tie"]
    assert player.tallies()["match-ties"] == 2


def test_the_worked_single_game(player):
    player.start("single")
    assert player.throw("Rock", "rock").hook("verdict") == "tie"
    player.submit("again", answer="yes")
    assert player.throw("Towel").alert.startswith("Illegal choice: Towel")
    assert player.throw("Scissors", "paper").hook("score") == "1-0"
    for _ in range(3):
        assert "nah" in player.submit("again", answer="nah").alert
    assert player.submit("again", answer="no").tallies["games"] == 2


def test_the_worked_endless_run(player):
    player.start("endless")
    assert play(player, ("ROk", "scissors"), ("papper", "scissors")) == ["1-0", "1-1"]
    assert "Invalid" in player.throw("xyz").alert
    assert "Play again?" in player.throw("sc", "scissors").text
    page = player.submit("again", answer="no")
    assert [figure.text for figure in page.soup.select("#last-match dd")] == ["3", "1", "1", "1"]
    assert (page.tallies["games"], page.tallies["matches"]) == (3, 0)


def test_an_endless_run_takes_yes_and_no_in_the_gesture_box(player):
    player.start("endless")
    player.throw("rock", "scissors")
    assert player.throw("Yes").hook("score") == "1-0"
    assert player.throw("No").path == "/goodbye"


def test_the_worked_first_to_2(player):
    player.start("first-to-2")
    moves = [("rock", them) for them in ("rock", "paper", "scissors", "scissors")]
    assert play(player, *moves) == ["0-0", "0-1", "1-1", "2-1"]
    assert player.page.hook("verdict") == "win"


@pytest.mark.parametrize("format", ["best-of-3", "single", "endless", "first-to-2"])
def test_an_empty_or_long_entry_is_asked_again_with_the_same_turn_and_seal(player, format):
    before = player.start(format)
    for entry, message in [("", "Nothing"), (" \u200b ", "Nothing"), ("r" * 101, "100 characters")]:
        page = player.throw(entry)
        assert message in page.alert
        assert (page.hook("seal"), page.fields("throw")["turn"]) == (before.hook("seal"), "1")
    assert player.get().alert is None
    assert player.tallies()["games"] == 0


@on_both_databases
def test_typed_text_stays_text(player):
    page = player.throw("<img src=x>{0}")
    assert "<img src=x>{0}" in page.text
    player.start("single")
    assert "<b>{entry}" in player.throw("<b>{entry}").alert


@on_both_databases
def test_a_form_sent_again_plays_one_round(player):
    form = player.page.fields("throw")
    pages = [player.post("/throw", **form, gesture=gesture) for gesture in ("rock", "rock", "paper", "junk")]
    assert {page.hook("you") for page in [*pages, player.get("/result"), player.get("/")]} == {"rock"}
    assert player.tallies()["games"] == 1


def test_forms_from_an_old_tab_leave_a_new_match_alone(player):
    old_throw = player.page.fields("throw")
    play(player, *[("rock", "scissors")] * 3)
    old_answer = player.page.fields("again")
    player.submit("again", answer="yes")
    assert player.post("/throw", **old_throw, gesture="rock").hook("score") == "0-0"
    assert player.post("/again", **old_answer, answer="no").path == "/"
    assert player.tallies()["games"] == 3


def test_the_last_round_cannot_be_mistaken_for_the_next(player):
    page = player.throw("rock")
    assert page.text.index("Round 1 result") < page.text.index("Round 2 of 3: your throw")


def test_a_page_that_does_not_fit_the_game_leads_to_the_one_that_does(player):
    def landings():
        return [player.get(path).path for path in ("/result", "/again", "/goodbye")]

    assert landings() == ["/"] * 3
    player.throw("rock")
    assert landings() == ["/result"] * 3
    play(player, ("rock", None), ("rock", None))
    assert landings() == ["/again"] * 3
    assert not player.get("/").offers("throw")
    assert player.post("/throw", **player.page.fields("again"), gesture="rock").path == "/again"
    player.submit("again", answer="no")
    assert landings() == ["/goodbye"] * 3
    assert player.tallies()["games"] == 3


def test_a_new_match_drops_the_unfinished_one_but_keeps_its_rounds(player):
    player.throw("rock")
    assert player.start("single").hook("outcome") is None
    assert (player.tallies()["games"], player.tallies()["matches"]) == (1, 0)


def test_yes_keeps_the_format_and_the_opponent(player):
    player.start("single", "learner")
    player.throw("rock")
    page = player.submit("again", answer="yes")
    assert [box["value"] for box in page.soup.select("#new [checked]")] == ["learner", "single"]


@pytest.mark.parametrize("opponent", ["random", "learner"])
def test_each_round_reveals_the_throw_that_was_sealed(player, opponent):
    player.start("best-of-3", opponent)
    proofs = set()
    for entry in ("rock", "a forfeit", "paper"):
        before = player.get()
        assert player.get().hook("seal") == before.hook("seal")
        page = player.throw(entry)
        gesture, nonce = page.hook("reveal").split(":")
        assert hashlib.sha256(page.hook("reveal").encode()).hexdigest() == before.hook("seal")
        assert gesture == page.hook("them")
        assert nonce not in before.response.text
        proofs.add(nonce)
    assert len(proofs) == 3


def test_tallies_outlast_600_other_visitors(app, player):
    player.throw("rock", "scissors")
    for _ in range(600):
        assert app.test_client().get("/").status_code == 200
    assert player.tallies()["wins"] == 1
    assert Player(app).tallies()["wins"] == 0


@pytest.mark.parametrize(("action", "field"), [("throw", "gesture"), ("again", "answer")])
def test_a_no_that_is_sent_twice_says_goodbye_twice(player, action, field):
    player.start("endless")
    form = player.throw("rock", "scissors").fields(action) | {field: "no"}
    for _ in range(2):
        page = player.post(f"/{action}", **form)
        assert (page.path, page.alert, page.hook("score")) == ("/goodbye", None, "1-0")


@pytest.mark.parametrize(("action", "field"), [("throw", "gesture"), ("again", "answer")])
def test_an_old_tab_stops_its_own_run_and_no_other(player, action, field):
    player.start("endless")
    old_tab = player.throw("rock", "scissors").fields(action) | {field: "no"}
    player.throw("rock", "scissors")
    page = player.post(f"/{action}", **old_tab)
    assert (page.path, page.hook("score")) == ("/goodbye", "2-0")
    player.get("/")
    player.throw("rock", "paper")
    page = player.post(f"/{action}", **old_tab)
    assert (page.path, page.hook("score"), "out of date" in page.alert) == ("/result", "0-1", True)


@pytest.mark.parametrize("word", ["no", "stop", "parar"])
def test_an_endless_run_stops_even_before_its_first_round(player, word):
    player.start("endless")
    page = player.throw(word)
    assert (page.path, page.tallies["games"], page.hook("score")) == ("/goodbye", 0, None)


def test_random_throws_even_out_in_shares_not_in_counts(player):
    assert "each share gets close to one third" in player.submit("throw", randomise="yes").text
