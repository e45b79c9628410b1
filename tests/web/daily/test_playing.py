import lxml.html
import pytest

from app.game.daily_rivals import family
from tests import solver
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.bots.building import play_on
from tests.web.devices.test_linking import another_browser

GO = ["rock", "paper", "paper", "scissors"] * 5


def play_today(player):
    player.post("/daily")
    return play_on(player, GO)


def is_marked(player):
    return bool(player.get("/stats").soup.select(".masthead [href='/ladder'] .dot"))


@on_both_databases
def test_a_try_ends_with_its_rules_a_streak_and_a_line_to_paste(player):
    offer = player.get("/daily")
    assert (offer.hook("streak"), offer.offers("throw")) == ("0", False)
    page = play_today(player)
    assert page.hook("rules").startswith(f"{offer.hook('clue')}:")
    assert (page.hook("streak"), page.hook("clue")) == ("1", offer.hook("clue"))
    assert len(page.soup.select("#rounds .mark")) == 20
    assert "The next rival comes in 12 h 0 min." in page.text
    link = page.soup.select_one("#link")
    line, squares = link["data-text"].split("\n")
    assert line == f"Daily rival, March 5, 2027: {page.soup.select_one('.net').text}"
    assert (len(squares), f"{squares.count('🟩')}-{squares.count('🟥')}") == (20, page.hook("score"))
    assert link["value"] == "http://localhost/daily"
    assert [row["opponent"] for row in player.table("/stats.csv")] == ["bot"] * 20


def test_no_page_has_the_actions_before_the_end_and_no_route_gives_a_second_try(app, player):
    rules = play_today(Player(app).arrive()).soup.select(".rule-list li div")
    player.post("/daily")
    seal = play_on(player, GO[:19]).hook("seal")
    phone = another_browser(app, player)
    player.post("/stats/reset")
    player.start("single")
    for page in (*map(player.get, ("/ladder", "/stats", "/daily")), phone.post("/daily")):
        assert page.hook("rules") is None
        assert not any(rule.text.partition(", ")[2] in page.response.text for rule in rules)
    assert player.page.hook("seal") == phone.page.hook("seal") == seal
    score = phone.throw("rock").hook("score")
    player.post("/stats/reset")
    for page in (player.post("/daily"), player.post("/daily/throw", gesture="rock", turn="20")):
        assert (page.hook("score"), page.offers("throw"), page.offers("daily")) == (score, False, False)


def test_a_throw_counts_once_and_a_wrong_entry_not_at_all(player):
    assert "Press Play" in player.post("/daily/throw", gesture="rock", turn="0").alert
    form = player.post("/daily").fields("throw")
    assert "Illegal choice" in player.throw("Towel").alert
    for _ in range(2):
        assert player.post("/daily/throw", **form, gesture=" ROCK ").alert is None
    assert "already played" in player.post("/daily/throw", **form, gesture="paper").alert
    assert player.submit("throw", randomise="yes").status == 400
    assert player.tallies()["games"] == 1


def test_a_form_from_yesterday_plays_nothing_today(player, at):
    form = player.post("/daily").fields("throw")
    play_on(player, GO)
    at("03-06 12:00")
    player.post("/daily")
    assert "already played" in player.post("/daily/throw", **form, gesture="rock").alert


@on_both_databases
def test_two_instances_agree_on_the_day_and_the_next_brings_another(make_app, at):
    first, second = (Player(make_app()).arrive() for _ in range(2))
    at("03-05 00:00")
    rules = play_today(first).hook("rules")
    at("03-05 23:59:59")
    assert play_today(second).hook("rules") == rules
    assert "comes in 0 h 1 min" in second.page.text
    at("03-06 00:00")
    assert second.get().offers("daily")
    assert play_today(second).hook("rules") != rules


def test_a_try_left_at_midnight_comes_first_and_counts_for_its_own_day(app, player, at):
    at("03-05 23:58")
    rules = play_today(Player(app).arrive()).hook("rules")
    player.post("/daily")
    play_on(player, GO[:5])
    at("03-06 00:02")
    assert "your try from March 5" in player.post("/daily").text
    page = play_on(player, GO[5:])
    assert (page.hook("rules"), page.hook("streak"), page.offers("daily")) == (rules, "1", True)
    assert "March 5" in page.soup.select_one("#link")["data-text"]
    assert is_marked(player)
    assert play_today(player).hook("streak") == "2"


@pytest.mark.parametrize(("eve", "day", "hours"), [("03-27", "03-28", 23), ("10-30", "10-31", 25)])
def test_a_day_on_which_the_clocks_change_is_one_day(app, at, eve, day, hours):
    at(f"{eve} 23:59")
    player = Player(app).arrive()
    play_today(player)
    at(f"{day} 00:00")
    assert f"comes in {hours} h 0 min" in play_today(player).text
    at(f"{day} 23:59")
    assert (player.get().hook("streak"), player.page.offers("daily")) == ("2", False)


