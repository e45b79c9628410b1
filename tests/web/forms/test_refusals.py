"""A form that is asked again."""

from sqlalchemy import select

from app.store.database import schema
from tests.web.devices.test_linking import another_browser


def stored_bytes(engine):
    with engine.connect() as connection:
        texts = [*connection.scalars(select(schema.players.c.session))]
        texts += connection.scalars(select(schema.browsers.c.notes))
    return sum(len(text.encode()) for text in texts if text)


def test_junk_in_it_is_not_kept_and_the_rest_only_for_the_next_page(player, engine):
    before = stored_bytes(engine)
    for junk in ({"junk": "\x01" * 5000}, {f"junk{number}": "\x01" * 50 for number in range(90)}):
        player.client.post("/rooms", data={"csrf_token": player.token, "title": "x" * 101, **junk})
        assert 0 < stored_bytes(engine) - before < 2000
    assert player.get("/rooms").form("rooms").fields["title"].startswith("xxx")
    assert stored_bytes(engine) == before


def test_the_message_reaches_the_browser_that_sent_it(app, player):
    room = player.post("/rooms").path
    phone = another_browser(app, player)
    phone.client.post(f"{room}/start", data={"csrf_token": phone.token, "activity": "knockout"})
    assert player.get(room).alert is None
    assert phone.get(room).alert == "That needs at least 2 players."
