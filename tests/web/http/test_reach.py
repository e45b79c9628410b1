"""A link that others may be unable to open says so beside it."""

import pytest

from tests.player import Page, Player
from tests.web.daily.test_playing import play_today
from tests.web.http.test_site import link_of
from tests.web.ladder.climbing import climb


@pytest.mark.parametrize(
    ("host", "reach"),
    [
        ("localhost:8000", "computer"),
        ("rps.localhost", "computer"),
        ("127.0.0.1", "computer"),
        ("[::1]:8000", "computer"),
        ("0.0.0.0", "computer"),
        ("192.168.1.20:8000", "network"),
        ("10.0.0.5", "network"),
        ("172.20.10.2:8000", "network"),
        ("100.64.0.9", "network"),
        ("[fd00::5]:8000", "network"),
        ("mias-laptop:8000", "network"),
        ("mias-laptop.local:8000", "network"),
        ("rps.school.internal", "network"),
        ("school.example", None),
        ("192.168.1.20.example", None),
        ("172.32.0.1", None),
    ],
)
def test_a_links_address_decides_how_far_it_works(app, host, reach):
    link, page = link_of(app.test_client(), base_url=f"http://{host}")
    assert link.startswith(f"http://{host}/d/")
    assert page.hook("reach") == reach
    assert ("make share" in page.text) == (reach == "computer")
    assert ("make online" in page.text) == (reach is not None)


def test_a_shared_laptops_public_address_is_not_taken_to_be_open_to_all(make_app):
    address = "http://172.32.0.1:8000"
    client = make_app(SHARING=True, BASE_URL=address).test_client()
    assert link_of(client, base_url=address)[1].hook("reach") == "network"


def pages_with_a_link(app):
    player = Player(app).arrive("/duels")
    yield "duel", player.post("/duels", name="Mia")
    yield "group", (group := player.post("/groups", name="Mia"))
    friend = Player(app).arrive(group.path.removesuffix("/play"))
    yield "group, for a guest", friend.submit("join", name="Bo")
    yield "wall", (projector := player.post("/rooms"))
    yield "host's link", Page(player.client.get(f"{projector.path}/host-link"))
    yield "another device", player.post("/devices")
    climb(player, 3)
    yield "challenge", player.submit("challenges", name="Mia")
    yield "daily rival", play_today(player)


@pytest.mark.parametrize(
    ("address", "reach"),
    [(None, "computer"), ("http://192.168.1.20:8000", "network"), ("http://school.example", None)],
)
def test_every_kind_of_link_has_the_note_beside_it(make_app, address, reach):
    for kind, page in pages_with_a_link(make_app(BASE_URL=address)):
        link = page.soup.select_one(".link-box, .doorway .address")
        notes = link.find_parent(class_=["stage", "banner", "card"]).select("[data-reach]")
        assert [note["data-reach"] for note in notes] == ([reach] if reach else []), kind
