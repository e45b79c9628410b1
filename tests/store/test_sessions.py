import json
from datetime import UTC, datetime

import pytest
from flask import request, session
from sqlalchemy import func, select

from app.store.database import schema, sweep
from tests.player import Player


def days_left(player):
    return round(
        (player.client.get_cookie("rps_session").expires - datetime.now(UTC)).total_seconds() / 86400
    )


def count_rows(engine):
    with engine.connect() as connection:
        counts = {
            name: connection.scalar(select(func.count()).select_from(t))
            for name, t in schema.metadata.tables.items()
        }
    return {name: count for name, count in counts.items() if count and name != "site"}


def test_the_cookie_lasts_two_days_then_400_from_each_post(player):
    cookie = player.client.get_cookie("rps_session")
    assert (cookie.http_only, cookie.same_site, cookie.secure, days_left(player)) == (True, "Lax", False, 2)
    player.throw("")
    assert days_left(player) == 400


def test_any_accepted_post_renews_the_stored_session(player, days_later):
    player.throw("rock")
    days_later(399)
    player.post("/rooms")
    days_later(399)
    assert player.tallies()["games"] == 1
    days_later(2)
    assert player.tallies()["games"] == 0


def test_a_session_is_json_with_a_format_version_under_a_hashed_id(player, engine):
    with engine.connect() as connection:
        row = connection.execute(select(schema.players)).one()
        browser = connection.execute(select(schema.browsers)).one()
    assert json.loads(row.session)["format"] == 1
    assert player.client.get_cookie("rps_session").value not in (*row, *browser)


@pytest.mark.parametrize("cookie", ["chosen-by-the-client", '"a\\000b"', "x" * 4000, "ü"])
def test_an_unknown_cookie_gives_a_fresh_session_under_a_new_id(app, cookie):
    response = app.test_client(use_cookies=False).get("/", headers={"Cookie": f"rps_session={cookie}"})
    assert response.status_code == 200
    assert len(response.headers["Set-Cookie"].partition(";")[0]) == len("rps_session=") + 43


def test_a_slow_get_cannot_erase_a_throw(make_app):
    slow_site, other_worker = make_app(), make_app()
    player = Player(other_worker).arrive()

    @slow_site.after_request
    def throw_in_the_meantime(response):
        session["nickname"] = request.path
        player.throw("rock")
        return response

    cookie = f"rps_session={player.client.get_cookie('rps_session').value}"
    assert slow_site.test_client(use_cookies=False).get("/", headers={"Cookie": cookie}).status_code == 200
    assert player.tallies()["games"] == 1


def test_each_database_has_its_own_secret_which_every_worker_shares(make_app, tmp_path):
    secret = make_app().secret_key
    assert make_app().secret_key == secret
    assert make_app(DATABASE_URL=f"sqlite:///{tmp_path}/other.db").secret_key != secret
    assert make_app(SECRET_KEY="given").secret_key == "given"


def test_the_sweep_takes_what_has_expired_and_all_that_belongs_to_it(app, player, engine, days_later):
    Player(app).arrive()
    player.start("single", "learner")
    player.throw("rock")
    player.post("/duels")
    room = player.post("/rooms").path
    player.post(f"{room}/start", activity="experiment")
    player.post(f"{room}/join")
    player.throw("rock")
    left = count_rows(engine)
    of_a_room = ["rooms", "hosts", "seats", "activities", "room_tables", "room_rounds"]
    for days, gone in [
        (3, []),
        (28, ["duels"]),
        (368, []),
        (2, [*of_a_room, "players", "browsers", "history", "learners"]),
    ]:
        days_later(days)
        with engine.begin() as connection:
            sweep.sweep(connection)
        assert set(gone) <= set(left)
        left = {name: 1 for name in left if name not in gone}
        assert count_rows(engine) == left


def test_an_ordinary_request_sets_off_the_sweep(make_app, player, engine, days_later):
    days_later(3)
    make_app().test_client().get("/healthz").close()
    assert count_rows(engine) == {}


def test_a_session_has_its_csrf_token_from_the_start(app):
    with Player(app).arrive("/stats").client.session_transaction() as stored:
        assert stored["csrf_token"]


def test_copies_of_the_site_on_one_host_name_each_keep_their_player(make_app, player, tmp_path):
    player.throw("rock")
    players = [player]
    for throws in (2, 3):
        neighbour = Player(make_app(DATABASE_URL=f"sqlite:///{tmp_path}/{throws}.db"))
        neighbour.client._cookies = player.client._cookies  # one browser
        neighbour.arrive().start("endless")
        for _ in range(throws):
            neighbour.throw("rock")
        players.append(neighbour)
    assert [each.tallies()["games"] for each in players] == [1, 2, 3]


def test_an_expired_session_gives_up_its_cookie(player, days_later):
    old_cookie = player.client.get_cookie("rps_session").value
    days_later(3)
    player.get("/")
    assert player.client.get_cookie("rps_session").value != old_cookie
