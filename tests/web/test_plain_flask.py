"""What the manuals of Flask, Jinja and Flask-WTF promise is true here too."""

from flask import render_template_string
from jinja2 import pass_context

from tests.player import Player


def test_a_template_function_can_ask_for_its_context(make_app):
    app = make_app()
    app.add_template_global(pass_context(lambda context: context["word"]), "recall")
    with app.test_request_context():
        assert render_template_string("{{ recall() }}", word="rock") == "rock"


def test_an_async_view_is_handed_to_flasks_adapter(make_app):
    app = make_app()
    app.async_to_sync = lambda view: lambda: f"adapted {view.__name__}"  # asgiref is not installed

    @app.get("/later")
    async def later():
        pass

    assert app.test_client().get("/later").text == "adapted later"


def test_a_token_that_another_worker_signed_is_good_and_another_players_is_not(make_app, monkeypatch):
    first, second = make_app(), make_app()
    mia, sam = Player(first).arrive(), Player(first).arrive()
    monkeypatch.setattr("itsdangerous.TimestampSigner.get_timestamp", lambda _signer: 2_000_000_000)
    elsewhere = Player(second)
    elsewhere.client.set_cookie("rps_session", mia.client.get_cookie("rps_session").value)
    assert elsewhere.arrive().token != mia.token
    assert elsewhere.post("/new", csrf_token=mia.token).status == 200
    for wrong in (sam.token, "", "ü", mia.token[:-2]):
        assert mia.post("/new", csrf_token=wrong).status == 400


def test_flask_wtfs_switch_turns_the_check_off(make_app):
    assert make_app(WTF_CSRF_ENABLED=False).test_client().post("/new").status_code == 303


def test_a_new_player_gets_a_token_of_their_own(player):
    room = player.post("/rooms").path
    page = player.post(f"{room}/new-player")
    assert page.fields("language")["csrf_token"]
    assert player.submit("language", language="en").status == 200
