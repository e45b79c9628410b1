import pytest
from limits import RateLimitItemPerMinute
from sqlalchemy import update

from app.store.database import engine as store_engine
from app.store.database.schema import players
from app.web.http import limits
from app.web.solo import views as solo
from tests.databases import on_both_databases
from tests.player import Page, Player


def assert_error_page(page, status):
    assert page.status == status
    assert page.soup.select_one("link[rel=stylesheet]")
    assert page.soup.main.select_one("a[href]")


@on_both_databases
def test_bad_requests_get_a_page_and_lose_nothing(player):
    form = player.throw("rock", "scissors").fields("throw")
    for status, path, fields in [
        (400, "/throw", {"gesture": "rock"}),
        (400, "/throw", {"gesture": "rock", "turn": "one"}),
        (400, "/throw", {"gesture": "rock", "turn": "9" * 5000}),
        (400, "/throw", form),
        (400, "/new", {"format": "best-of-99"}),
        (400, "/new", {"opponent": "cheat"}),
        (400, "/duels", {"format": "endless"}),
        (404, "/nowhere", {}),
        (405, "/stats", {}),
        (413, "/throw", form | {"gesture": "r" * 17_000}),
    ]:
        assert_error_page(player.post(path, **fields), status)
    assert_error_page(player.get("/throw"), 405)
    assert "POST" in player.page.response.headers["Allow"]
    assert (player.get("/").hook("score"), player.page.fields("throw")["turn"]) == ("1-0", form["turn"])


def test_a_form_without_this_sessions_token_has_expired(app, player):
    for token in ("", "forged", Player(app).arrive().token):
        page = player.post("/throw", turn=0, gesture="rock", csrf_token=token)
        assert_error_page(page, 400)
        assert "expired" in page.soup.h1.text
    assert player.tallies()["games"] == 0


def test_a_browser_that_refuses_cookies_is_told_so(app):
    client = app.test_client(use_cookies=False)
    page = Page(client.post("/throw", data=Page(client.get("/")).fields("throw") | {"gesture": "rock"}))
    assert_error_page(page, 400)
    assert "Allow cookies" in page.text


@on_both_databases
def test_a_crash_rolls_back_the_history_with_the_session(player, monkeypatch):
    form = player.page.fields("throw")
    with monkeypatch.context() as broken:
        broken.setattr(solo, "see", lambda url: 1 / 0)
        assert_error_page(player.throw("rock"), 500)
    assert (player.tallies()["games"], player.table("/stats.csv")) == (0, [])
    assert player.post("/throw", **form, gesture="rock").hook("you") == "rock"


@on_both_databases
def test_a_busy_database_gives_503_and_the_same_form_works_later(make_app, monkeypatch):
    monkeypatch.setattr(store_engine, "BUSY_SECONDS", 0.2)
    app = make_app()
    player = Player(app).arrive()
    form = player.page.fields("throw")
    with app.extensions["database"].begin() as other_writer:
        other_writer.execute(update(players).values(version=players.c.version))
        assert_error_page(player.throw("rock"), 503)
        assert player.page.response.headers["Retry-After"] == "5"
        assert player.get("/").status == 200
    assert player.post("/throw", **form, gesture="rock").hook("you") == "rock"


FAILING_COMMITS = {
    "sqlite": (
        500,
        "CREATE TABLE orphans (name TEXT REFERENCES site DEFERRABLE INITIALLY DEFERRED)",
        "CREATE TRIGGER fail AFTER INSERT ON history BEGIN INSERT INTO orphans VALUES ('none'); END",
    ),
    "postgresql": (
        503,
        "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'",
        "CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON history INITIALLY DEFERRED "
        "FOR EACH ROW EXECUTE FUNCTION fail()",
    ),
}


@on_both_databases
def test_a_throw_whose_commit_fails_is_not_acknowledged(player, engine):
    status, *set_up = FAILING_COMMITS[engine.name]
    with engine.begin() as connection:
        for sql in set_up:
            connection.exec_driver_sql(sql)
    assert_error_page(player.throw("rock"), status)
    assert player.tallies()["games"] == 0


@pytest.fixture
def tighten(monkeypatch):
    def to_two(name):
        tight = RateLimitItemPerMinute(2, namespace=name)
        monkeypatch.setitem(limits._REFUSALS, tight, limits._REFUSALS[getattr(limits, name)])
        monkeypatch.setattr(limits, name, tight)

    return to_two


def test_too_many_new_players_never_shut_out_existing_ones_or_a_valid_code(app, player, tighten):
    room = player.post("/rooms").path
    tighten("NEW_PLAYERS")
    assert [Player(app).get("/").status for _ in range(2)] == [200, 200]
    refusal = Player(app).get("/")
    assert_error_page(refusal, 429)
    assert 1 <= int(refusal.response.headers["Retry-After"]) <= 60
    assert player.get("/").status == 200
    assert Player(app).get(f"/join?code={room[-6:]}").offers("join")


def test_each_code_lets_in_only_so_many_new_players_however_it_is_spelt(app, player, tighten):
    duel, other_duel = player.post("/duels").path, player.post("/duels").path
    tighten("NEW_PLAYERS_WITH_A_CODE")
    assert [Player(app).get(path).status for path in (duel, duel.lower(), duel)] == [200, 200, 429]
    assert (Player(app).get(other_duel).status, player.get(duel).status) == (200, 200)


@pytest.mark.parametrize(("enabled", "status"), [("on", 429), ("off", 303)])
def test_a_player_may_start_60_duels_and_rooms_an_hour(make_app, enabled, status):
    app = make_app(RATELIMIT_ENABLED=enabled)
    player = Player(app).arrive()
    sent = [player.client.post(path, data={"csrf_token": player.token}) for path in ["/duels", "/rooms"] * 31]
    assert [response.status_code for response in sent] == [303] * 60 + [status] * 2
    assert Player(app).arrive().post("/duels").status == 200


@pytest.mark.parametrize("host", ["a..b", "x" * 64])
def test_an_impossible_host_name_is_refused(app, host):
    assert (
        app.test_client(use_cookies=False).get("/", environ_overrides={"HTTP_HOST": host}).status_code == 400
    )


def test_only_the_latest_unread_question_is_kept(player):
    for entry in ("", "x" * 101):
        player.client.post("/throw", data=player.page.fields("throw") | {"gesture": entry})
    assert "too long" in player.get().alert
