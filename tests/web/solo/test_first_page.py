"""What the first page offers beside its match, and what it leaves out."""

import pytest

from tests.web.bots.building import play_on


def offers(page):
    return [offer.get("href") or offer["form"] for offer in page.soup.select("#offers > :has(.face)")]


def test_it_offers_todays_rival_the_learner_and_a_friend_before_and_after_a_match(player):
    assert offers(player.page) == ["/daily", "mind", "/duels"]
    assert "ladder.css" not in player.page.response.text
    for _ in range(3):
        page = player.throw("rock")
    assert offers(page) == ["/daily", "mind", "/duels"]


def test_one_tap_starts_an_endless_run_against_the_learner(player):
    form = player.throw("rock").soup.select_one("#mind")
    page = player.post(form["action"], **{field["name"]: field["value"] for field in form.select("input")})
    assert (page.soup.h1.text, page.hook("score")) == ("Endless", "0-0")
    assert "learns your habits" in page.text


def test_it_shows_the_streak_until_that_is_broken(player, days_later):
    player.post("/daily")
    play_on(player, ["rock"] * 20)
    for shown in (True, True, False):
        assert ("1 day in a row" in player.get("/").soup.select_one("#to-daily").text) is shown
        days_later(1)


@pytest.mark.parametrize(("opponent", "offered"), [("random", False), ("learner", True)])
def test_a_random_throw_is_offered_only_against_the_learner(player, opponent, offered):
    page = player.start("best-of-3", opponent)
    assert bool(page.soup.select("[name=randomise]")) is offered
    assert page.soup.select("#typed-gesture")


@pytest.mark.parametrize(
    ("path", "fields"),
    [("/daily", {}), ("/duels", {}), ("/new", {"format": "twenty-rounds", "opponent": "copycat"})],
)
def test_other_games_have_no_typing_box_but_still_take_typed_words(player, path, fields):
    assert not player.post(path, **fields).soup.select("#typed-gesture, [name=randomise]")
    assert player.throw(" ROCK! ").alert is None
