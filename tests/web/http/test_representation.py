import pytest
from flask import request
from sqlalchemy import exc

from tests.player import Page, Player

PREFER = {"Prefer": "return=representation"}


def send(player, path, headers=PREFER, **fields):
    return player.client.post(path, data={"csrf_token": player.token, **fields}, headers=headers)


@pytest.mark.parametrize("prefer", ["return=representation", "wait=5, Return = representation"])
def test_a_throw_is_answered_with_the_page_that_it_leads_to(player, prefer):
    answer = send(player, "/throw", {"Prefer": prefer}, gesture="rock", turn=0)
    assert (answer.status_code, answer.headers["Content-Location"]) == (200, "/result")
    assert answer.headers["Preference-Applied"] == "return=representation"
    assert len(answer.headers.getlist("Set-Cookie")) == 1
    assert Page(answer).hook("you") == "rock"
    assert Page(answer).text == player.get("/result").text


@pytest.mark.parametrize("headers", [{}, {"Prefer": "return=minimal"}])
def test_without_the_preference_a_form_is_redirected(player, headers):
    assert send(player, "/throw", headers, gesture="rock", turn=0).status_code == 303


def test_a_question_asked_again_is_shown_once(player):
    assert Page(send(player, "/throw", gesture="", turn=0)).alert
    assert not player.get("/").alert


def test_a_refusal_is_left_as_it_is(player):
    answer = send(player, "/new", format="no such format")
    assert (answer.status_code, answer.headers.get("Content-Location")) == (400, None)


def test_the_page_after_not_you_belongs_to_the_new_player(app, player):
    room = Player(app).arrive().post("/rooms").path
    player.post(f"{room}/join", name="Mia")
    page = Page(send(player, f"{room}/new-player"))
    assert "Mia" not in page.text
    assert "Sam" in player.post(f"{room}/join", name="Sam", **page.fields("join")).text


def test_a_throw_stands_when_its_page_cannot_be_drawn(make_app):
    app = make_app()

    @app.before_request
    def fail():
        if request.path == "/result":
            raise exc.TimeoutError

    player = Player(app).arrive()
    answer = send(player, "/throw", gesture="rock", turn=0)
    assert (answer.status_code, answer.location) == (303, "/result")
    assert player.tallies()["games"] == 1


def test_the_address_keeps_the_sub_path(make_app):
    player = Player(make_app(BASE_URL="http://localhost/rps")).arrive("/rps/")
    answer = send(player, "/rps/throw", gesture="rock", turn=0)
    assert (answer.headers["Content-Location"], Page(answer).hook("you")) == ("/rps/result", "rock")
