"""What each kind of poll counts as news, and how soon a held one tells it."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from sqlalchemy import select, text, update

from app import holding
from app.store import lookout, schema
from app.store.transaction import db
from app.web.live.watches import Watch, room_poll
from tests.databases import on_both_databases
from tests.player import Player

MAY_HOLD = {holding.ENVIRON_KEY: holding.Holding(places=1, must_end=lambda: False)}
rooms, seats = schema.rooms.c, schema.seats.c
CHANGES = {
    "version": update(schema.rooms).values(version=rooms.version + 1),
    "phase": update(schema.rooms).values(phase=rooms.phase + 1),
    "progress": update(schema.rooms).values(progress=rooms.progress + 1),
    "own seat": update(schema.seats).where(seats.nickname == "Mia").values(version=seats.version + 1),
    "other seat": update(schema.seats).where(seats.nickname == "Sam").values(version=seats.version + 1),
}


@pytest.fixture
def poll_before(app, player, engine):
    """Draw Mia's poll URL, and then make one change."""
    room = player.post("/rooms").path
    for name in ("Mia", "Sam"):
        Player(app).arrive(room).post(f"{room}/join", name=name)

    def draw(change, watch, pace=0.0):
        with app.test_request_context():
            mia = db().execute(select(schema.seats).where(seats.nickname == "Mia")).one()
            url = room_poll(db().execute(select(schema.rooms)).one(), watch, mia, pace)
        with engine.begin() as connection:
            connection.execute(CHANGES[change])
        return url

    return draw


@pytest.mark.parametrize(
    ("watch", "news"),
    [
        (Watch.OWN, {"phase", "own seat"}),
        (Watch.PROGRESS, {"phase", "own seat", "progress"}),
        (Watch.ALL, {"version", "own seat", "other seat"}),
    ],
)
@on_both_databases
def test_a_poll_hears_of_what_its_page_shows(player, poll_before, watch, news):
    for pace in (0, 600):
        heard = {
            name for name in CHANGES if player.client.get(poll_before(name, watch, pace)).status_code == 200
        }
        assert heard == news


def test_own_news_ends_the_wait_and_other_peoples_keeps_to_the_pace(player, poll_before):
    def ends_early(change, pace):
        """Its client is first checked on when it has been held for a second."""
        checks = []
        offer = {holding.ENVIRON_KEY: holding.Holding(1, lambda: checks.append(True) or True)}
        answer = player.client.get(f"{poll_before(change, Watch.PROGRESS, pace)}?wait=20", environ_base=offer)
        assert (answer.status_code, answer.headers["Preference-Applied"]) == (200, "wait")
        return not checks

    assert ends_early("own seat", pace=600)
    assert ends_early("progress", pace=0.02)
    assert not ends_early("progress", pace=600)


@on_both_databases
def test_a_commit_in_the_same_worker_wakes_its_polls_between_looks(app, player, monkeypatch):
    monkeypatch.setattr(lookout, "LOOK_EVERY_SECONDS", 60)
    monkeypatch.setattr(lookout, "CHECK_CLIENT_EVERY_SECONDS", 0)
    page, friend, has_waited = player.post("/duels"), Player(app).arrive(), Event()
    offer = {holding.ENVIRON_KEY: holding.Holding(1, must_end=lambda: bool(has_waited.set()))}
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(player.client.get, f"{page.hook('live')}?wait=25", environ_base=offer)
        assert has_waited.wait(20)
        friend.post(f"{page.path}/join")
        assert waiting.result(timeout=15).status_code == 200


def test_a_held_poll_says_when_the_database_fails_and_works_again_afterwards(player, engine):
    url = f"{player.post('/duels').hook('live')}?wait="
    with engine.begin() as connection:
        connection.execute(text("ALTER TABLE duels RENAME TO away"))
    assert player.client.get(f"{url}20", environ_base=MAY_HOLD).status_code == 503
    with engine.begin() as connection:
        connection.execute(text("ALTER TABLE away RENAME TO duels"))
    assert player.client.get(f"{url}0.1", environ_base=MAY_HOLD).status_code == 204


@pytest.mark.parametrize("path", ["/live/d/GONE/0", "/live/r/gone/own/0/0", "/live/r/a%00b/all/0/0"])
@on_both_databases
def test_what_is_gone_has_changed(player, path):
    assert player.client.get(f"{path}?wait=20", environ_base=MAY_HOLD).status_code == 200


def test_held_news_is_told_just_as_prompt_news_is(player):
    prompt = player.client.get("/live/d/GONE/0")
    held = player.client.get("/live/d/GONE/0?wait=20", environ_base=MAY_HOLD)
    assert (held.data, dict(held.headers)) == (prompt.data, {**prompt.headers, "Preference-Applied": "wait"})


@pytest.mark.parametrize("wait", ["", "0", "-1", "nan", "soon"])
def test_a_wait_that_makes_no_sense_is_no_wait(player, wait):
    answer = player.client.get(f"{player.post('/duels').hook('live')}?wait={wait}", environ_base=MAY_HOLD)
    assert (answer.status_code, answer.headers.get("Preference-Applied")) == (204, None)
