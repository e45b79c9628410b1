"""Friends' boards."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date

import pytest
from sqlalchemy import event, insert, select, update

from app.game.bots import Action, Bot, Condition, Rule
from app.game.daily import Daily
from app.store.database import schema
from app.store.database.sweep import sweep
from app.web.daily import views
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.bots.building import play_on


@pytest.fixture(autouse=True)
def _always_rock(monkeypatch):
    rival = Bot("Rocky", (Rule(Condition.WON, Action.ROCK),), Action.ROCK)
    monkeypatch.setattr(views, "rival_on", lambda _day: rival)


def throws_for(net):
    return ["paper" if net > 0 else "scissors"] * abs(net) + ["rock"] * (20 - abs(net))


def score(player, net):
    player.post("/daily")
    return play_on(player, throws_for(net))


@pytest.fixture
def link(player):
    score(player, 8)
    return player.submit("challenge", name="Mia").path


def join(app, link, name):
    friend = Player(app).arrive(link)
    friend.submit("join", name=name)
    return friend


def new_board(app):
    return Player(app).arrive().post("/daily/challenge").path


def rows(page):
    return [
        (row["data-entry"], row["data-today"], row["data-week"]) for row in page.soup.select("[data-entry]")
    ]


@contextmanager
def statements(engine):
    run = []

    def note(_connection, _cursor, sql, *_rest):
        run.append(sql)

    event.listen(engine, "before_cursor_execute", note)
    yield run
    event.remove(engine, "before_cursor_execute", note)


@on_both_databases
def test_friends_see_each_others_day_streak_and_week_best_first(app, player, link, at):
    sam = join(app, link, "Sam")
    assert rows(sam.page) == [("Mia", "8", "8"), ("Sam", "", "0")]
    assert (player.get().hook("live") and player.poll(), sam.page.offers("daily")) == (204, True)
    assert rows(score(sam, -3)) == [("Mia", "8", "8"), ("Sam", "-3", "0")]
    assert player.poll() == 200
    at("03-06 12:00")
    score(sam, 12)
    assert rows(player.get()) == [("Sam", "12", "12"), ("Mia", "", "8")]
    assert [streak.text for streak in player.page.soup.select(".member small")] == [
        "2 days in a row",
        "1 day in a row",
    ]
    assert not player.page.soup.select("#rounds, .squares, [data-rules]")
    for moment, week in (("03-11 23:59", "8"), ("03-12 00:00", "0")):
        at(moment)
        assert rows(player.get())[1] == ("Mia", "", week)


def test_a_week_of_0_has_no_place_and_is_ordered_by_today(app, player, link):
    join(app, link, "Idle")
    for name, net in (("Worse", -8), ("Bad", -2)):
        score(join(app, link, name), net)
    assert [name for name, *_ in rows(player.get())] == ["Mia", "Bad", "Worse", "Idle"]
    assert [place.text for place in player.page.soup.select(".place")] == ["1", "", "", ""]


def test_a_member_is_told_that_their_own_link_is_another_board(app, player, link):
    assert "a board of your own" in score(join(app, link, "Sam"), 1).text
    assert "a board of your own" not in player.get("/daily").text


def test_the_link_lasts_and_the_squares_keep_theirs(player, link, at):
    at("03-06 12:00")
    page = score(player, 2)
    assert page.soup.select_one("#link")["value"].endswith("/daily")
    assert player.submit("challenge").path == link
    assert player.get("/ladder").soup.select_one("#challenges a")["href"] == link


def test_a_try_counts_for_its_own_day_and_joining_gives_no_second(app, link, at):
    sam = Player(app).arrive()
    sam.post("/daily")
    at("03-06 12:00")
    play_on(sam, throws_for(5))
    assert rows(sam.post(f"{link}/join", name="Sam"))[1] == ("Sam", "", "5")
    score(sam, 1)
    assert not sam.post(f"{link}/throw", gesture="paper", turn="0").offers("daily")
    assert rows(sam.page)[1] == ("Sam", "1", "6")


def test_the_door_says_what_will_show_and_shows_no_member(app, link):
    join(app, link, "Samantha")
    door = Player(app).get(link)
    assert "will see your nickname, your daily scores" in door.text
    assert (rows(door), door.hook("live"), "Samantha" in door.response.text) == ([], None, False)
    assert "taken" in Player(app).arrive(link).submit("join", name="samantha").alert


@on_both_databases
def test_whoever_leaves_can_come_back_and_whoever_is_removed_cannot(app, player, link):
    sam = join(app, link, "Sam")
    assert (rows(sam.submit("leave")), rows(sam.get(link)), len(rows(player.get()))) == ([], [], 1)
    sam.submit("join", name="Sam")
    entry = player.get().fields("remove")["entry"]
    assert sam.post(f"{link}/remove", entry=entry).status == 403
    player.submit("remove")
    sam.post(f"{link}/leave")
    assert "removed" in sam.post(f"{link}/join", name="Sammy").text
    assert (rows(sam.page), rows(sam.get("/daily")), len(rows(player.get()))) == ([], [], 1)


def test_a_board_outlasts_its_creators_leaving_and_stays_their_link(app, player, link):
    sam = join(app, link, "Sam")
    player.submit("leave")
    assert (rows(sam.get()), player.get("/ladder").soup.select("#challenges")) == ([("Sam", "", "0")], [])
    assert (player.post("/daily/challenge").path, len(rows(player.page))) == (link, 2)


def test_a_creator_whose_new_nickname_is_refused_has_not_joined_again(app, player, link):
    sam = join(app, link, "Sam")
    player.submit("leave")
    assert "taken" in player.post("/daily/challenge", name="Sam").alert
    assert rows(sam.get()) == [("Sam", "", "0")]
    assert rows(player.post("/daily/challenge", name="Mimi"))[0] == ("Mimi", "8", "8")


@on_both_databases
def test_removing_a_friend_who_has_left_removes_nobody_else(app, player, link):
    sam = join(app, link, "Sam")
    player.get()
    sam.submit("leave")
    join(app, link, "Ali")
    assert [name for name, *_ in rows(player.submit("remove"))] == ["Mia", "Ali"]


@on_both_databases
def test_a_player_who_expires_leaves_their_boards(app, player, link, engine):
    join(app, link, "Sam")
    entries = schema.challenge_entries.c
    sam = select(entries.player).where(entries.nickname == "Sam").scalar_subquery()
    with engine.begin() as connection:
        connection.execute(update(schema.players).where(schema.players.c.id == sam).values(expires_at=0))
        sweep(connection)
    assert rows(player.get()) == [("Mia", "8", "8")]
    assert rows(join(app, link, "Sam").page)[1] == ("Sam", "", "0")


@on_both_databases
def test_a_player_who_is_erased_leaves_their_boards(app, player, link):
    join(app, link, "Sam").post("/new-player")
    assert rows(player.get()) == [("Mia", "8", "8")]


def test_nobody_leaves_a_challenge_of_one_try(player):
    player.post("/bot", otherwise="rock")
    assert player.post(f"{player.post('/bot/challenge').path}/leave").status == 400


@on_both_databases
def test_a_board_lasts_while_any_member_plays(app, player, link, at):
    sam = join(app, link, "Sam")
    at("04-01 12:00")
    score(sam, 1)
    at("04-30 12:00")
    assert player.get(link).status == 200
    at("05-02 12:00")
    assert (rows(score(sam, 1)), player.get(link).status) == ([], 404)


def test_an_eleventh_board_is_refused_with_the_limit(app, player):
    for _ in range(10):
        last = player.post(f"{new_board(app)}/join", name="Mia").path
    for path in (f"{new_board(app)}/join", "/daily/challenge"):
        assert "10 boards" in player.post(path, name="Mia").alert
    player.post(f"{last}/leave")
    assert player.post("/daily/challenge", name="Mia").alert is None


@on_both_databases
def test_from_five_finished_tries_the_result_says_what_share_was_beaten(app, player, at):
    score(Player(app).arrive(), -9)
    at("03-06 12:00")
    for net in (1, 2, 3):
        score(Player(app).arrive(), net)
    Player(app).arrive().post("/daily")
    assert "You beat" not in score(player, 3).text
    assert "You beat 100% of the others" in score(Player(app).arrive(), 9).text
    assert "You beat 50% of the others" in player.get().text


@on_both_databases
def test_a_board_of_500_costs_one_query_for_its_scores_and_is_full(app, player, link, engine):
    with statements(engine) as alone:
        player.get(link)
    days, names = Daily().start(date(2027, 3, 5)).finish(date(2027, 3, 5), 9), list(map(str, range(499)))
    with engine.begin() as connection:
        for table, row in (
            (schema.players, lambda id: {"id": id, "session": "", "version": 0, "expires_at": 2**40}),
            (schema.dailies, lambda id: {"player": id, "state": days}),
            (
                schema.challenge_entries,
                lambda id: {
                    "code": link[3:],
                    "player": id,
                    "nickname": id,
                    "nickname_key": id,
                    "removed": False,
                },
            ),
        ):
            connection.execute(insert(table), list(map(row, names)))
    with statements(engine) as crowded:
        player.get(link)
    assert (len(rows(player.page)), crowded) == (500, alone)
    assert sum("challenge_entries" in sql for sql in crowded) == 1
    assert [name for name, *_ in rows(player.get("/daily"))] == ["0", "1", "2", "3", "4", "Mia"]
    assert "full" in Player(app).arrive(link).submit("join").alert


@on_both_databases
def test_a_daily_throw_costs_no_more_statements_for_being_on_ten_boards(app, engine):
    def cost(boards):
        player = Player(app).arrive()
        for _ in range(boards):
            player.post(f"{new_board(app)}/join", name="Mia")
        player.post("/daily")
        with statements(engine) as run:
            for _ in range(20):
                player.throw("paper")
        return [sql for sql in run if not sql.startswith("DELETE")]  # the sweep may come at any time

    assert len(cost(10)) == len(cost(0))


@on_both_databases
def test_friends_on_the_same_boards_can_finish_at_once(app):
    links, friends = [new_board(app) for _ in range(4)], [Player(app).arrive() for _ in range(4)]
    for number, friend in enumerate(friends):
        for link in links[number:] + links[:number]:
            friend.post(f"{link}/join", name=str(number))
        friend.post("/daily")
        play_on(friend, ["paper"] * 19)
    with ThreadPoolExecutor() as threads:
        assert [page.status for page in threads.map(lambda each: each.throw("paper"), friends)] == [200] * 4
    assert [today for _, today, _ in rows(friends[0].get(links[0]))] == ["20"] * 4 + [""]
