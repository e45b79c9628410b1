"""Games that version 1.2 left half played go on to their ends, from the pages and programs left running.

Programs keep to docs/programs.md, so they play as many matches as they are told, and start again if told to.
"""

from collections import Counter

import pytest

from app.store import clock
from harness.programs import Program
from tests.store.release_3 import reading
from tests.store.returning import play_out, results, rounds_played, throw_all
from tests.web.bots.building import fields_of, scores

BEATEN_BY = {"R": "P", "P": "S", "S": "R"}
# Far more requests than any Practice or league here needs, so that one which stalls fails its test.
MOST_CALLS = 1000


@pytest.fixture
def program_of(recorded):
    """Gives someone's program as the release left it, about to send its next request."""

    def resume(owner, scene, part):
        left, client = recorded[scene]["programs"][part], owner.client.application.test_client()
        return Program(
            lambda form: client.post(left["path"], data=form).text,
            lambda mine, theirs: "RPS"[len(mine) % 3],
            dict(left["form"]),
            [tuple(match) for match in left["matches"]],
        )

    return resume


def play_while_asked(*programs):
    """Each calls in turn until none is sent a round or a turn. Gives the lines that they were sent."""
    lines = []
    for _ in range(MOST_CALLS):
        news = [line for program in programs if program.last != "bye" for line in program.call()]
        lines += news
        if not any(line.startswith(("round ", "turn ")) for line in news):
            return lines
    raise AssertionError("The programs are never done.")


def net(mine, theirs):
    rounds = zip(mine, theirs, strict=True)
    return sum((own == BEATEN_BY[other]) - (other == BEATEN_BY[own]) for own, other in rounds)


def letters(rows, column):
    return "".join(row[column][0].upper() for row in rows)


def built_bots_answers(theirs):
    """What the scenes' bot throws: `every-3:scissors they-repeated:beat-theirs rock`."""

    def answer(played):
        if played % 3 == 2:
            return "S"
        repeated = played >= 2 and theirs[played - 1] == theirs[played - 2]
        return BEATEN_BY[theirs[played - 1]] if repeated else "R"

    return "".join(map(answer, range(len(theirs))))


def repeats_every(length, throws):
    return throws[length:] == throws[:-length] and set(throws) == set("RPS")


def league_rows(person):
    return person.table(f"{person.left_open['path']}/league.csv")


def matches_of(name, rows):
    return {row["opponent"]: (row["throws"], row["opponent_throws"]) for row in rows if row["player"] == name}


def standings(page):
    rows = page.soup.select("[data-entry], [data-house]")
    return {row.get("data-entry") or row["data-house"]: int(row["data-net"]) for row in rows}


def scores_in(rows, rounds=None):
    totals = Counter()
    for row in rows:
        name = row["player"].removeprefix("'")  # a CSV's guard on formulas
        totals[name] += net(row["throws"][:rounds], row["opponent_throws"][:rounds])
    return dict(totals)


def test_a_challenge_plays_on_against_the_bot_as_it_was_sent(people):
    _, finished, unfinished, invited = people("built_bot").values()
    shown = reading.shown(throw_all(unfinished, *["rock"] * 16))
    theirs = letters(unfinished.table("/stats.csv"), "opponent_gesture")
    assert theirs == built_bots_answers("R" * 20)
    assert (shown["rules"], shown["standing"]) == (finished.left_open["shows"]["rules"], ["2/2"])

    assert finished.send_old_poll() == 200
    assert standings(finished.reload()) == {"李雷": 7, "محمد": net("R" * 20, theirs)}
    invited.send_old_form("join", name="New")
    assert [invited.throw("paper").hook("them") for _ in range(3)] == ["rock", "rock", "scissors"]


def test_a_built_bot_is_sent_as_it_now_stands_and_practises_again(people):
    maker, *_, invited = people("built_bot").values()
    assert maker.send_old_form("challenge", name="Zoë").path != invited.left_open["path"]
    invited.reload()
    invited.arrive(maker.page.path).submit("join", name="New")
    for _ in range(20):
        invited.throw("rock")
    assert invited.page.hook("rules") == maker.left_open["shows"]["bot"][1]

    maker.send_old_form("bot", name="Tin III", **fields_of("beat-mine"))
    assert reading.shown(maker.page)["bot"] == ["Tin III", "beat-mine"]
    assert scores(maker.page)["copycat"] > 100


def test_a_daily_try_ends_against_the_same_rival_and_adds_to_the_streak(people):
    finished, midway, _, invited = people("daily").values()
    todays = finished.left_open["shows"]
    page = throw_all(midway, *["rock"] * 13)
    assert ([page.hook("rules")], page.hook("streak")) == (todays["rules"], "2")
    assert list(Counter(row["match"] for row in midway.table("/stats.csv")).values()) == [20, 20]
    assert invited.send_old_form("daily").hook("score") == "0-0"
    finished.reload()
    assert finished.post("/daily").hook("score") == todays["score"], "there is no second try"


