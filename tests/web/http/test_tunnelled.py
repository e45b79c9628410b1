"""Behind the tunnel, visitors and this computer's own browser both come from loopback."""

import pytest
from flask import request

from tests.player import Page
from tests.web.devices.test_handover import LOCALHOST, Browser
from tests.web.http.test_site import link_of

NAME = "some-words.tunnel.test"
PUBLIC = f"https://{NAME}"
AS_FORWARDED = {"Host": NAME, "X-Forwarded-Proto": "https", "X-Forwarded-For": "203.0.113.7"}


@pytest.fixture
def online_at(make_app):
    return lambda address, **settings: make_app(SHARING=True, TUNNEL=True, BASE_URL=address, **settings)


def get(app, path, headers):
    return app.test_client(use_cookies=False).get(path, headers={"Accept": "text/html"} | headers)


@pytest.mark.parametrize("trusted_proxies", ["0", "2"])
def test_a_visitors_own_headers_change_no_link(online_at, trusted_proxies):
    own = {"X-Forwarded-Host": "other.test", "X-Forwarded-Prefix": "/other", "X-Forwarded-Proto": "http"}
    response = get(online_at(PUBLIC, TRUSTED_PROXIES=trusted_proxies), "/duels", AS_FORWARDED | own)
    preview = Page(response).soup.find("meta", property="og:image")["content"]
    assert preview.startswith(f"{PUBLIC}/static/")
    assert "other.test" not in response.text
    assert '"/other' not in response.text
    assert {"Secure", "Path=/"} <= set(response.headers["Set-Cookie"].split("; "))


def test_a_visitors_address_is_the_last_that_was_forwarded(online_at):
    app = online_at(PUBLIC)
    app.add_url_rule("/address", view_func=lambda: request.remote_addr)
    forwarded = {"X-Forwarded-For": "127.0.0.1, 198.51.100.4, 203.0.113.7"}
    assert get(app, "/address", AS_FORWARDED | forwarded).text == "203.0.113.7"


@pytest.mark.parametrize(
    "headers",
    [
        AS_FORWARDED | {"X-Forwarded-Host": "localhost:8000"},
        AS_FORWARDED | {"Host": "localhost:8000"},
        {"Host": "localhost:8000", "X-Forwarded-For": "127.0.0.1"},
        {"Host": "localhost:8000", "X-Forwarded-For": ""},
        {"Host": NAME},
    ],
)
def test_no_visitor_is_handed_over_as_this_computer_is(online_at, headers):
    app = online_at(PUBLIC)
    assert "token=" in get(app, "/rooms", {"Host": "localhost:8000"}).location
    assert get(app, "/rooms", headers).status_code == 200


def test_a_host_keeps_their_room_from_one_evening_to_the_next(online_at):
    browser = Browser()
    room = browser.host_a_room(online_at(PUBLIC), LOCALHOST)
    assert browser.hosts(online_at("https://other-words.tunnel.test"), LOCALHOST, room)
    assert browser.visited[-1] == f"https://other-words.tunnel.test{room}/manage"


def test_a_link_through_the_tunnel_says_that_it_will_not_last(online_at):
    page = link_of(online_at(PUBLIC).test_client(), base_url=PUBLIC)[1]
    assert (page.hook("reach"), "This link stops working" in page.text) == (None, True)


def test_the_cookie_on_localhost_is_one_that_plain_http_keeps(online_at):
    response = get(online_at(PUBLIC), "/", {"Host": "localhost:8000", "Sec-Fetch-Mode": "cors"})
    assert "Secure" not in response.headers["Set-Cookie"]
