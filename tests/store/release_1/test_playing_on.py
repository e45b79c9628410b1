"""Games that the first release left half played go on to their ends, from the pages that were left open."""

from tests.store.returning import play_out, rounds_played


def test_solo_matches_play_to_their_ends(people):
    solo = people("solo")
    for player in (solo["midway"], solo["learner"]):
        player.send_old_form("throw", gesture="rock")
        assert player.opened_the_old_seal()
        assert player.throw("rock").hook("verdict")
        assert player.tallies()["matches"] == 1
    assert "I expected rock" in solo["learner"].page.text
    assert solo["finished"].send_old_form("again", answer="yes").hook("score") == "0-0"


def test_a_duel_keeps_its_hidden_throw_and_a_finished_one_is_played_again(people):
    duel = people("duel")
    assert duel["awaited"].send_old_form("throw", gesture="rock").round == ("rock", "paper", "loss")
    assert (duel["hiding"].send_old_poll(), duel["hiding"].reload().hook("verdict")) == (200, "win")

    winner, loser = people("finished_duel").values()
    winner.send_old_form("rematch")
    assert loser.send_old_form("rematch").hook("score") == "0-0"


def test_classmates_keep_their_hidden_throw_and_finish(people):
    room = people("classmates")
    host, hiding, odd = room["host"], room["hiding"], room["odd"]
    assert room["awaited"].send_old_form("throw", gesture="rock").round == ("rock", "paper", "loss")
    assert (hiding.send_old_poll(), host.send_old_poll(), odd.send_old_poll()) == (200, 200, 204)
    odd.send_old_form("throw", gesture="rock")
    assert odd.opened_the_old_seal()
    assert list(rounds_played(play_out(room)).values()) == [3] * 6
    assert sum(host.send_old_form("end").chart("Gestures")) == 6 * 3 - 1  # one throw was a random one
    assert "The experiment has ended" in hiding.reload().text


def test_the_learner_still_knows_its_student(people):
    room = people("learner")
    room["midway"].send_old_form("throw", gesture="rock")
    assert room["midway"].opened_the_old_seal()
    assert "I expected rock" in room["midway"].throw("rock").text
    assert list(rounds_played(play_out(room)).values()) == [20] * 3


def test_those_whose_partners_went_finish_against_the_computer(people):
    room = people("departures")
    assert room["removed"].reload().offers("join")
    assert room["left"].reload().offers("join")
    rows = play_out(room)
    assert sorted(rounds_played(rows).values()) == [1, 1, 4, 4, 4, 4, 4, 4]
    assert sum(row["opponent"] == "Computer" for row in rows) == 4 * 3


def test_the_host_can_replace_someone_from_the_open_wall(people):
    room = people("classmates")
    name, seat = room["host"].left_open["buttons"][0]
    room["host"].send_old_form("replace", **{name: seat})
    assert room["hiding"].reload().hook("you") == "paper"
    assert room["awaited"].reload().hook("seal")


def test_a_knockout_keeps_its_hidden_throw_and_finds_a_champion(people):
    room = people("knockout")
    host = room["host"]
    assert room["awaited"].send_old_form("throw", gesture="rock").round[2] == "loss"
    assert (room["hiding"].send_old_poll(), room["late"].send_old_poll()) == (200, 200)
    rows = play_out(room)
    assert len({row["match"] for row in rows}) == 6
    champion = host.reload().hook("champion")
    assert champion
    assert {player.reload().hook("champion") for player in room.values()} == {champion}


def test_the_host_can_forfeit_from_the_open_wall(people):
    room = people("knockout")
    name, seats = room["host"].left_open["buttons"][0]
    room["host"].send_old_form("forfeit", **{name: seats})
    assert room["awaited"].reload().hook("verdict") == "loss"


def test_a_finalist_who_was_removed_stalls_nobody(people):
    room = people("removed_finalist")
    host = room["host"]
    play_out(room)
    assert host.reload().hook("champion") in room


def test_rooms_at_rest_start_something_new_and_take_newcomers(people):
    for scene, number in (("lobby", "1"), ("finished", "4")):
        room = people(scene)
        room["host"].send_old_form("start", activity="knockout")
        assert room["Zoë"].send_old_poll() == 200
        assert play_out(room)[-1]["activity_number"] == number
    assert people("departures")["left"].send_old_form("join", name="New").offers("throw")
