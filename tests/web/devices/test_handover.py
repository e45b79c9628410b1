"""One browser, with a cookie for each host name, as the site restarts under different addresses."""

from urllib.parse import urlencode, urljoin

import pytest
from sqlalchemy import select

from app.store.database import schema
from tests.databases import on_both_databases
from tests.player import Page

LOCALHOST, SCHOOL, HOME = "http://localhost:8000", "http://192.0.2.7:8000", "http://198.51.100.4:8000"


class Browser:
    def __init__(self, cookies=None):
        self.cookies = {} if cookies is None else cookies
        self.visited = []

    def request(self, app, url, **options):
        host = url.split("/")[2]
        headers = {"Accept": "text/html,*/*", "Cookie": self.cookies.get(host, "")}
        response = app.test_client(use_cookies=False).open(url, headers=headers, **options)
        if cookie := response.headers.get("Set-Cookie"):
            self.cookies[host] = cookie.partition(";")[0]
        self.visited.append(url)
        return self.request(app, urljoin(url, response.location)) if response.location else Page(response)

    def host_a_room(self, app, origin):
        fields = self.request(app, f"{origin}/rooms").fields("rooms")
        return self.request(app, self.visited[-1], method="POST", data=fields).path

    def hosts(self, app, origin, room):
        return self.request(app, f"{origin}{room}/manage").status == 200


@pytest.fixture
def shared_at(make_app):
    return lambda address: make_app(SHARING=True, BASE_URL=address)


@on_both_databases
def test_a_room_made_on_localhost_is_still_yours_once_shared(app, shared_at):
    browser = Browser()
    room = browser.host_a_room(app, LOCALHOST)
    assert browser.hosts(shared_at(SCHOOL), LOCALHOST, room)
    assert browser.visited[-1] == f"{SCHOOL}{room}/manage"


def test_a_room_made_while_shared_is_still_yours_at_a_new_address(shared_at):
    browser = Browser()
    room = browser.host_a_room(shared_at(SCHOOL), LOCALHOST)
    assert browser.hosts(shared_at(HOME), LOCALHOST, room)
    assert browser.visited[-1].startswith(HOME)


def test_a_mere_visitor_to_localhost_does_not_displace_the_host(app, shared_at):
    browser, site = Browser(), shared_at(SCHOOL)
    browser.request(app, f"{LOCALHOST}/")
    room = browser.host_a_room(site, SCHOOL)
    assert browser.hosts(site, LOCALHOST, room)
    assert browser.hosts(shared_at(HOME), LOCALHOST, room)


@on_both_databases
def test_a_token_works_once(app, shared_at):
    host, onlooker, site = Browser(), Browser(), shared_at(SCHOOL)
    room = host.host_a_room(app, LOCALHOST)
    host.request(site, f"{LOCALHOST}/stats")
    assert onlooker.request(site, host.visited[-2]).path == "/stats"
    assert not onlooker.hosts(site, SCHOOL, room)


@on_both_databases
def test_an_unused_token_expires_and_leaves_no_cookie_in_the_database(app, shared_at, engine, days_later):
    host, site = Browser(), shared_at(SCHOOL)
    room = host.host_a_room(app, LOCALHOST)
    cookie = host.cookies["localhost:8000"]
    link = site.test_client(use_cookies=False).get(f"{LOCALHOST}/", headers={"Cookie": cookie}).location
    with engine.connect() as connection:
        stored = str(connection.execute(select(schema.handovers)).all())
    assert stored != "[]"
    secret = cookie.partition("=")[2]
    assert not any(form in stored + link for form in (secret, secret.encode().hex()))
    days_later(1)
    host.request(site, link)
    assert not host.hosts(site, SCHOOL, room)


def test_only_this_computer_is_given_a_token(app, shared_at):
    browser = Browser()
    browser.host_a_room(app, LOCALHOST)
    browser.request(shared_at(SCHOOL), f"{LOCALHOST}/stats", environ_overrides={"REMOTE_ADDR": "192.0.2.99"})
    assert not any("token" in url for url in browser.visited)


def test_the_scripts_of_a_tab_left_open_on_localhost_still_get_their_pages(shared_at):
    client = shared_at(SCHOOL).test_client()
    assert client.get("/", headers={"Sec-Fetch-Mode": "cors"}).status_code == 200
    assert client.get("/live/d/X/0").status_code == 200


def test_a_player_who_began_at_the_new_address_is_asked_before_localhosts_takes_over(shared_at):
    browser, site = Browser(), shared_at(HOME)
    old_room = browser.host_a_room(shared_at(SCHOOL), LOCALHOST)
    new_room = browser.host_a_room(site, HOME)
    question = browser.request(site, f"{LOCALHOST}/")
    assert "lost for good" in question.text
    assert browser.hosts(site, HOME, new_room)
    browser.request(
        site, HOME + question.path, method="POST", data=question.fields(question.path.rpartition("/")[2])
    )
    assert browser.hosts(site, LOCALHOST, old_room)
    assert browser.visited[-1] == f"{HOME}{old_room}/manage"


def test_a_page_with_a_line_break_is_no_server_error(shared_at):
    assert Browser().request(shared_at(SCHOOL), f"{SCHOOL}/handover?page=%0d%0ax").status < 500


@pytest.mark.parametrize("back", ["https:other.example/", "http://other.example\\@localhost", "other"])
def test_a_player_is_handed_back_to_this_computer_only(make_app, back):
    client = make_app(SHARING=True, BASE_URL="http://192.0.2.7:8000").test_client()
    link = client.get("/", headers={"Accept": "text/html"}).location
    altered = link.replace("back=http://localhost", urlencode({"back": back}))
    assert altered != link
    assert client.get(altered).location == "http://192.0.2.7:8000/"
