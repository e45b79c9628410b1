"""Programs in a league, and all that may go wrong with them."""

import re
from random import Random

import pytest

from app.game import practice
from app.game.activities.league import HOUSE
from tests.databases import on_both_databases
from tests.web.league.entering import League, play_together, program_of, standings

MATCHES = 1 + len(HOUSE)  # each bot's, when two students enter


def at_random(seed):
    rng = Random(seed)
    return lambda mine, theirs: rng.choice("RPS")


def in_the_file(league, name):
    return sorted((row["throws"], row["opponent_throws"]) for row in league.rows() if row["player"] == name)


@on_both_databases
def test_programs_play_a_league_to_its_end_with_no_projector(league):
    ann, bob = league.program("Ann", at_random(1)), league.program("Bob", at_random(2))
    league.built("Cy")
    league.begin()
    play_together(ann, bob)
    assert in_the_file(league, "Ann") == sorted(ann.matches)
    assert in_the_file(league, "Bob") == sorted(bob.matches)
    assert (ann.last, ann.rounds, len(ann.matches)) == ("wait", 20, MATCHES + 1)
    place, net = league.phone("Ann").hook("place"), dict(standings(league.projector()))["Ann"]
    bots = 3 + len(HOUSE)
    assert ann.said[-1] == f"The league is over. You took place {place} of {bots}, with a score of {net:+}."
    assert [league.match(name, "random")["kind"] for name in ("Ann", "Cy", "cycler")] == [
        "program",
        "built",
        "house",
    ]


def test_a_program_that_answers_no_gesture_loses_every_round_to_rock(league):
    ann = league.program("Ann", lambda mine, theirs: "?")
    league.built("Bob", "rock")
    league.begin()
    play_together(ann)
    lost, won = league.match("Ann", "Bob"), league.match("Bob", "Ann")
    assert (lost["losses"], lost["forfeits"], lost["throws"]) == ("20", "20", "S" * 20)
    assert (won["wins"], won["forfeits"]) == ("20", "0")


def test_nothing_of_a_round_shows_until_all_have_thrown(league):
    ann, bob = league.program("Ann"), league.program("Bob")
    league.begin(ann, bob)

    def seen_by_bob():
        pages = (league.phone("Bob").text, standings(league.projector()))
        return bob.send({"turn": bob.form["turn"]}), pages

    before = seen_by_bob()
    assert re.fullmatch(r"sleep \d+ wait \S+", " ".join(ann.call()))
    assert seen_by_bob() == before
    assert league.projector().soup.select_one("#awaited").text == "Waiting for: Bob"


def test_a_step_that_has_to_wait_has_the_projector_say_for_whom(league):
    ann, bob = league.program("Ann"), league.program("Bob")
    drawn = league.begin(ann, bob)
    ann.call()
    assert league.host.poll() == 204
    league.host.client.post(f"{league.url}/step", data=drawn.fields("step"))
    assert league.host.poll() == 200


def test_until_the_end_nothing_tells_which_match_is_whose(league):
    ann = league.program("Ann")
    league.built("Bob", "beat-commonest")
    league.begin(ann)
    told = " ".join(line for _ in range(5) for line in ann.call())
    assert re.fullmatch(rf"(round [RPS]{{{MATCHES}}} [RPS]{{{MATCHES}}} turn [\d-]+ ?)+", told)
    for player in (league.host, *league.students.values()):
        assert not re.search(r"/match|league\.csv|commonest", player.get(league.url).response.text)
        for secret in ("league.csv", "match?a=0&b=1"):
            assert player.get(f"{league.url}/{secret}").status == 403


@on_both_databases
def test_the_first_throws_stand_whatever_a_retry_or_a_new_copy_sends(league):
    ann, bob = league.program("Ann"), league.program("Bob")
    league.begin(ann, bob)
    ann.send(ann.form)  # the answer is lost
    ann.send(ann.form | {"throws": "P" * MATCHES})
    copy = program_of(league.students["Ann"], lambda mine, theirs: "S")
    copy.call()
    assert copy.last == "wait"
    copy.send(copy.form | {"throws": "S" * MATCHES})
    assert ann.call()[-1] == "bye"
    play_together(copy, bob)
    assert {mine for mine, _ in in_the_file(league, "Ann")} == {"R" + "S" * 19}


