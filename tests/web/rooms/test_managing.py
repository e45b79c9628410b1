import pytest
from limits import RateLimitItemPerMinute

from app.store.rooms import activities, seats
from app.web.http import limits
from tests.databases import on_both_databases
from tests.player import Player


def rows(page):
    return [row["id"] for row in page.soup.select("#players li")]


def seat_of(room, name):
    return room.host.get(f"{room.url}/manage").soup.find(attrs={"aria-label": f"Remove {name}"})["value"]


def test_a_removed_player_keeps_their_row_but_not_their_name(room):
    room.join("Ann", "Rude", "Cat")
    before = rows(room.host.get(f"{room.url}/manage"))
    page = room.press("Remove Rude", on="/manage")
    assert rows(page) == before
    assert ("Player 2 Removed" in page.text, "Rude" in page.response.text) == (True, False)
    assert not page.soup.select_one(f"#{before[1]} button.danger")
    assert "Rude" not in room.host.get(f"{room.url}/manage").response.text


@on_both_databases
def test_undo_gives_back_the_seat_and_its_score(room):
    ann, bob = room.join("Ann", "Bob")
    room.experiment(opponent="classmate")
    room.play_round([ann, bob], ["rock", "paper"])
    seat = seat_of(room, "Bob")
    room.command("remove", seat=seat)
    assert bob.get().offers("join")
    room.command("restore", seat=seat)
    assert (bob.poll(), bob.get().hook("score"), bob.page.offers("throw")) == (200, "1-0", True)


def test_undo_does_not_give_back_a_forfeited_match(room):
    _, bob = room.join("Ann", "Bob")
    room.command("start", activity="knockout")
    seat = seat_of(room, "Bob")
    room.command("remove", seat=seat)
    room.command("restore", seat=seat)
    assert (bob.get().hook("champion"), bob.page.hook("verdict")) == ("Ann", "loss")


def test_undo_never_gives_one_player_two_seats_or_two_players_one_name(room):
    first, _ = room.join("Rude", "Twin")
    rude, twin = seat_of(room, "Rude"), seat_of(room, "Twin")
    for seat in (rude, twin):
        room.command("remove", seat=seat)
    first.post(f"{room.url}/join", name="Polite")
    assert "already joined again" in room.command("restore", seat=rude).alert
    assert "taken" in room.join("twin")[0].page.alert
    room.command("free", seat=twin)
    assert "You’re in, twin" in room.join("twin")[0].page.text
    assert "taken that nickname" in room.command("restore", seat=twin).alert


@pytest.mark.parametrize("settings", [{}, {"locked": "yes", "generated_names": "yes"}])
@on_both_databases
def test_the_host_can_give_a_seat_back_to_someone_whose_cookie_is_lost(app, room, settings):
    (old,) = room.join("Mia")
    room.experiment()
    score = room.throw(old, "rock").hook("score")
    new = Player(app).arrive(room.url)
    assert "taken" in new.submit("join", name="Mia").alert
    assert new.page.soup.select_one("[name=name]")["value"] == "Mia"
    room.command("settings", **settings)
    room.press("Free Mia", on="/manage")
    assert "I am Mia" in new.get().text
    assert new.post(f"{room.url}/join", name="mia").hook("score") == score
    assert (old.poll(), old.get().offers("throw")) == (200, False)
    assert "I am Mia" not in old.page.text


def test_those_who_left_make_room_and_are_not_waited_for(room, monkeypatch):
    monkeypatch.setattr(seats, "MAX_PLAYERS", 2)
    monkeypatch.setattr(seats, "MAX_SEATS", 5)
    _, computer = room.join("Stays", "Sam")
    room.experiment(rounds=1)
    for number in range(3):
        computer.submit("new-player")
        assert computer.submit("join", name=f"Sam {number}").offers("throw")
    assert "5 players in all" in computer.submit("new-player").text
    assert "0 of 1 finished" in room.projector().text


@on_both_databases
def test_not_you_leaves_every_room_and_duel(app, room):
    partner, leaver = room.join("Partner", "Leaver")
    room.command("start", activity="knockout")
    friend = Player(app).arrive(leaver.post("/duels").path)
    friend.submit("join")
    leaver.get(Player(app).arrive().post("/rooms").path)
    leaver.submit("join")
    leaver.submit("new-player")
    assert (partner.poll(), partner.get().hook("champion")) == (200, "Partner")
    assert "left the duel" in friend.get().text


