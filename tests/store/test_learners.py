"""Catching up on a long history, which takes a while."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from app.game.learner import Learner
from app.store.database import schema
from app.store.database.transaction import db
from app.store.solo import learners
from tests.player import Player


@pytest.fixture
def veteran(player):
    player.start("endless")
    for _ in range(learners.QUICKLY_LEARNED + 1):
        player.throw("rock")
    return player


@pytest.fixture
def while_it_learns(app, veteran, monkeypatch):
    """Starts a match against the learner, and in the middle of its lessons acts in another tab."""

    def start(action):
        other_tab = Player(app)
        other_tab.client.set_cookie("rps_session", veteran.client.get_cookie("rps_session").value)
        other_tab.get("/")
        observe, answers = Learner.observe, []

        def interrupted(*lesson):
            monkeypatch.setattr(Learner, "observe", observe)
            with ThreadPoolExecutor() as other_request:
                answers.append(other_request.submit(action, other_tab).result().status)
            observe(*lesson)

        monkeypatch.setattr(Learner, "observe", interrupted)
        assert veteran.start("endless", "learner").status == 200
        assert answers == [200]

    return start


def test_no_lock_is_held_meanwhile_and_a_throw_made_then_is_kept(veteran, while_it_learns):
    while_it_learns(lambda tab: tab.throw("paper"))
    assert veteran.tallies()["games"] == len(veteran.table("/stats.csv")) == learners.QUICKLY_LEARNED + 2


def test_a_double_tap_starts_the_match_with_a_learner_that_knows_the_player(veteran, while_it_learns):
    while_it_learns(lambda tab: tab.start("endless", "learner"))
    assert "I expected rock" in veteran.throw("rock").text


def test_a_reset_meanwhile_leaves_it_knowing_nothing(while_it_learns, engine):
    while_it_learns(lambda tab: tab.post("/stats/reset"))
    with engine.connect() as connection:
        assert connection.scalar(select(schema.learners.c.state)) is None


def test_a_player_who_was_handed_on_meanwhile_does_not_come_back(veteran, while_it_learns, days_later):
    room = veteran.post("/rooms").path
    days_later(1)  # so that the session is due to be renewed
    while_it_learns(lambda tab: tab.post(f"{room}/new-player"))
    assert veteran.tallies()["games"] == 0


@pytest.mark.parametrize("database_kind", ["postgresql"])
def test_the_session_is_locked_again_before_the_learner_is_saved(veteran, engine, monkeypatch):
    """The other order could deadlock with a throw from another tab."""
    save, free = learners._save, []

    def noted(*learner):
        db()
        with engine.begin() as other_tab:
            free.extend(other_tab.scalars(select(schema.players.c.id).with_for_update(skip_locked=True)))
        return save(*learner)

    monkeypatch.setattr(learners, "_save", noted)
    assert veteran.start("endless", "learner").status == 200
    assert free == []
