from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from app.game.bots import STOCK_NAMES
from app.game.ladder import RUNGS
from app.game.practice import Practice
from app.store.database import schema
from app.store.database.sweep import sweep
from app.web.http import limits
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.bots.building import build, fields_of, in_the_form, play_on, press, scores
from tests.web.devices.test_linking import another_browser

FIVE_RULES = "won:rock lost:paper tied:scissors behind:random every-3:beat-commonest copy-theirs"


def test_it_opens_with_a_working_bot_of_one_rule_and_the_others_folded_away(player):
    page = player.get("/bot")
    assert in_the_form(page) == "lost:random beat-theirs"
    unfolded = [menu["name"] for menu in page.soup.select("select") if not menu.find_parent("details")]
    assert unfolded == ["when_1", "then_1", "otherwise"]
    assert not page.soup.select("#challenge")
    page = player.post("/bot", **page.form("bot").fields)
    assert list(scores(page)) == list(RUNGS)
    assert page.soup.h1.text in STOCK_NAMES


@on_both_databases
def test_saving_replaces_the_bot_and_its_practice_and_counts_in_no_tally(player):
    assert in_the_form(build(player, FIVE_RULES)) == FIVE_RULES
    page = build(player, "beat-mine", name=" ")
    assert (in_the_form(page), page.soup.h1.text) == ("beat-mine", "Crusher")
    assert scores(page)["copycat"] >= 18
    assert player.tallies()["games"] == 0


def test_a_rule_with_an_empty_when_is_left_out(player):
    page = player.post("/bot", when_1="", then_1="rock", when_4="won", then_4="paper", otherwise="scissors")
    assert in_the_form(page) == "won:paper scissors"


@pytest.mark.parametrize(
    "wrong",
    [{"when_1": "x"}, {"then_1": "x"}, {"go": "x"}, {"up": "6"}, {"otherwise": "lizard"}, {"once": "x"}],
)
def test_a_value_that_the_form_does_not_offer_changes_nothing(player, wrong):
    build(player, "rock")
    assert player.post("/bot", **fields_of("won:rock paper") | wrong).status == 400
    assert in_the_form(player.get("/bot")) == "rock"


@pytest.mark.parametrize(("name", "why"), [("x" * 25, "too long"), ("you", "taken by the game")])
def test_a_refused_name_keeps_the_rules(player, name, why):
    page = build(player, FIVE_RULES, name)
    assert why in page.alert
    assert (in_the_form(page), page.form("bot").fields["name"], scores(page)) == (FIVE_RULES, name, {})


@pytest.mark.parametrize(
    ("button", "path"),
    [("#challenge button", "/bot/challenge"), ("[data-practice=copycat] button", "/bot/practice/copycat")],
)
def test_the_ways_out_of_the_builder_save_what_is_on_the_screen(player, button, path):
    build(player, "rock")
    page = press(player, button, **fields_of("won:paper scissors"))
    assert (page.path, "If I won the last round, throw paper." in page.text) == (path, True)
    assert in_the_form(player.get("/bot")) == "won:paper scissors"


def test_looking_at_a_score_plays_no_new_practice(player):
    before = scores(build(player, "random"))
    press(player, "[data-practice=copycat] button")
    assert scores(player.get("/bot")) == before


@pytest.mark.parametrize("half", [{"then_2": "paper"}, {"when_2": "won"}])
def test_half_a_rule_is_asked_again_and_kept(player, half):
    build(player, "lost:rock scissors")
    for _ in range(2):
        page = press(player, "#builder .primary", **half)
        assert "Rule 2 is not finished" in page.alert
        assert half.items() <= dict(page.form("bot").fields).items()
        assert not page.soup.select_one("[name=when_2]").find_parent("details")
    page = press(player, "#builder .primary", when_2="won", then_2="paper")
    assert (in_the_form(page), page.alert) == ("lost:rock won:paper scissors", None)


def test_a_rule_moves_up_along_with_any_other_change(player):
    build(player, "won:rock lost:paper tied:scissors random")
    page = press(player, "[name=up][value='3']")
    assert in_the_form(page) == "won:rock tied:scissors lost:paper random"
    page = press(player, "[name=up][value='3']", when_1="", otherwise="rock")
    assert in_the_form(page) == "lost:paper tied:scissors rock"
    assert in_the_form(press(player, "[name=up][value='2']", when_1="")) == "tied:scissors rock"