def test_a_missed_day_ends_the_streak(player, at):
    play_today(player)
    at("03-06 23:59")
    assert player.get().hook("streak") == "1"
    at("03-07 00:00")
    assert player.get().hook("streak") == "0"
    assert play_today(player).hook("streak") == "1"


def test_the_masthead_is_marked_while_today_is_unplayed_for_those_who_have_played(player, at):
    assert not is_marked(player)
    play_today(player)
    assert not is_marked(player)
    at("03-06 00:00")
    player.post("/stats/reset")
    assert is_marked(player)
    play_today(player)
    assert not is_marked(player)


def test_the_page_of_rivals_says_where_today_stands(player):
    def tile():
        return player.get("/ladder").soup.select_one("#to-daily").text

    assert "Play" in tile()
    player.post("/daily")
    assert "Resume" in tile()
    score = play_today(player).soup.select_one(".net").text
    assert f"Your score: {score}" in tile()
    assert "1 day in a row" in tile()


def solve(page, player):
    """Play out the try by its pictures and stars. It checks no page, as there are thousands."""
    tree = lxml.html.fromstring(page.response.text)
    while form := tree.xpath("//form[@id='throw']"):
        rounds = [
            solver.Seen(
                *(token.get("class").split()[1] for token in tokens[::-1]), "★" in round.text_content()
            )
            for round in tree.xpath("//*[@id='rounds']//li")
            if (tokens := round.find_class("token"))
        ]
        gesture = solver.choose(rounds, "★" in tree.get_element_by_id("throw-prompt").text_content())
        sent = dict(form[0].form_values(), gesture=gesture)
        tree = lxml.html.fromstring(player.client.post("/daily/throw", data=sent, follow_redirects=True).text)
    return player.get("/daily")


@pytest.mark.slow
def test_a_solver_that_reads_only_the_page_clears_95_in_100_of_the_whole_family(player, days_later):
    cleared = {}
    for _ in family():
        page = solve(player.post("/daily"), player)
        cleared[page.hook("rules")] = "You cleared" in page.soup.h1.text
        days_later(1)
    assert len(cleared) == int(page.hook("streak")) == len(family())
    assert sum(cleared.values()) >= 0.95 * len(cleared)


def test_a_last_throw_that_is_sent_again_after_midnight_shows_its_result(player, at):
    at("03-05 23:59:58")
    player.post("/daily")
    last_throw = play_on(player, GO[:-1]).fields("throw") | {"gesture": "rock"}
    rules = player.post("/daily/throw", **last_throw).hook("rules")
    at("03-06 00:00:03")
    page = player.post("/daily/throw", **last_throw)
    assert (page.hook("rules"), page.alert, page.offers("daily")) == (rules, None, True)


def test_midnight_breaks_no_streak_while_its_try_is_being_played(player, at):
    play_today(player)
    at("03-06 23:59")
    player.post("/daily")
    at("03-07 00:01")
    assert player.get().hook("streak") == "1"
    assert play_on(player, GO).hook("streak") == "2"


def test_a_clock_that_was_put_back_leaves_no_mark_on_a_day_that_was_played(player, at):
    for moment in ("03-06 00:10", "03-05 23:10"):
        at(moment)
        play_today(player)
    at("03-06 00:20")
    assert not is_marked(player)


def test_the_order_of_rivals_comes_from_the_sites_secret(make_app, at):
    def clues(secret):
        visitor = Player(make_app(SECRET_KEY=secret))
        for day in range(1, 6):
            at(f"03-0{day} 12:00")
            yield visitor.get("/daily").hook("clue")

    assert list(clues("a" * 32)) == list(clues("a" * 32)) != list(clues("b" * 32))


def test_the_rules_speak_of_you_and_it_and_the_odds_come_after_the_friends(player):
    page = play_today(player)
    for rule in page.soup.select(".rule-list li div"):
        assert ", it " in rule.text
        assert not {"I", "my", "they", "their"} & set(rule.text.split())
    assert "“I”" not in page.text
    assert page.text.index("Challenge friends") < page.text.index("Luck alone")


def test_yesterdays_try_says_so_at_the_top_and_leads_on_to_todays(player, at):
    player.post("/daily")
    play_on(player, GO[:5])
    at("03-06 01:00")
    assert "March 5" in player.get().soup.select_one("#try .aim").text
    assert "next rival" not in player.page.text
    page = play_on(player, GO[5:])
    assert "March 5" in page.soup.select_one("#result").text
    assert "next rival" not in page.text
    assert page.soup.select_one("main form")["action"] == "/daily"


def test_a_result_is_due_to_move_on_at_midnight_and_can_be_sent_for_a_day_more(player, at):
    at("03-05 23:59:30")
    page = play_today(player)
    squares = page.soup.select_one("#link")["data-text"]
    assert page.hook("seconds") == page.soup.select_one("head noscript meta")["content"] == "30"
    at("03-06 00:00")
    assert (player.get().offers("daily"), player.page.soup.select_one("#link")["data-text"]) == (
        True,
        squares,
    )
    at("03-07 00:00")
    assert not player.get().soup.select("#link")
