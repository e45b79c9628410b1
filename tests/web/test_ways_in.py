"""Arriving from elsewhere: by another site's form, or by a link that has lapsed."""

from urllib.parse import urlencode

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


@pytest.mark.parametrize("link", ["/c/CDFHJKMNPRTW", "/d/CDFHJKMNPRTW", "/r/CDFHJK"])
def test_a_lapsed_link_of_any_kind_offers_the_code_box(app, link):
    page = Player(app).get(link)
    assert page.status == 404
    assert page.offers("join")


@pytest.mark.parametrize("back", ["https:other.example/", "http://other.example\\@localhost", "other"])
def test_a_player_is_handed_back_to_this_computer_only(make_app, back):
    client = make_app(SHARING=True, BASE_URL="http://192.0.2.7:8000").test_client()
    link = client.get("/", headers={"Accept": "text/html"}).location
    altered = link.replace("back=http://localhost", urlencode({"back": back}))
    assert altered != link
    assert client.get(altered).location == "http://192.0.2.7:8000/"
