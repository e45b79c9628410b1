"""A group of friends gets to its end whoever vanishes, its creator included."""

import pytest

from app.store import clock
from tests.databases import on_both_databases
from tests.player import Player


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock, and gives a way to move it on by some seconds."""
    now = [clock.now()]
    monkeypatch.setattr(clock, "now", lambda: now[-1])
    return lambda seconds: now.append(now[-1] + seconds)


@pytest.fixture
def group(app, wait):
    """Mia, who made it, and then Bo and Cy."""
    mia = Player(app).arrive("/duels")
    link = mia.submit("groups", name="Mia").soup.select_one("#link")["value"]
    friends = [Player(app).arrive(link) for _ in "12"]
    for friend, name in zip(friends, ("Bo", "Cy"), strict=True):
        friend.submit("join", name=name)
    return mia, *friends


def start(player):
    player.get()
    return player.submit("start")


def throw(*pairs):
    for player, gesture in pairs:
        player.get()
        player.throw(gesture)


def awaited(player):
    return [name.text for name in player.get().soup.select("#awaited bdi")]


def go_on(player):
    return player.submit("forfeit", seats=player.get().soup.select_one("#forfeit-all")["value"])


def will_play(player):
    return [name.text for name in player.get().soup.select("form .names li:not(.away) bdi")]


def test_the_groups_link_leads_its_creator_to_their_own_seat(group):
    mia, bo, _ = group
    link = bo.page.path
    assert mia.get(link).path == f"{link}/play"
    start(mia)
    assert mia.get(f"{link}?fbclid=1").offers("throw")
    asked_for = mia.get(f"{link}/manage").soup.select_one("a[href*=projector]")["href"]
    assert mia.get(asked_for).soup.select_one("main.projector")


def test_everyone_sees_who_is_awaited(group):
    mia, bo, cy = group
    start(mia)
    throw((bo, "rock"))
    assert awaited(bo) == ["Mia", "Cy"]
    throw((cy, "rock"))
    assert (bo.poll(), awaited(bo), awaited(mia)) == (200, ["Mia"], [])


@on_both_databases
def test_friends_go_on_without_the_creator_after_half_a_minute_and_start_the_next(group, wait):
    mia, bo, cy = group
    start(mia)
    wait(60)
    throw((bo, "rock"), (cy, "paper"))
    wait(29)
    assert (bo.get().offers("forfeit"), bo.page.soup.select_one("#redraw")["data-seconds"]) == (False, "1")
    wait(1)
    named = bo.get().soup.select_one("#forfeit-all")["value"]
    assert go_on(bo).hook("place") == "2"
    assert bo.post(f"{bo.page.path}/forfeit", seats=named).alert is None

    assert will_play(cy) == ["Bo", "Cy"]
    bo.get()
    assert "places 1 to 2" in start(cy).text
    assert (bo.submit("start").offers("throw"), bo.page.alert) == (True, None)
    assert "Activity 2" in mia.get(f"{bo.page.path}/manage").text
    assert "Activity 3" not in mia.page.text


def test_nobody_but_the_creator_goes_on_early_and_nobody_before_throwing(group, wait):
    mia, bo, cy = group
    start(mia)
    throw((mia, "rock"))
    wait(30)
    named, forfeit = mia.get().soup.select_one("#forfeit-all")["value"], f"{bo.page.path}/forfeit"
    assert "your own throw" in bo.post(forfeit, seats=named).alert
    throw((bo, "paper"))
    assert "half a minute" in bo.post(forfeit, seats=named).alert
    assert cy.get().offers("throw")
    assert go_on(mia).hook("place") == "2"


def test_whoever_has_a_place_can_go_on_without_a_whole_table(group, wait):
    mia, bo, cy = group
    start(mia)
    throw((mia, "rock"), (bo, "rock"), (cy, "paper"))
    assert (awaited(cy), cy.page.offers("start")) == (["Mia", "Bo"], False)
    wait(30)
    assert "at least 2" in go_on(cy).text
    bo.get()
    bo.submit("back")
    assert (cy.poll(), will_play(cy)) == (200, ["Bo", "Cy"])


def test_friends_start_the_first_line_up_if_its_creator_does_not(group, wait):
    _, bo, cy = group
    assert ([name.text for name in bo.get().soup.select(".names bdi")], bo.page.offers("start")) == (
        ["Mia", "Bo", "Cy"],
        False,
    )
    wait(30)
    assert start(bo).offers("throw")
    assert cy.get().offers("throw")


def test_a_creator_who_leaves_holds_nobody_up(group):
    mia, bo, cy = group
    start(mia)
    throw((bo, "rock"), (cy, "paper"))
    assert "projector" not in mia.submit("leave").text
    assert "places 1 to 2" in start(bo).text


def test_friends_get_no_other_controls_and_strangers_none(app, group):
    mia, bo, _ = group
    link, stranger = bo.page.path, Player(app).arrive(bo.page.path)
    assert bo.post(f"{link}/start", activity="knockout").status == 403
    assert stranger.post(f"{link}/start", activity="line-up").status == 403
    start(mia)
    bo.get(link)
    bo.throw("rock")
    assert bo.post(f"{link}/start", activity="line-up", anyway="yes").status == 403
    assert "you threw rock" in bo.post(f"{link}/start", activity="line-up").text
    assert (bo.post(f"{link}/end").status, stranger.post(f"{link}/forfeit", seats="1-1").status) == (403, 403)


def test_a_latecomer_waits_half_a_minute_before_going_on_without_anyone(app, group, wait):
    mia, bo, _ = group
    start(mia)
    wait(30)
    dee = Player(app).arrive(bo.page.path)
    assert not dee.submit("join", name="Dee").offers("forfeit")
    wait(30)
    assert dee.get().offers("forfeit")


def test_a_friends_early_start_is_refused(group):
    _, bo, _ = group
    page = bo.post(f"{bo.page.path}/start", activity="line-up", latest=0)
    assert (page.offers("throw"), "half a minute" in page.alert) == (False, True)


def test_a_groups_projector_page_stays_once_it_is_asked_for(group):
    mia, bo, _ = group
    mia.get(f"{bo.page.path}?projector=yes")

    def is_projector(page):
        return bool(page.soup.select_one("main.projector"))

    def send(action, **fields):
        form = mia.page.soup.select_one(f"form[action*='/{action}']")
        return mia.post(form["action"], **fields)

    assert is_projector(send("start", activity="line-up"))
    mia.post(mia.page.soup.select_one("#door")["action"], number=0)
    assert is_projector(mia.post(mia.page.soup.select_one("#back")["action"], number=1))
    assert is_projector(send("wall", paused="yes"))
    assert is_projector(send("end"))


def test_a_groups_creator_who_starts_an_experiment_can_get_back_to_its_controls(app):
    creator = Player(app).arrive("/duels")
    url = creator.submit("groups", name="Mia").path.removesuffix("/play")
    page = creator.post(f"{url}/start", activity="experiment")
    assert page.soup.select_one(f"main a[href='{url}']")
    assert not page.offers("forfeit")


def test_a_tab_on_a_groups_projector_stays_on_the_projector(app):
    mia = Player(app).arrive("/duels")
    url = mia.submit("groups", name="Mia").path.removesuffix("/play")
    mia.post(f"{url}/start", activity="experiment")
    tabs = mia.get(url).soup.select_one("#tabs")
    fields = {field["name"]: field["value"] for field in tabs.select("input")}
    assert mia.post(tabs["action"], **fields, show="standings").path == url


def order(page):
    return [name.text for name in page.soup.select("#order bdi")]


def last_order(player):
    return player.get(player.get().soup.select_one("#last-order")["href"])


def test_the_order_comes_first_and_stays_in_reach_of_all_who_were_there(app, group):
    mia, bo, cy = group
    start(mia)
    cy.get()
    cy.submit("leave")
    throw((mia, "rock"), (bo, "paper"))
    assert bo.page.text.index("The order") < bo.page.text.index("Line up again")
    start(bo)
    for player, place in ((mia, "2"), (cy, "3")):
        page = last_order(player)
        assert (order(page), page.hook("place")) == (["Bo", "Mia", "Cy"], place)
    assert order(Player(app).get(page.path)) == []
    assert mia.get(f"{page.path}?activity=2").status == 404
