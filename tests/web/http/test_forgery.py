"""Arriving from elsewhere: by another site's form, or by a link that has lapsed."""

import pytest

from tests.player import Player


def choose_spanish(app, origin):
    """With no cookie, which is how a browser sends another site's form."""
    return app.test_client().post("/language", data={"language": "es"}, headers={"Origin": origin})


@pytest.mark.parametrize("origin", ["http://other.example", "http://localhost.example", "null"])
def test_another_sites_form_cannot_replace_a_players_cookie(app, origin):
    answer = choose_spanish(app, origin)
    assert answer.status_code == 403
    assert "Set-Cookie" not in answer.headers


@pytest.mark.parametrize("origin", ["http://localhost", "https://localhost", "https://school.example"])
def test_a_newcomer_chooses_a_language_at_any_of_the_sites_own_addresses(make_app, origin):
    assert choose_spanish(make_app(BASE_URL="https://school.example"), origin).status_code == 303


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


def test_a_new_player_gets_a_token_of_their_own(player):
    room = player.post("/rooms").path
    page = player.post(f"{room}/new-player")
    assert page.fields("language")["csrf_token"]
    assert player.submit("language", language="en").status == 200
