import pytest

from tests.player import Player

ALREADY = "That round was already played."


@pytest.fixture(params=["solo", "duel"])
def thrower(request, app, player):
    if request.param == "duel":
        friend = Player(app).arrive(player.post("/duels").path)
        friend.submit("join")
        friend.throw("rock")
        player.get()
    return player


def test_a_retry_gets_no_word_and_any_other_stale_throw_is_told(thrower):
    old_tab = thrower.page.fields("throw")
    thrower.throw("paper")
    assert thrower.submit("throw", **old_tab, gesture=" P ").alert is None
    page = thrower.submit("throw", **old_tab, gesture="scissors")
    assert (page.alert, page.hook("you")) == (ALREADY, "paper")


def test_the_same_gesture_from_an_earlier_round_is_no_retry(thrower):
    old_tab, action = thrower.page.fields("throw"), thrower.page.soup.select_one("#throw")["action"]
    thrower.throw("paper")
    latest_tab = thrower.page.fields("throw")
    thrower.throw("paper")
    assert thrower.post(action, **latest_tab, gesture="paper").alert is None
    assert thrower.post(action, **old_tab, gesture="paper").alert == ALREADY


@pytest.mark.parametrize("sent", [{"randomise": "yes"}, {"gesture": "Towel"}])
def test_a_random_throw_or_a_forfeit_can_be_retried_too(player, sent):
    old_tab = player.page.fields("throw")
    assert [player.post("/throw", **old_tab, **sent).alert for _ in range(2)] == [None, None]
    assert player.post("/throw", **old_tab, gesture="rock").alert == ALREADY
    assert player.tallies()["games"] == 1