@pytest.mark.parametrize("activity", ["experiment", "knockout", "line-up"])
def test_a_removed_nickname_leaves_every_screen_and_is_never_champion(room, activity):
    rude, other = room.join("Rude", "Other")
    room.command("start", activity=activity, opponent="classmate", rounds=2)
    for _ in range(1 if activity == "line-up" else 2):
        room.play_round([rude, other], ["paper", "rock"])
    room.command("end")
    assert "Rude" in other.get().text
    room.press("Remove Rude", on="/manage")
    assert other.poll() == 200
    for page in (other.get(), room.projector()):
        assert ("Rude" in page.response.text, page.hook("champion")) == (False, None)


def test_a_locked_room_does_not_invite_a_removed_player_back(room):
    (student,) = room.join("Rude")
    room.press("Remove Rude", on="/manage")
    assert "join again" in student.get().text
    room.command("settings", locked="yes")
    assert "join again" not in student.get().text


@on_both_databases
def test_replacing_the_private_link_ends_other_devices_control(app, room):
    link = room.host.get(f"{room.url}/host-link").soup.select_one("#link")["value"]
    student = Player(app).arrive(link)
    student.submit("host")
    page = room.command("host-link")
    assert ("key=" in page.response.text, "replaced" in page.alert) == (False, True)
    assert (student.poll(), student.get(room.url).offers("start")) == (200, False)
    assert student.get(link).status == 403
    assert (
        Player(app)
        .get(room.host.get(f"{room.url}/host-link").soup.select_one("#link")["value"])
        .offers("host")
    )


def test_manage_updates_by_itself_and_delete_says_so(room):
    room.host.get(f"{room.url}/manage")
    assert room.host.poll() == 204
    room.join("A")
    assert room.host.poll() == 200
    assert "has been deleted" in room.command("delete").alert


def test_a_room_holds_only_so_many_activities(room, monkeypatch):
    monkeypatch.setattr(activities, "MAX_ACTIVITIES", 2)
    assert [room.experiment(anyway="yes").alert for _ in range(2)] == [None, None]
    assert "2 activities at most" in room.experiment(anyway="yes").alert


def test_a_host_may_start_60_activities_an_hour(room):
    form = {"csrf_token": room.host.token, "activity": "experiment", "anyway": "yes"}
    sent = [room.host.client.post(f"{room.url}/start", data=form).status_code for _ in range(61)]
    assert sent == [303] * 60 + [429]


def test_only_so_many_new_players_come_with_one_code(app, room, monkeypatch):
    tight = RateLimitItemPerMinute(2, namespace="tight")
    monkeypatch.setitem(limits._REFUSALS, tight, limits._REFUSALS[limits.NEW_PLAYERS_WITH_A_CODE])
    monkeypatch.setattr(limits, "NEW_PLAYERS_WITH_A_CODE", tight)
    assert [Player(app).get(path).status for path in (room.url, room.url.lower(), room.url)] == [
        200,
        200,
        429,
    ]
    assert Player(app).get(room.host.post("/rooms").path).status == 200


def test_only_the_host_has_the_newer_controls(room):
    (student,) = room.join("Student")
    for action in ("restore", "free", "wall", "reveal", "host-link"):
        assert student.post(f"{room.url}/{action}", seat=1, step="counts", paused="yes").status == 403
    assert student.get(f"{room.url}/compare").status == 403


@pytest.mark.parametrize("activity", ["line-up", "knockout"])
def test_a_rude_nickname_can_be_taken_off_the_projector_after_its_player_has_left(room, activity):
    rude, _ann = room.join("Rude", "Ann")
    room.command("start", activity=activity)
    rude.post(f"{room.url}/leave")
    assert "Rude" in room.projector().text
    assert "Rude Has left" in room.host.get(f"{room.url}/manage").text
    room.press("Remove Rude", on="/manage")
    assert "Rude" not in room.projector().response.text

    seat = room.host.get(f"{room.url}/manage").soup.select_one("[form=restore]")["value"]
    assert room.command("restore", seat=seat).soup.select_one("#players h2").text == "1 player"
    assert "Rude" in room.projector().text