def test_a_daily_score_from_before_the_upgrade_is_on_a_new_board(people):
    player = people("daily")["finished"]
    wins, losses = map(int, player.reload().hook("score").split("-"))
    assert player.submit("challenge", name="Mia").hook("today") == str(wins - losses)


def test_a_try_from_yesterday_counts_for_yesterday(people):
    player = people("daily")["overnight"]
    page = throw_all(player, *["rock"] * 17)
    assert page.hook("rules").startswith(f"{player.left_open['shows']['clue'][0]}:")
    assert page.hook("streak") == "1"
    assert player.submit("daily").hook("score") == "0-0"


def test_a_streak_goes_on_tomorrow(people, days_later):
    player = people("daily")["finished"]
    days_later(1)
    assert player.reload().hook("streak") == "2"
    player.submit("daily")
    for _ in range(20):
        player.throw("rock")
    assert player.page.hook("streak") == "3"


@pytest.mark.parametrize("part", ["midway", "unanswered", "not_run"])
def test_a_programs_practice_ends_with_scores_on_its_owners_page(people, program_of, part):
    owner = people("practice")[part]
    program = program_of(owner, "practice", part)
    lines = play_while_asked(program)
    assert (program.last, program.rounds) == ("bye", 200)
    # The looper kept its secret draw and its place in it, whichever match is its own.
    assert any(repeats_every(5, theirs) for _, theirs in program.matches)

    shown = scores(owner.reload())
    assert shown["copycat"] > 0 > shown["learner"]
    if not any(line.startswith("start ") for line in lines):
        assert sorted(shown.values()) == sorted(net(*match) for match in program.matches)


def test_a_program_that_has_ended_runs_again_with_its_old_key(people, program_of):
    owner = people("practice")["finished"]
    program = program_of(owner, "practice", "finished")
    program.form, program.choose = {}, lambda mine, theirs: "RSP"[len(mine) % 3]
    play_while_asked(program)
    assert scores(owner.reload())["copycat"] < 0


def test_an_open_league_begins_with_the_programs_that_were_running_and_the_built_bot(people, program_of):
    room = people("open_league")
    waiting, practising = (program_of(room[part], "open_league", part) for part in ("waiting", "practising"))
    assert waiting.call()[-1].startswith("wait ")
    assert room["host"].send_old_form("begin", rounds=20).hook("played") == "0"
    assert room["built"].send_old_poll() == 200
    play_while_asked(waiting, practising)

    rows = league_rows(room["host"])
    entered = {row["player"]: row["kind"] for row in rows if row["kind"] != "house"}
    assert entered == {"Zoë": "program", "李雷": "program", "محمد": "built"}
    for name, program in (("Zoë", waiting), ("李雷", practising)):
        assert (program.rounds, sorted(program.matches)) == (20, sorted(matches_of(name, rows).values()))
    assert all(mine == built_bots_answers(theirs) for mine, theirs in matches_of("محمد", rows).values())
    assert standings(room["empty_handed"].reload()) == scores_in(rows)


def test_a_league_plays_on_from_the_throws_that_were_waiting(people, program_of):
    room = people("league")
    host, before = room["host"], standings(room["host"].reload())
    thrown, awaited, dropped = (
        program_of(room[part], "league", part) for part in ("thrown", "awaited", "dropped")
    )
    lines = play_while_asked(thrown, awaited)
    assert not any(line.startswith("start ") for line in lines)
    assert dropped.call()[-1].startswith("wait ")
    assert (host.send_old_poll(), room["late"].send_old_poll()) == (200, 200)

    rows = league_rows(room["late"])
    assert "".join(mine[6] for mine, _ in thrown.matches) == "SPSPSPSPSPS"
    for name, program in (("Zoë", thrown), ("李雷", awaited), ("محمد", dropped)):
        assert (program.rounds, sorted(program.matches)) == (20, sorted(matches_of(name, rows).values()))
    assert {(row["player"], row["forfeits"]) for row in rows if row["forfeits"] != "0"} == {("محمد", "18")}
    assert (scores_in(rows, rounds=6), scores_in(rows)) == (before, standings(host.reload()))


def test_a_leagues_built_bots_and_rivals_remember_its_first_rounds(people, program_of):
    room = people("league")
    play_while_asked(*(program_of(room[part], "league", part) for part in ("thrown", "awaited")))
    rows = league_rows(room["host"])
    built = matches_of("'=Dee", rows).values()
    assert [mine == built_bots_answers(theirs) for mine, theirs in built] == [True] * 11
    for rival, length in (("cycler", 3), ("looper", 5)):
        assert [repeats_every(length, mine) for mine, _ in matches_of(rival, rows).values()] == [True] * 11
    assert all(mine[1:] == theirs[:-1] for mine, theirs in matches_of("copycat", rows).values())