def test_a_form_that_comes_twice_plays_one_practice(player):
    form = player.get("/bot").fields("bot") | fields_of("random")
    first = scores(player.post("/bot", **form))
    assert scores(player.post("/bot", **form)) == first
    assert scores(build(player, "random")) != first


def test_a_score_opens_to_its_rounds_each_marked_with_its_rule(player):
    page = build(player, "every-3:rock every-2:paper scissors")
    page = press(player, "[data-practice=copycat] button")
    net = int(page.soup.select_one(".net").text.replace("−", "-"))
    assert "".join(mark.text for mark in page.soup.select("#rounds .mark")).startswith("•212•1•212•1")
    assert len(page.soup.select("#rounds .win")) - len(page.soup.select("#rounds .loss")) == net
    assert "In every third round, throw rock." in page.text


def test_rounds_that_were_never_played_lead_to_the_builder(player):
    assert player.get("/bot/practice/copycat").path == "/bot"
    assert player.get("/bot/practice/bot").status == 404


def test_a_rule_that_never_fired_is_pointed_out(player):
    page = build(player, "every-2:rock every-2:paper every-3:rock scissors")
    assert page.hook("unused") == "2"
    assert page.soup.select_one(".rule:has(.unused) select")["name"] == "when_2"


def test_past_the_limit_the_bot_is_saved_and_practice_is_skipped(app, player):
    before = scores(build(player, "rock"))
    with player.client.session_transaction() as session:
        app.extensions["limiter"].hit(limits.PRACTICES, session["player"], cost=119)
    page = build(player, "paper")
    assert "Practice was skipped" in page.alert
    assert (in_the_form(page), scores(page)) == ("paper", before)
    assert "before you changed the rules" in page.text


@on_both_databases
def test_practice_holds_no_lock_even_on_its_own_players_session(app, player, monkeypatch):
    phone, play = another_browser(app, player), Practice.play

    def throw_meanwhile(rng, bot):
        threads.submit(phone.throw, "rock").result(timeout=20)
        return play(rng, bot)

    monkeypatch.setattr(Practice, "play", throw_meanwhile)
    with ThreadPoolExecutor() as threads:
        assert len(scores(build(player))) == len(RUNGS)
    assert player.tallies()["games"] == 1


def test_a_name_is_text_and_chooses_the_face(player):
    def face(name):
        return str(build(player, name=name).soup.select_one("#workshop .face"))

    assert face("Crusher") != face("<i>%(bot)s {rival}")
    for path in ("/bot", "/bot/practice/copycat", "/ladder", player.post("/bot/challenge").path):
        assert "<i>%(bot)s {rival}" in player.get(path).text
    player.submit("join")
    assert "Round 1: <i>%(bot)s {rival}," in player.throw("rock").text


def test_a_bot_and_a_streak_follow_to_another_device_and_outlast_a_reset(app, player):
    before = scores(build(player, "won:rock paper"))
    player.post("/daily")
    play_on(player, ["rock"] * 20)
    phone = another_browser(app, player)
    phone.post("/stats/reset")
    assert (in_the_form(phone.get("/bot")), scores(phone.page)) == ("won:rock paper", before)
    assert phone.get("/daily").hook("streak") == "1"


@on_both_databases
def test_they_go_with_their_player_but_a_link_that_was_sent_stays(app, player, engine):
    build(player)
    link = player.post("/bot/challenge").path
    player.post("/daily")
    player.post(f"{player.post('/groups').path.removesuffix('/play')}/new-player")
    assert scores(player.get("/bot")) == {}
    with engine.begin() as connection:
        sweep(connection)
        for table in (schema.bots, schema.practices, schema.dailies):
            assert connection.scalar(select(func.count()).select_from(table)) == 0
    assert "Crusher" in Player(app).get(link).text


@pytest.mark.parametrize(
    ("path", "format"), [("/new", "twenty-rounds"), ("/new", "single"), ("/challenges", "")]
)
def test_no_form_can_ask_for_a_bot_without_rules(player, path, format):
    assert player.post(path, format=format, opponent="bot").status == 400
