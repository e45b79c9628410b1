import re

from app.store.rooms import seats
from tests.databases import on_both_databases
from tests.player import Page, Player


def names(room):
    return [name.text for name in room.projector().soup.select(".names bdi")]


def test_the_projector_shows_the_code_the_link_and_arrivals(room):
    page = room.host.page
    assert re.fullmatch(r"\w{6}", page.soup.select_one(".room-code").text)
    assert f"http://localhost{room.url}" in page.text
    assert page.soup.select_one(".qr svg")
    assert room.host.poll() == 204
    room.join("<i>Ана</i>")
    assert (room.host.poll(), names(room)) == (200, ["<i>Ана</i>"])


def test_a_code_typed_on_the_home_page_joins_however_it_is_typed(room, player):
    assert player.page.soup.select_one("form[action='/join'] [name=code]")
    code = room.url[-6:].lower()
    assert player.get(f"/join?code= {code[:3]} {code[3:]} ").path == room.url
    page = player.get("/join?code=nope")
    assert (page.status, page.soup.select_one("#code")["value"]) == (404, "nope")
    assert player.get("/join?code=").status == 200


@on_both_databases
def test_two_people_cannot_share_a_nickname(room):
    first, second = room.join("Sam", " sAM ")
    assert "taken" in second.page.alert
    assert "You’re in, Sam!" in first.get().text
    assert "24 characters" in second.submit("join", name="x" * 25).alert
    second.submit("join", name="Sam B")
    second.post(f"{room.url}/join", name="Sam C")
    assert names(room) == ["Sam B", "Sam"]


def test_300_phones_join_from_one_address(app, room):
    for _ in range(300):
        phone = app.test_client()
        assert (
            phone.post(f"{room.url}/join", data=Page(phone.get(room.url)).fields("join")).status_code == 303
        )
    assert len(set(names(room))) == 300


def test_a_full_room_names_its_limit(app, room, monkeypatch):
    monkeypatch.setattr(seats, "MAX_PLAYERS", 2)
    late = Player(app).arrive(room.url)
    room.join("A", "B")
    assert "limit is 2 players" in late.submit("join").alert
    assert not late.page.offers("join")
    room.press("Remove A", on="/manage")
    assert (late.poll(), late.get().offers("join")) == (200, True)


def test_a_locked_room_keeps_its_players_and_admits_nobody(app, room):
    (inside,), outside = room.join("In"), Player(app).arrive(room.url)
    room.command("settings", locked="yes")
    assert "locked" in outside.submit("join").alert
    assert "You’re in" in inside.get().text
    room.command("settings", locked="no")
    assert (outside.poll(), outside.get().offers("join")) == (200, True)


def test_the_host_can_require_generated_nicknames(room):
    room.command("settings", generated_names="yes")
    room.join("Rude")
    assert re.fullmatch(r"\w+ \w+", names(room)[0])


def test_a_removed_student_can_join_again_under_another_nickname(room):
    (student,) = room.join("Rude")
    room.press("Remove Rude", on="/manage")
    assert (names(room), student.poll()) == ([], 200)
    assert "removed you" in student.get().text
    assert student.post(f"{room.url}/throw", turn=0, gesture="rock").status == 403
    assert "taken" in student.post(f"{room.url}/join", name="rude").alert
    student.submit("join", name="Polite")
    assert names(room) == ["Polite"]


def test_not_you_starts_a_new_player(room):
    (computer,) = room.join("First")
    old_cookie = computer.client.get_cookie("rps_session").value
    assert computer.submit("new-player").soup.select_one("[name=name]")["value"] == ""
    assert computer.client.get_cookie("rps_session").value != old_cookie
    computer.submit("join", name="Second")
    assert names(room) == ["Second"]


def test_only_the_host_has_the_controls(room):
    (student,) = room.join("Student")
    assert not student.page.offers("start")
    for action in ("start", "end", "forfeit", "replace", "remove", "settings", "delete", "host"):
        fields = {"activity": "experiment", "seat": 1, "seats": "1-0", "locked": "yes", "key": "güess"}
        assert student.post(f"{room.url}/{action}", **fields).status == 403
    for page in ("manage", "results.csv", "host-link", "host", "host?key=guess"):
        assert student.get(f"{room.url}/{page}").status == 403


@on_both_databases
def test_the_private_link_gives_a_second_device_the_controls(app, room):
    link = room.host.get(f"{room.url}/host-link").soup.select_one("#link")["value"]
    phone = Player(app).arrive(link)
    assert Page(phone.client.get(f"{room.url}/manage")).status == 403
    page = phone.submit("host")
    assert (page.response.request.full_path, page.offers("start")) == (f"{room.url}?", True)
    for shown in (page, room.projector(), room.host.get(f"{room.url}/manage")):
        assert link.partition("key=")[2] not in shown.response.text


def test_the_host_can_play_too_away_from_the_projector(room):
    room.host.get(f"{room.url}/play")
    room.host.submit("join", name="Teacher")
    assert not room.command("start", activity="experiment").offers("throw")
    room.host.get(f"{room.url}/play")
    assert room.host.throw("rock").hook("you") == "rock"


@on_both_databases
def test_rooms_are_listed_until_they_expire(room, days_later):
    (student,) = room.join("Student")
    days_later(399)
    assert "Host" in room.host.get("/rooms").soup.find("a", href=room.url).parent.text
    assert "Host" not in student.get("/rooms").soup.find("a", href=room.url).parent.text
    days_later(2)
    assert "Your rooms" not in student.get("/rooms").text
    assert "expired" in student.get(room.url).text


@on_both_databases
def test_deleting_a_room_tells_its_players(room):
    first, _ = room.join("A", "B")
    room.command("start", activity="experiment")
    room.throw(first, "rock")
    assert room.command("delete").path == "/rooms"
    assert (first.poll(), first.get().status) == (200, 404)