def test_an_awaited_program_has_the_seven_seconds_that_it_had_left(people, program_of, monkeypatch):
    room, start = people("league"), clock.now()
    thrown = program_of(room["thrown"], "league", "thrown")
    for seconds, played in ((3, "6"), (6, "6"), (7, "7")):
        monkeypatch.setattr(clock, "now", lambda seconds=seconds: start + seconds)
        thrown.call()
        assert room["host"].send_old_form("step").hook("played") == played
    play_while_asked(thrown)
    forfeits = {row["player"]: row["forfeits"] for row in league_rows(room["host"])}
    assert (forfeits["Zoë"], forfeits["李雷"]) == ("0", "14")
    out = {row["data-entry"]: row["data-out"] for row in room["host"].reload().soup.select("[data-out]")}
    assert out == {"李雷": "7", "محمد": "3"}


def test_a_finished_league_is_played_again_by_the_program_that_waited(people, program_of):
    host, programmer, _ = people("finished_league").values()
    program, first = program_of(programmer, "finished_league", "programmer"), league_rows(host)
    assert program.call()[-1].startswith("wait ")
    host.send_old_form("start", activity="league", rounds=21)
    host.submit("begin")
    play_while_asked(program)
    assert program.rounds == 21
    assert sorted(program.matches) == sorted(matches_of("Zoë", league_rows(host)).values())
    assert host.table(f"{host.left_open['path']}/league.csv?activity=1") == first


def test_homework_is_finished_by_those_midway_not_begun_and_not_yet_seated(people):
    host, finished, midway, not_begun, newcomer = people("homework").values()
    throw_all(midway, "rock")
    throw_all(not_begun, *["rock"] * 4)
    newcomer.send_old_form("join", name="New")
    for _ in range(4):
        newcomer.throw("rock")
    for student in (midway, not_begun, newcomer):
        for _ in range(4):
            student.submit("throw", randomise="yes")
        assert student.page.hook("verdict")
    assert (host.send_old_poll(), finished.reload().offers("throw")) == (200, False)

    assert host.send_old_form("end").hook("rounds") == "32"
    for name in ("Zoë", "李雷", "محمد", "New"):
        rows = [row for row in results(host) if row["player"] == name]
        assert [row["randomised"] for row in rows] == ["false"] * 4 + ["true"] * 4
        assert repeats_every(3, letters(rows, "opponent_gesture")), name
    assert len(finished.table(f"{host.left_open['path']}/class.csv")) == 32


def test_a_reopened_experiment_goes_on_alone_and_ends_again(people):
    room = people("reopened")
    host, ahead = room["host"], room["ahead"]
    rows = play_out(room)
    assert rounds_played(rows) == {"Zoë": 3, "李雷": 3, "محمد": 3}
    assert sum(row["opponent"] == "Computer" for row in rows) == 2 + 2 + 3
    host.send_old_form("end")
    assert len(ahead.table(f"{host.left_open['path']}/class.csv")) == 9


def test_a_pretend_class_steps_to_its_end_beside_a_real_student(people):
    host, real = people("pretend").values()
    assert [host.send_old_form("step").hook("rounds") for _ in range(2)] == ["49", "73"]
    assert not host.page.offers("step")
    assert throw_all(real, "paper", "scissors").round == ("scissors", "paper", "win")
    rows = results(host)
    assert Counter(row["pretend"] for row in rows) == {"true": 24 * 3, "false": 3}
    assert set(rounds_played(rows).values()) == {3}


def test_two_browsers_stay_one_player_and_the_unused_link_adds_a_third(people):
    phone, laptop, tablet, too_late = people("devices").values()
    link = tablet.left_open["path"]
    assert tablet.send_old_form(link.rpartition("/")[2]).status == 200
    assert (laptop.reload().hook("device-link"), too_late.get(link).status) == (None, 404)

    throw_all(phone, "paper")
    for browser, gesture in zip((laptop, tablet, phone) * 5, ("scissors", "rock", "paper") * 5, strict=True):
        browser.get("/")
        assert browser.throw(gesture).hook("outcome") == "win"
    assert phone.page.hook("verdict") == "win"
    assert [browser.tallies()["games"] for browser in (phone, laptop, tablet)] == [20] * 3

    laptop.send_old_form("forget")
    assert [browser.tallies()["games"] for browser in (phone, laptop, tablet)] == [0, 20, 0]


def test_the_unused_link_still_runs_out_after_ten_minutes(people, monkeypatch):
    tablet, start = people("devices")["tablet"], clock.now()
    for seconds, status in ((599, 200), (600, 404)):
        monkeypatch.setattr(clock, "now", lambda seconds=seconds: start + seconds)
        assert tablet.reload().status == status
