"""A host's forms that come late or twice, and two screens that show one room."""

from tests.player import Player
from tests.web.rooms.test_credit import another_room, play_once
from tests.web.rooms.test_hosting import on_the_projector, press, settings


def second_device(room):
    link = room.host.get(f"{room.url}/host-link").soup.select_one("#link")["value"]
    device = Player(room.app).arrive(link)
    device.submit("host")
    return device


def test_a_comparison_on_the_projector_does_not_give_the_class_another_rooms_code(room):
    code = play_once(another_room(room, title="Year 9"))
    play_once(room)
    projector = press(room, room.host.get(f"{room.url}/manage"), "Compare two")
    assert projector.soup.select("[data-chart]")
    assert code not in " ".join(caption.text for caption in projector.soup.select("caption"))


def test_a_projector_that_took_the_private_link_says_why_it_cannot_show_another_room(room):
    code = play_once(another_room(room, title="Year 9"))
    play_once(room)
    projector = second_device(room)
    assert room.command("wall", latest=1, a=f"{code}-1", b="1").soup.select("[data-chart]")
    assert "hosts both rooms" in projector.get(room.url).alert


def test_a_reopen_form_that_comes_again_after_the_second_end_does_nothing(room):
    play_once(room)
    sent = room.host.get(f"{room.url}/manage").fields("reopen")
    room.command("reopen", **sent)
    room.host.submit("end")
    room.command("reopen", **sent)
    assert room.projector().soup.select(".verdict")


def test_an_end_form_from_before_reopening_does_not_end_it_again(room):
    room.join("Ann")
    sent = room.experiment().fields("end")
    room.command("end", **sent)
    room.host.get(f"{room.url}/manage")
    room.host.submit("reopen")
    room.command("end", **sent)
    assert room.projector().soup.select("#homework")


def test_an_old_reveal_form_does_not_take_the_projector_from_a_running_activity(room):
    room.join("Ann")
    room.experiment(hidden="yes")
    sent = room.command("end").fields("reveal")
    remote = second_device(room)
    remote.post(f"{room.url}/reveal", **sent | {"csrf_token": remote.token}, step="counts")
    room.experiment()
    remote.post(f"{room.url}/reveal", **sent | {"csrf_token": remote.token}, step="counts")
    assert on_the_projector(room).startswith("Activity 2")


def test_a_start_that_must_ask_first_asks_while_a_comparison_is_on_the_projector(room):
    play_once(room)
    room.experiment()
    room.command("wall", latest=2, a="1", b="2")
    assert room.command("start", activity="experiment", latest=2).soup.select("#anyway")


def test_the_pretend_classs_first_tap_keeps_the_teachers_settings(room):
    room.command("start", **settings(room.projector(), "random") | {"rounds": "60", "hidden": "yes"})
    pretend = another_room(room, pretend="yes")
    press(pretend, pretend.projector(), "Start “Are people")
    assert settings(room.command("end"), "random").items() >= {"rounds": "60", "hidden": "yes"}.items()


def test_a_step_from_another_screen_moves_nobody_while_the_projector_is_paused(room):
    pretend = another_room(room, pretend="yes")
    pretend.experiment()
    pretend.command("wall", paused="yes")
    assert pretend.command("step").hook("rounds") == "0"
