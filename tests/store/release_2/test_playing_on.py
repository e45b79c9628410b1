"""Games that version 1.1 left half played go on to their ends, from the pages that were left open."""

from collections import Counter

from tests.store.release_2 import reading
from tests.store.returning import play_out, results, rounds_played, throw_all

BEATEN_BY = {"rock": "paper", "paper": "scissors", "scissors": "rock"}


def beat_the_loop(player, thrown, length, rounds=20):
    """Wins every round that is left, if the rival still repeats the run that it began under the release."""
    run = [row["opponent_gesture"] for row in thrown[:length]]
    wins, losses = map(int, player.left_open["shows"]["score"].split("-"))
    page = throw_all(player, *(BEATEN_BY[run[number % length]] for number in range(len(thrown), rounds)))
    wins += rounds - len(thrown)
    assert page.hook("score") == f"{wins}-{losses}"
    assert page.hook("verdict")
    return wins - losses


def cleared(player):
    return [rung["data-rival"] for rung in player.get("/ladder").soup.select("[data-cleared=yes]")]


def board(player):
    shown = reading.shown(player.reload())
    return dict(zip(shown["entry"], map(int, shown["net"]), strict=True))


def test_a_rival_keeps_its_secret_draw_and_a_finished_go_becomes_a_challenge(people, recorded):
    ladder = people("ladder")
    beat_the_loop(ladder["looper"], recorded["ladder"]["csv"]["looper"]["rows"], length=5)
    assert cleared(ladder["looper"]) == ["looper"]

    page = ladder["cleared"].send_old_form("challenges", name="Ann")
    wins, losses = map(int, ladder["cleared"].left_open["shows"]["score"].split("-"))
    assert (page.hook("entry"), page.hook("net")) == ("Ann", str(wins - losses))


def test_the_learner_keeps_its_thought_and_goes_on_counting(people, recorded):
    """Each has thrown nothing but rock, so the counts that it gives rise by one each round."""
    for scene, part, left in (("ladder", "learner", 4), ("learner", "midway", 3), ("solo", "learner", 2)):
        player, before = people(scene)[part], recorded[scene]["thoughts"][part]
        throw_all(player, "rock")
        assert reading.thought(player.page) == [str(int(count) + 1) for count in before], scene
        assert reading.thought(player.throw("rock")) == [str(int(count) + 2) for count in before], scene
        for _ in range(left - 2):
            player.throw("rock")
        if scene == "solo":  # an endless run
            assert player.submit("again", answer="no").tallies["games"] == 32
        else:
            assert player.page.hook("verdict") == "loss", scene


def test_a_challenge_takes_its_unfinished_go_and_a_newcomer_but_not_the_removed(people, recorded):
    creator, _, unfinished, removed, invited = people("challenge").values()
    before = board(creator)
    own_round, *go = recorded["challenge"]["csv"]["unfinished"]["rows"]
    net = beat_the_loop(unfinished, go, length=3)
    assert creator.send_old_poll() == 200
    assert board(creator) == before | {"محمد": net}
    matches = Counter(row["match"] for row in unfinished.table("/stats.csv"))
    assert matches == {own_round["match"]: 1, go[0]["match"]: 20}

    unfinished.get("/")
    unfinished.throw("rock")
    assert unfinished.throw("rock").hook("verdict")
    assert unfinished.submit("again", answer="yes").hook("score") == "0-0"
    unfinished.throw("rock")
    assert unfinished.table("/stats.csv")[-1]["match"] not in matches

    removed.reload()
    assert not removed.post(f"{removed.page.path}/join", name="Again").offers("throw")
    assert invited.send_old_form("join", name="New").hook("score") == "0-0"
    creator.send_old_form("remove")
    assert board(creator) == before


def test_five_gestures_play_on_alone_and_in_a_duel(people):
    player = people("solo")["five"]
    assert throw_all(player, "lizard", "spock").hook("verdict")
    assert [(row["gesture"], row["rules"]) for row in player.table("/stats.csv")] == [
        (gesture, "lizard-spock") for gesture in ("spock", "lizard", "spock")
    ]

    hiding, awaited = people("five_duel").values()
    assert awaited.send_old_form("throw", gesture="spock").round == ("spock", "lizard", "loss")
    assert (hiding.send_old_poll(), hiding.reload().hook("verdict")) == (200, "win")

    assert people("finished_duels")["asked"].send_old_form("rematch").hook("score") == "0-0"