def test_a_lost_answer_is_given_again_even_the_last(league):
    ann = league.program("Ann")
    league.begin()
    while ann.rounds < 20:
        lost = ann.send(ann.form)
        assert ann.call() == lost.splitlines()
    assert "is over" in ann.said[-1]
    assert in_the_file(league, "Ann") == sorted(ann.matches)


def test_a_program_that_restarts_carries_on_from_where_the_league_is(league):
    ann = league.program("Ann", at_random(1))
    league.begin(ann)
    for _ in range(7):
        ann.call()
    again = program_of(league.students["Ann"])
    again.call()
    assert (again.matches, again.last) == (ann.matches, "turn")


@on_both_databases
@pytest.mark.parametrize(
    "throws", ["", "R", "R" * 9000, "\0" * MATCHES, "é🪨%&=+\n ".ljust(MATCHES), "' OR 1=1".ljust(MATCHES)]
)
def test_rubbish_throws_lose_that_round_and_harm_nobody_else(league, throws):
    ann, bob = league.program("Ann"), league.program("Bob")
    league.begin(ann, bob)
    ann.form |= {"throws": throws, "other": "\0"}
    ann.call()
    assert ("so you lose this round" in ann.said[-1]) == (len(throws) != MATCHES)
    bob.call()
    league.command("end")
    forfeits = [(row["player"], row["losses"]) for row in league.rows() if row["forfeits"] == "1"]
    assert forfeits == [("Ann", "1")] * (MATCHES - 1 if "R 1" in throws else MATCHES)


def test_a_silent_program_holds_the_league_for_ten_seconds_and_no_longer(league, seconds_pass):
    ann, bob = league.program("Ann"), league.program("Bob")
    league.begin(ann, bob)
    for seconds in (0, 3, 3, 3, 0.999):
        seconds_pass(seconds)
        ann.call()
        assert ann.rounds == 0
    seconds_pass(0.001)
    ann.call()
    assert ann.rounds == 1
    bob.call()
    assert (bob.last, bob.rounds, "for too long" in bob.said[-1]) == ("wait", 1, True)
    play_together(ann)
    assert (league.match("Bob", "Ann")["forfeits"], league.match("Ann", "Bob")["forfeits"]) == ("20", "0")
    assert "stopped answering" in league.phone("Bob").text


def test_the_projectors_steps_finish_a_league_whose_programs_have_all_gone(league, seconds_pass):
    ann = league.program("Ann")
    league.begin(ann)
    ann.call()
    for seconds in (600, 3, 3, 3):
        seconds_pass(seconds)
        assert league.command("step").hook("played") == "1"
    seconds_pass(1)
    assert not league.command("step").offers("step")
    assert league.match("Ann", "random")["forfeits"] == "19"


def test_a_program_that_has_not_thrown_moves_no_clock(league, seconds_pass):
    ann, bob = league.program("Ann"), league.program("Bob")
    league.begin(ann, bob)
    for _ in range(5):
        seconds_pass(4)
        ann.send({"turn": ann.form["turn"]})
    play_together(ann, bob)
    assert {row["forfeits"] for row in league.rows()} == {"0"}


@on_both_databases
@pytest.mark.parametrize("how", ["forfeit", "remove", "leave"])
def test_a_program_forfeits_the_rest_when_its_owner_is_put_out(league, how):
    ann, bob = league.program("Ann"), league.program("Bob")
    league.begin(ann, bob)
    bob.call()
    if how == "forfeit":
        league.command("forfeit", seats=league.projector().soup.select("[name=seats]")[1]["value"])
    elif how == "remove":
        league.command("remove", seat=league.seat_of("Bob"))
    else:
        league.students["Bob"].post(f"{league.url}/leave")
    play_together(ann, bob)
    assert "taken out" in bob.said[-1]
    assert league.match("Bob", "Ann")["forfeits"] == "19", "the throws that it had sent stand"


