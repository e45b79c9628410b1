from datetime import UTC, datetime, timedelta

import pytest
from babel.dates import format_date

from app.game.activities.league import HOUSE
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.rooms.conftest import Classroom


class PretendClass(Classroom):
    def __init__(self, app):
        self.app = app
        self.host = Player(app).arrive("/rooms")
        self.url = self.host.submit("rooms", pretend="yes").path

    def step(self):
        """As the projector's script takes one. It says whether anything moved."""
        fields = {"csrf_token": self.host.token, "watched": "yes"}
        return {303: True, 204: False}[self.host.client.post(f"{self.url}/step", data=fields).status_code]

    def run(self):
        assert not all(self.step() for _ in range(100))
        return self.projector()


@pytest.fixture
def pretend(app):
    return PretendClass(app)


def test_a_form_that_is_sent_twice_makes_one_class_of_24(app):
    host = Player(app).arrive("/rooms")
    fields = host.page.fields("rooms") | {"pretend": "yes"}
    first, second = host.post("/rooms", **fields), host.post("/rooms", **fields)
    assert first.path == second.path
    assert len({name.text for name in second.soup.select("#arrivals li")}) == 24


def test_its_lobby_starts_the_first_lesson_in_one_tap(pretend, room):
    assert not room.projector().soup.select(".first-lesson")
    assert pretend.host.submit("start").soup.select_one("#summary progress")["max"] == str(24 * 40)


@on_both_databases
def test_a_step_is_one_throw_each_and_every_round_is_pooled(pretend):
    pretend.experiment(rounds=2, opponent="learner", throws="both")
    assert pretend.host.submit("step").hook("rounds") == "24"
    assert pretend.host.submit("step").hook("rounds") == "48"
    assert not pretend.host.page.offers("step")
    assert not pretend.step()
    assert [row["randomised"] for row in pretend.rows()].count("true") == 24


@pytest.mark.parametrize(
    "settings",
    [
        {"opponent": "trio"},
        {"opponent": "stranger", "rules": "lizard-spock"},
        {"opponent": "classmate", "homework": "yes"},
    ],
)
def test_they_finish_an_experiment(pretend, settings):
    pretend.experiment(rounds=2, **settings)
    assert "24 of 24 finished" in pretend.run().text


@on_both_databases
def test_they_finish_a_knockout_a_line_up_and_a_league(pretend):
    pretend.command("start", activity="knockout")
    assert pretend.run().hook("champion")
    pretend.command("start", activity="line-up")
    assert len(pretend.run().soup.select(".order .placed")) == 24
    pretend.command("start", activity="league", rounds=20)
    pretend.command("begin")
    assert pretend.command("step").hook("champion")
    assert len({row["player"] for row in pretend.host.table(f"{pretend.url}/league.csv")}) == 24 + len(HOUSE)


def test_nobody_throws_for_a_real_student_and_only_the_host_can_step(pretend):
    (ann,) = pretend.join("Ann")
    pretend.command("start", activity="line-up")
    assert pretend.step()
    assert not pretend.step()
    assert not ann.get().offers("step")
    assert ann.post(f"{pretend.url}/step").response.status_code == 403
    ann.get(pretend.url)
    ann.throw("rock")
    assert pretend.projector().offers("step")
    marks = [(row["player"] == "Ann", row["pretend"]) for row in pretend.rows()]
    assert sorted(marks) == [(False, "true")] * 24 + [(True, "false")]


def test_a_host_who_plays_too_steps_from_their_seat(pretend):
    pretend.command("join", name="Teacher")
    pretend.experiment(rounds=2)
    pretend.host.get(f"{pretend.url}/play")
    assert pretend.host.submit("step").path == f"{pretend.url}/play"
    assert len(pretend.rows()) == 24


def test_a_paused_projector_takes_no_steps(pretend):
    assert pretend.experiment(rounds=2).offers("step")
    assert not pretend.command("wall", paused="yes").offers("step")


def test_a_step_moves_nobody_in_a_real_room(room):
    room.join("Ann")
    assert not room.experiment(rounds=2).offers("step")
    assert room.command("step").hook("pretend") is None
    assert room.rows() == []


def test_a_removed_student_stops_and_no_seat_of_theirs_can_be_given_away(pretend):
    first, second = (
        name["id"].removeprefix("seat-") for name in pretend.projector().soup.select("#arrivals li")[:2]
    )
    pretend.experiment(rounds=1)
    pretend.command("remove", seat=first)
    assert "23 of 23 finished" in pretend.run().text
    assert pretend.command("free", seat=second).response.status_code == 400


def test_every_page_says_what_it_is(pretend):
    (ann,) = pretend.join("Ann")
    link = pretend.host.get(f"{pretend.url}/host-link").soup.select_one("#link")["value"]
    pages = [ann.page, Player(pretend.app).get(pretend.url), Player(pretend.app).get(link)]
    pretend.experiment(rounds=1)
    pages += [
        ann.get(),
        *(pretend.host.get(pretend.url + end) for end in ("", "/manage", "/compare", "/host-link")),
    ]
    assert all("This is a pretend class." in page.soup.select_one("[data-pretend]").text for page in pages)


def test_its_league_has_200_rounds_at_most(pretend):
    assert "200 or less" in pretend.command("start", activity="league", rounds=201).alert
    pretend.command("start", activity="league", rounds=200)
    assert "200 or less" in pretend.command("begin", rounds=201).alert
    assert pretend.command("begin").offers("step")


def test_an_address_may_start_30_in_an_hour(make_app, monkeypatch):
    monkeypatch.setattr("app.web.rooms.pretending.CLASS_SIZE", 1)
    app = make_app()
    first, second = (Player(app).arrive("/rooms") for _ in range(2))
    for _ in range(30):
        assert (
            first.client.post("/rooms", data={"csrf_token": first.token, "pretend": "yes"}).status_code == 303
        )
    refused = second.post("/rooms", pretend="yes")
    assert refused.response.status_code == 429
    assert "30 pretend classes" in refused.text
    assert second.post("/rooms").response.status_code == 200


def test_it_lasts_7_idle_days(pretend, days_later):
    days_later(6)
    pretend.host.get("/rooms")
    pretend.experiment(rounds=1)
    days_later(6)
    assert pretend.projector().response.status_code == 200
    days_later(2)
    assert pretend.projector().response.status_code == 404


@on_both_databases
def test_the_list_of_rooms_gives_each_ones_date_and_size_newest_first(room, days_later):
    def listed():
        return [row.select_one("small").text for row in room.host.get("/rooms").soup.select(".list li")]

    def day(later):
        return format_date(today + timedelta(days=later), locale="en") + " UTC"

    today = datetime.now(UTC)
    _ann, bob = room.join("Ann", "Bob")
    bob.post(f"{room.url}/leave")
    days_later(1)
    room.host.get("/rooms")
    room.host.submit("rooms", pretend="yes", title="Trial")
    assert listed() == [f"{day(1)} · 24 players · Pretend class", f"{day(0)} · 1 player"]
    days_later(1)
    room.experiment(rounds=1)
    assert listed()[0] == f"{day(2)} · 1 player"