def test_five_gestures_play_on_in_rooms(people):
    room = people("five_room")
    assert room["awaited"].send_old_form("throw", gesture="spock").round == ("spock", "lizard", "loss")
    assert (room["hiding"].reload().hook("score"), room["hiding"].page.hook("verdict")) == ("2-0", "win")
    assert throw_all(room["odd"], "spock").hook("verdict")
    assert reading.shown(room["host"].send_old_form("end"))["counts"] == ["3 1", "1 0 0 2 3"]

    room = people("five_knockout")
    assert room["awaited"].send_old_form("throw", gesture="spock").hook("verdict") == "loss"
    for _ in range(2):
        for part, gesture in (("hiding", "spock"), ("finalist", "lizard")):
            room[part].reload()
            room[part].throw(gesture)
    winner = next(row["player"] for row in reversed(results(room["host"])) if row["gesture"] == "lizard")
    assert room["host"].reload().hook("champion") == winner.removeprefix("'")  # a CSV's guard on formulas
    assert room["finalist"].page.hook("verdict") == "win"


def test_covered_results_stay_covered_until_the_host_shows_them(people, recorded):
    host, midway, done = people("covered").values()
    class_csv = recorded["covered"]["csv"]["midway"]["path"]
    thrown = [row for row in recorded["covered"]["csv"]["host"]["rows"] if row["gesture"] == "rock"]
    beat_the_loop(midway, thrown, length=3, rounds=6)
    assert "counts" not in reading.shown(host.send_old_form("end"))
    assert ("counts" in reading.shown(done.reload()), done.table(class_csv)) == (False, [])

    host.submit("reveal", step="counts")
    gestures = Counter(row["gesture"] for row in results(host))
    counts = " ".join(str(gestures[gesture]) for gesture in BEATEN_BY)
    assert counts in reading.shown(done.reload())["counts"]
    assert [row["against"] for row in done.table(class_csv)] == ["rival"] * 12


def test_the_verdict_follows_the_counts_and_leaves_an_earlier_experiment_covered(people, recorded):
    host, student, _ = people("counts_shown").values()
    assert "step button" not in reading.shown(host.send_old_form("reveal", step="verdict"))
    assert student.send_old_poll() == 200
    rows = student.table(recorded["counts_shown"]["csv"]["Zoë"]["path"])
    assert [(row["activity_number"], row["against"]) for row in rows] == [("2", "copycat")] * 4


def test_strangers_keep_their_points_and_what_each_win_is_worth(people):
    room = people("strangers")
    host, hiding, *others = room.values()
    for student in others:
        student.send_old_form("throw", gesture="rock")
    assert (hiding.reload().round, hiding.page.hook("points")) == (("paper", "rock", "win"), str(2 + 3))
    for student, gesture in zip((*others, hiding), ("paper", "paper", "paper", "scissors"), strict=True):
        student.reload()
        student.throw(gesture)
    assert (hiding.page.hook("verdict"), hiding.page.hook("points")) == ("win", str(2 + 3 + 5))
    assert sum(int(student.reload().hook("points")) for student in others) == -10
    assert [row["points"] for row in results(host) if row["player"] == "Zoë"] == ["2", "3", "5"]


def test_a_trio_keeps_two_hidden_throws_while_its_wall_stays_paused(people):
    host, awaited, *_ = people("trios").values()
    assert awaited.send_old_form("throw", gesture="scissors").hook("outcome") == "win"
    assert Counter(row["pattern"] for row in results(host)) == {"all-different": 3, "two-same": 3}
    assert host.send_old_poll() == 204
    wall = reading.shown(host.send_old_form("wall", paused="no"))
    assert (wall["paused button"], wall["counts"][0]) == (["yes"], "0 1 1")


def test_a_freed_seat_is_taken_back_and_a_replaced_player_finishes(people, recorded):
    room = people("absences")
    told = [part for part in ("present", "replaced", "partner") if room[part].reload().soup.select(".note")]
    assert told == ["present", "replaced"]
    (name,) = (seat["nickname"] for seat in recorded["tables"]["seats"] if seat["freed"])
    assert room["new_phone"].send_old_form("join", name=name).hook("score") == "1-0"
    assert room["new_phone"].throw("scissors").round == ("scissors", "paper", "win")
    assert room.pop("freed").reload().offers("join")
    rows = play_out(room)
    assert list(rounds_played(rows).values()) == [3] * 4
    assert sum(row["opponent"] == "Computer" for row in rows) == 2 * 2


def test_a_groups_split_tables_settle_its_order(people):
    group = people("line_up")
    host, late = group["host"], group.pop("late")
    assert group["awaited"].send_old_form("throw", gesture="rock").round == ("rock", "scissors", "win")
    assert host.send_old_poll() == 200
    group["rock"].send_old_form("throw", gesture="rock")
    group["other_rock"].send_old_form("throw", gesture="paper")
    assert [player.reload().hook("place") for player in group.values()] == ["2", "1", "3", "5", "4"]
    places = {row["player"]: row["place"] for row in results(host)}
    assert places == {"李雷": "1", "Zoë": "2", "محمد": "3", "Eli": "4", "'=Dee": "5"}
    assert (late.reload().hook("champion"), late.page.hook("place")) == ("李雷", None)
    host.submit("start")
    assert late.reload().offers("throw")
