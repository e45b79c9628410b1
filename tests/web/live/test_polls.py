"""What each kind of poll counts as news, and how soon a held one tells it."""

import asyncio

import pytest
from sqlalchemy import event, select, text, update

from app.store.database import schema
from app.store.database.transaction import db
from app.store.live import news, watcher
from app.web.live.watches import Watch, room_poll
from tests.databases import on_both_databases
from tests.front import ask, front_of, held, run
from tests.player import Player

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
        answer = held(player, f"{poll_before(change, Watch.PROGRESS, pace)}?wait=20", hangs_up_after=1)
        return answer is not None and (answer.status_code, answer.headers["Preference-Applied"]) == (
            200,
            "wait",
        )

    assert ends_early("own seat", pace=600)
    assert ends_early("progress", pace=0.02)
    assert not ends_early("progress", pace=600)


@on_both_databases
def test_a_commit_in_the_same_worker_wakes_its_polls_between_looks(app, player, monkeypatch):
    monkeypatch.setattr(watcher, "LOOK_EVERY_SECONDS", 60)
    page, friend = player.post("/duels"), Player(app).arrive()

    async def scene():
        waiting = asyncio.create_task(ask(front_of(app), f"{page.hook('live')}?wait=15"))
        await asyncio.sleep(0.2)
        assert not waiting.done()
        friend.post(f"{page.path}/join")
        assert (await waiting).status_code == 200

    run(scene())


def test_a_held_poll_says_when_the_database_fails_and_works_again_afterwards(player, engine):
    url = f"{player.post('/duels').hook('live')}?wait="
    with engine.begin() as connection:
        connection.execute(text("ALTER TABLE duels RENAME TO away"))
    assert held(player, f"{url}20").status_code == 503
    with engine.begin() as connection:
        connection.execute(text("ALTER TABLE away RENAME TO duels"))
    assert held(player, f"{url}0.1").status_code == 204


@pytest.mark.parametrize("path", ["/live/d/GONE/0", "/live/r/gone/own/0/0", "/live/r/a%00b/all/0/0"])
@on_both_databases
def test_what_is_gone_has_changed(player, path):
    assert held(player, f"{path}?wait=20").status_code == 200


def test_held_news_is_told_just_as_prompt_news_is(player):
    prompt = player.client.get("/live/d/GONE/0")
    waited = held(player, "/live/d/GONE/0?wait=20")
    assert (waited.data, dict(waited.headers)) == (
        prompt.data,
        {**prompt.headers, "Preference-Applied": "wait"},
    )


@pytest.mark.parametrize("wait", ["", "0", "-1", "nan", "soon"])
def test_a_wait_that_makes_no_sense_is_no_wait(player, wait):
    answer = held(player, f"{player.post('/duels').hook('live')}?wait={wait}")
    assert (answer.status_code, answer.headers.get("Preference-Applied")) == (204, None)


def test_answers_that_a_preference_could_change_say_so(player):
    poll = player.post("/duels").hook("live")
    answers = [
        player.client.get(poll),
        held(player, f"{poll}?wait=0.1"),
        held(player, "/live/d/GONE/0?wait=1"),
        player.client.post("/new", data={"csrf_token": player.token}),
        player.client.post(
            "/new", data={"csrf_token": player.token}, headers={"Prefer": "return=representation"}
        ),
    ]
    assert [answer.status_code for answer in answers] == [204, 204, 200, 303, 200]
    assert all("Prefer" in answer.vary for answer in answers)
    assert "Cookie" in answers[-1].vary


def test_a_wait_that_ends_with_no_news_is_answered_just_as_a_prompt_poll_is(player):
    poll = player.post("/duels").hook("live")
    prompt, waited = player.client.get(poll), held(player, f"{poll}?wait=0.2")
    assert (waited.status, dict(waited.headers)) == (
        prompt.status,
        {**prompt.headers, "Preference-Applied": "wait"},
    )


@pytest.mark.parametrize(("still_after", "still_look_every"), [(600, 600), (0, 0.3)])
def test_another_machines_news_is_heard_in_a_lively_room_and_in_a_still_one(
    player, engine, monkeypatch, still_after, still_look_every
):
    monkeypatch.setattr(watcher, "STILL_AFTER_SECONDS", still_after)
    monkeypatch.setattr(watcher, "STILL_LOOK_EVERY_SECONDS", still_look_every)
    poll = player.post("/duels").hook("live")
    assert held(player, f"{poll}?wait=0.1").status_code == 204
    with engine.begin() as connection:
        connection.execute(update(schema.duels).values(version=schema.duels.c.version + 1))
    assert held(player, f"{poll}?wait=10").status_code == 200


def test_in_a_still_room_a_page_that_is_behind_hears_so_at_once(player, monkeypatch):
    monkeypatch.setattr(watcher, "STILL_AFTER_SECONDS", 0)
    monkeypatch.setattr(watcher, "STILL_LOOK_EVERY_SECONDS", 600)
    poll = player.post("/duels").hook("live")
    assert held(player, f"{poll}?wait=0.1").status_code == 204
    assert held(player, f"{poll}99?wait=20", hangs_up_after=5).status_code == 200


@on_both_databases
def test_any_number_of_watched_duels_takes_only_a_few_different_statements(player, engine):
    """The drivers keep each different statement, and a long one is a megabyte."""
    code, statements = player.post("/duels").path.removeprefix("/d/"), set()
    event.listen(engine, "before_cursor_execute", lambda _on, _cursor, sql, *_rest: statements.add(sql))
    with engine.connect() as connection:
        for count in [*range(40), 600, 601, 1500]:
            lists = [*(f"GONE{number}" for number in range(count)), code]
            assert list(news.of_duel_lists(connection, lists)) == [code]
    assert len(statements) <= 10
    assert max(map(len, statements)) < 20_000