@on_both_databases
def test_a_program_waits_through_play_again_and_plays_the_next_league(league, seconds_pass):
    ann = league.program("Ann")
    league.begin()
    play_together(ann)
    league.projector()
    league.host.submit("start")
    seconds_pass(60)
    assert ann.call()[0].startswith("say Ready for the league")
    assert re.fullmatch(r"sleep \d+ wait \S+", " ".join(ann.call()))
    league.begin()
    play_together(ann)
    assert {row["activity_number"] for row in league.rows()} == {"2"}
    league.command("start", activity="experiment")
    assert ann.call()[-1].startswith("wait ")


def test_after_an_hour_with_nothing_to_play_it_ends_and_is_not_entered(league, seconds_pass, monkeypatch):
    monkeypatch.setattr(practice, "PRACTICE_ROUNDS", 1)
    ann = league.program("Ann")
    ann.call()
    seconds_pass(3599)
    ann.call()
    assert (ann.last, league.projector().hook("ready")) == ("wait", "program")
    seconds_pass(1)
    ann.call()
    assert (ann.last, league.host.poll(), league.projector().hook("ready")) == ("bye", 200, None)


@on_both_databases
def test_a_program_is_in_one_league_at_a_time(app, league):
    ann, other = league.program("Ann"), League(app)
    other.join("Ann", league.students["Ann"])
    league.begin(ann)
    assert "No bot is ready" in other.command("begin").alert
    play_together(ann)
    other.begin(ann)
    assert (ann.last, ann.rounds) == ("turn", 0)


@on_both_databases
def test_a_program_whose_room_is_deleted_is_told_and_joins_no_strangers_league(app, league):
    ann = league.program("Ann")
    league.begin(ann)
    league.command("delete")
    other = League(app)
    other.program("Bob")
    other.begin()
    ann.call()
    assert ("deleted" in ann.said[-2], ann.last) == (True, "bye")


def test_a_slow_program_is_charged_though_nobody_else_calls_meanwhile(league, seconds_pass):
    bob = league.program("Bob")
    league.begin(bob)
    for _ in range(5):
        seconds_pass(2.9)
        bob.call()
    assert "waiting for too long" in bob.said[-1]


def test_a_phone_gets_nobodys_score_to_match_its_programs_rounds_with(league):
    ann = league.program("Ann")
    league.built("Bob")
    league.begin(ann)
    ann.call()
    assert "You’re number" in league.phone("Ann").text
    assert standings(league.phone("Ann")) == []


def test_a_forfeit_from_the_last_league_does_nothing_in_the_next(league):
    ann = league.program("Ann")
    league.begin(ann)
    form = league.projector().fields("forfeit") | {
        "seats": league.projector().soup.select_one("[name=seats]")["value"]
    }
    play_together(ann)
    league.command("start", activity="league", rounds=20)
    league.begin(ann)
    league.command("forfeit", **form)
    play_together(ann)
    assert "is over" in ann.said[-1]


def test_a_player_who_is_marked_away_in_mid_league_still_gets_their_place(league):
    league.built("Ann")
    league.begin()
    league.command("away", seat=league.seat_of("Ann"))
    league.finish()
    assert league.phone("Ann").hook("place")


def test_an_old_button_for_the_first_key_replaces_none(player):
    old_form = player.get("/bot").fields("key")
    address = player.submit("key").hook("bot-url")
    assert player.post("/bot/key", **old_form | {"once": "0" * 16}).hook("bot-url") == address


def test_after_play_again_a_phone_leads_to_each_earlier_league_and_its_matches(league):
    ann = league.program("Ann", lambda mine, theirs: "?")
    league.built("Bob")
    tables = []
    for _ in range(2):
        league.begin(ann)
        play_together(ann)
        tables.append(standings(league.projector()))
        league.command("start", activity="league", rounds=20)
    bob, links = league.students["Bob"], league.phone("Bob").soup.select("a[href*='/league?']")
    assert [standings(bob.get(link["href"])) for link in links] == tables[::-1]
    match = bob.get(
        next(link for link in bob.page.soup.select("#own-matches a") if link.text == "Ann")["href"]
    )
    assert "Rounds in which Ann gave no gesture: 20." in match.text
    assert match.soup.select_one(".elsewhere a")["href"] == links[-1]["href"]
