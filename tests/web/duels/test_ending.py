from tests.databases import on_both_databases
from tests.player import Player
from tests.web.duels.moves import finish, play_round

TOO_LATE = "The duel ended before this throw arrived."


def test_no_keeps_the_verdict_and_stays_in_both_lists(creator, friend, link):
    finish(creator, friend)
    assert "You said no to a rematch" in creator.submit("leave").text
    page = friend.get()
    assert "Zoë said no to a rematch" in page.text
    assert (page.hook("verdict"), page.hook("live"), page.offers("rematch")) == ("loss", None, False)
    for player in (creator, friend):
        assert "Finished" in player.get("/duels").soup.find("a", href=link).parent.text


@on_both_databases
def test_a_finished_duel_can_be_taken_off_one_list_without_becoming_a_walk_out(creator, friend, link):
    finish(creator, friend)
    creator.submit("leave")
    assert "Your duels" not in friend.post(f"{link}/leave").text
    assert "You said no to a rematch" in creator.get().text
    assert "Finished" in creator.get("/duels").text


def test_no_from_an_old_tab_leaves_a_rematch_alone(creator, friend, link):
    finish(creator, friend)
    old_no = creator.page.fields("leave")
    creator.submit("rematch")
    assert "You asked for a rematch" in creator.post(f"{link}/leave", **old_no).text
    friend.submit("rematch")
    assert creator.post(f"{link}/leave", **old_no).offers("throw")
    finish(creator, friend)
    assert creator.post(f"{link}/leave", **old_no).offers("rematch")


def test_watchers_are_told_who_left_first(app, creator, friend, link):
    friend.submit("leave")
    assert "Your duels" not in creator.post(f"{link}/leave").text
    assert "<b>李雷</b> left the duel" in Player(app).get(link).text


def test_after_a_leave_the_stage_cheers_no_round(creator, friend):
    play_round(creator, friend, "rock", "scissors")
    friend.submit("leave")
    page = creator.get()
    assert (page.hook("outcome"), page.hook("score")) == (None, "1-0")
    assert "The duel is off" in page.soup.select_one(".stage").text


def test_someone_beaten_to_the_seat_is_told_even_if_they_pressed_nothing(app, creator, link):
    late = Player(app).arrive(link)
    Player(app).arrive(link).submit("join", name="Quick")
    assert late.poll() == 200
    assert "Quick took the seat first" in late.get().text


def test_handing_the_browser_to_someone_else_leaves_every_duel(app, creator, friend, link):
    open_challenge = creator.post("/duels").path
    creator.post(Player(app).arrive().post("/rooms").path + "/new-player")
    assert "Zoë left the duel" in friend.get(link).text
    assert "The duel is off" in friend.get(open_challenge).text


def test_a_throw_that_comes_after_the_friend_left_is_told_so(creator, friend):
    friend.submit("leave")
    assert creator.throw("rock").alert == TOO_LATE


def test_a_throw_that_came_before_the_friend_left_can_be_retried(creator, friend, link):
    form = creator.page.fields("throw")
    creator.throw("rock")
    friend.submit("leave")
    assert creator.post(f"{link}/throw", **form, gesture="rock").alert is None


def test_a_throw_from_an_old_tab_of_the_one_who_left_is_no_retry(creator, friend, link):
    play_round(creator, friend, "rock", "scissors")
    form = creator.page.fields("throw")
    creator.submit("leave")
    assert creator.post(f"{link}/throw", **form, gesture="rock").alert == TOO_LATE


def test_a_player_in_another_browser_is_told_where_their_seat_is(app, friend, link):
    page = Player(app).get(link)
    assert "Your seat is in the browser or chat app where you joined" in page.text
    assert page.soup.select_one(".controls a.button")["href"] == "/duels"
