"""A league as its host and its students see it."""

from collections import Counter
from gettext import NullTranslations

import pytest

from app.game.activities import league as rules
from app.store.league import moving
from app.web.rooms.kinds.league import presenter, settings
from tests.databases import on_both_databases
from tests.player import Player
from tests.web.league.entering import League, program_of, standings

BEATS = {"R": "S", "P": "R", "S": "P"}
BOTS = 3 + len(rules.HOUSE)  # in `finished`


@pytest.fixture
def finished(league):
    for name, action in (("Ann", "paper"), ("Bob", "rock"), ("=Cy", "beat-theirs")):
        league.built(name, action)
    league.begin()
    league.finish()
    return league


def test_the_lesson_opens_the_entries_in_an_empty_room(app):
    host = Player(app).arrive("/rooms")
    form = host.submit("rooms").soup.select_one("#lesson-league form")
    page = host.post(form["action"], **{field["name"]: field["value"] for field in form.select("input")})
    assert "Bot league, 200 rounds" in page.text
    assert "No bot is ready" in host.submit("begin").alert


@on_both_databases
def test_a_phone_leads_to_the_builder_and_back_and_says_which_bot_will_play(league, seconds_pass):
    ann = league.join("Ann")
    assert (ann.page.hook("will-play"), league.projector().hook("ready")) == ("nothing", None)
    ann.get(ann.page.soup.select_one("#ways-in a")["href"])
    ann.submit("bot", name="Rude", otherwise="rock")
    assert league.host.poll() == 200
    assert "Your bot Rude will play" in ann.get(ann.page.soup.select_one("#to-league")["href"]).text
    assert (league.projector().hook("ready"), "Rude" in league.host.page.text) == ("built", False)
    program = program_of(ann)
    league.phone("Ann"), league.projector()
    program.call()
    assert (ann.poll(), league.host.poll()) == (200, 200)
    seconds_pass(10)
    assert (league.phone("Ann").hook("will-play"), league.projector().hook("ready")) == ("program", "program")
    seconds_pass(0.001)
    assert (league.phone("Ann").hook("will-play"), league.projector().hook("ready")) == ("built", "built")


def test_beginning_fixes_the_entries_and_plays_nothing(league):
    league.built("Ann", "paper")
    league.built("Away")
    league.command("away", seat=league.seat_of("Away"))
    league.join("Nobot")
    page = league.begin()
    assert (page.hook("played"), {net for _, net in standings(page)}) == ("0", {0})
    league.built("Late")
    league.students["Ann"].post("/bot", otherwise="rock")
    assert league.command("begin").hook("played") == "0"
    assert {name for name, _ in standings(league.finish())} == {"Ann", *rules.HOUSE}
    assert league.match("Ann", "random")["throws"] == "P" * 20
    assert league.phone("Late").hook("place") is league.phone("Nobot").hook("place") is None


@on_both_databases
def test_the_file_recomputes_the_table(finished):
    rows, nets = finished.rows(), Counter()
    for row in rows:
        rounds = list(zip(row["throws"], row["opponent_throws"], strict=True))
        wins, losses = sum(BEATS[a] == b for a, b in rounds), sum(BEATS[b] == a for a, b in rounds)
        assert [int(row[name]) for name in ("wins", "losses", "ties")] == [wins, losses, 20 - wins - losses]
        nets[row["player"].lstrip("'")] += wins - losses
    assert len({(row["player"], row["opponent"]) for row in rows}) == len(rows) == BOTS * (BOTS - 1)
    assert dict(standings(finished.projector())) == dict(nets) == dict(standings(finished.phone("Bob")))
    assert finished.projector().hook("champion") == max(("Ann", "Bob", "=Cy"), key=nets.get)
    assert list(rows[0].items())[-2:] == [("room", finished.url.removeprefix("/r/")), ("pretend", "false")]
    assert "'=Cy" in {row["opponent"] for row in rows}
    assert finished.students["Bob"].table(f"{finished.url}/league.csv") == rows
    assert finished.host.table(f"{finished.url}/results.csv") == []


def test_the_grid_and_each_phone_lead_to_a_matchs_rounds(finished):
    order = [name for name, _ in standings(finished.projector())]
    lines = finished.host.page.soup.select(".crosstable tr")[1:]
    cell = lines[order.index("Ann")].select("td")[order.index("Bob")]
    assert (cell.text, lines[order.index("Bob")].select("td")[order.index("Ann")].text) == ("+20", "−20")
    page = finished.host.get(cell.a["href"])
    assert (page.soup.h1.text, page.hook("net")) == ("Ann v Bob", "20")
    assert len(page.soup.select("#rounds li.win")) == 20
    assert page.soup.select(".numbers td")[-1].text == "+20"
    own = finished.phone("Bob").soup.select("#own-matches a")
    assert len(own) == BOTS - 1
    assert finished.students["Bob"].get(next(a for a in own if a.text == "Ann")["href"]).hook("net") == "-20"


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("match?a=1&b=1", 200),
        (f"match?a=0&b={BOTS}", 404),
        ("match?a=-1&b=x", 404),
        ("match", 404),
        ("league.csv?activity=2", 404),
        ("league.csv?activity=x", 404),
        ("league.csv?activity=" + "9" * 30, 404),
    ],
)
def test_an_address_that_names_no_match_gets_a_clear_page(finished, address, status):
    assert finished.host.get(f"{finished.url}/{address}").status == status


def test_only_the_host_runs_it_and_only_the_seated_see_its_matches(app, finished):
    for action in ("begin", "step"):
        assert finished.students["Ann"].post(f"{finished.url}/{action}").status == 403
    for address in ("league.csv", "match?a=0&b=1"):
        assert Player(app).get(f"{finished.url}/{address}").status == 403


def test_equal_scores_share_a_place_and_the_title(league, monkeypatch):
    monkeypatch.setattr(rules, "HOUSE", ())
    monkeypatch.setattr("app.store.league.entries.HOUSE", ())
    for name, action in (("Ann", "paper"), ("Bob", "paper"), ("Cy", "rock")):
        league.built(name, action)
    league.begin()
    assert [each["data-champion"] for each in league.finish().soup.select("[data-champion]")] == [
        "Ann",
        "Bob",
    ]
    assert [league.phone(name).hook("place") for name in ("Ann", "Bob", "Cy")] == ["1", "1", "3"]


@on_both_databases
def test_a_league_that_is_ended_early_ranks_by_the_rounds_played(league):
    league.built("Ann")
    league.begin()
    for played in ("1", "2", "3"):
        league.phone("Ann")
        assert league.command("step", watched="yes").hook("played") == played
        assert league.students["Ann"].poll() == 200
    before = standings(league.host.page)
    assert "ended early, after 3 rounds" in league.command("end").text
    assert standings(league.command("step")) == before
    assert {len(row["throws"]) for row in league.rows()} == {3}


def test_the_projector_stops_stepping_while_it_is_paused_and_once_the_league_is_over(league):
    league.built("Ann")
    league.begin()
    assert not league.host.submit("wall", paused="yes").offers("step")
    assert league.host.submit("wall", paused="no").offers("step")
    form = league.host.page.fields("step")
    league.command("end")
    assert league.host.client.post(f"{league.url}/step", data=form | {"watched": "yes"}).status_code == 204


def test_a_league_that_is_ended_before_it_begins_has_no_results(league):
    league.built("Ann")
    assert "before it began" in league.command("end").text
    assert "before it began" in league.phone("Ann").text
    assert not league.command("begin").offers("step")
    assert league.host.get(f"{league.url}/league.csv").status == 404


@on_both_databases
@pytest.mark.parametrize("meanwhile", ["step", "end", "delete"])
def test_rounds_that_were_played_with_no_lock_are_dropped_if_the_league_has_moved(
    league, monkeypatch, meanwhile
):
    league.built("Ann")
    league.begin()
    real = moving.locks.share_room

    def overtaken(code):
        monkeypatch.setattr(moving.locks, "share_room", real)
        with league.app.app_context():  # or the inner request would share this one's `g`
            league.command(meanwhile, watched="yes")
        real(code)

    monkeypatch.setattr(moving.locks, "share_room", overtaken)
    page = league.command("step")
    assert page.status == (404 if meanwhile == "delete" else 200)
    assert page.hook("played") == ("1" if meanwhile == "step" else None)
    assert meanwhile != "end" or {row["throws"] for row in league.rows()} == {""}


def test_play_again_opens_the_entries_anew_and_keeps_the_last_results(finished):
    rows, stale = finished.rows(), finished.projector().fields("start")
    assert "Activity 2: Bot league, 20 rounds" in finished.host.submit("start").text
    assert "Activity 2" in finished.command("start", **stale).text
    assert finished.command("begin", latest="1").offers("begin")
    assert finished.host.table(f"{finished.url}/league.csv?activity=1") == rows
    assert len(standings(finished.host.get(f"{finished.url}?activity=1"))) == BOTS


def test_a_removed_nickname_shows_nowhere_but_in_the_hosts_file(finished):
    champion = finished.projector().hook("champion")
    other = finished.students["Bob" if champion != "Bob" else "Ann"]
    finished.command("remove", seat=finished.seat_of(champion))
    people = [name for name, _ in standings(finished.projector()) if name in finished.students]
    assert finished.projector().soup.select_one("[data-champion]")["data-champion"] == people[0] != champion
    for path in ("", "/match?a=0&b=1", "/league.csv"):
        assert champion not in other.client.get(finished.url + path).text
    assert champion in finished.host.client.get(f"{finished.url}/league.csv").text


@pytest.mark.parametrize(
    ("typed", "rounds"), [(" ٢٥ ", 25), ("1000", 1000), ("19", None), ("1001", None), ("", None)]
)
@pytest.mark.parametrize("action", ["start", "begin"])
def test_rounds_are_from_20_to_1000(league, action, typed, rounds):
    league.built("Ann")
    page = league.command(action, activity="league", anyway="yes", rounds=typed)
    if rounds:
        assert f"Bot league, {rounds:,} rounds" in page.text
    else:
        assert page.alert == "Rounds must be a whole number from 20 to 1,000."


def test_a_league_that_is_too_large_names_the_limit_and_what_would_fit(app):
    with app.test_request_context():
        assert settings.objection(100, 400) is settings.objection(40, 1000) is None
        assert "can be 40,000 at most. Set Rounds to 975 or less" in settings.objection(41, 1000)
        assert "the limit is 100, and you have 101" in settings.objection(101, 20)


def test_a_league_past_a_limit_does_not_begin_until_it_fits(app, monkeypatch):
    monkeypatch.setattr(rules, "MOST_ENTRY_ROUNDS", 50)
    league = League(app, rounds=30)
    league.built("Ann")
    league.built("Bob")
    assert "Set Rounds to 25 or less" in league.command("begin").alert
    assert league.host.submit("begin", rounds="25").offers("step")


def test_a_room_holds_only_so_many_leagues(league, monkeypatch):
    monkeypatch.setattr(presenter, "MOST_LEAGUES", 2)
    assert league.command("start", activity="league", anyway="yes").alert is None
    assert "holds 2 leagues at most" in league.command("start", activity="league", anyway="yes").alert
    assert league.command("start", activity="experiment", anyway="yes").alert is None


def test_a_league_that_is_ended_at_round_0_has_no_places(league):
    league.built("Ann")
    program = league.program("Bob")
    league.begin(program)
    assert (standings(league.command("end")), league.host.page.hook("champion")) == ([], None)
    assert league.phone("Ann").hook("place") is None
    assert {row["place"] for row in league.host.table(f"{league.url}/roster.csv")} == {""}
    program.call()
    assert "no places" in program.said[-1]


def test_no_two_sides_share_a_name_on_the_projector_or_in_the_file(make_app):
    app = make_app()
    app.extensions["catalogues"]["en"] = NullTranslations()  # so that Spike's name has no markers
    league = League(app)
    for name in ("Spike", "random", "Gone", "Gone too"):
        league.built(name)
    league.begin()
    league.finish()
    for name in ("Gone", "Gone too"):
        league.command("remove", seat=league.seat_of(name))
    shown = [row.span.text for row in league.projector().soup.select("#standings li")]
    assert len(set(shown)) == len(shown)
    assert {"Spike", "Spike (2)", "random", "Removed player (2)"} < set(shown)
    assert (
        {row["name"] for row in league.rows()}
        == {row["opponent_name"] for row in league.rows()}
        == set(shown)
    )


def files_on(page):
    return {link["href"].rpartition("/")[2] for link in page.soup.select("a[href*='.csv']")}


def test_no_link_leads_to_an_empty_file(finished):
    def on_manage_and_phone():
        return files_on(finished.host.get(f"{finished.url}/manage")), files_on(finished.phone("Ann"))

    finished.command("start", activity="experiment", rounds=1, hidden="yes")
    assert on_manage_and_phone() == ({"roster.csv", "league.csv?activity=1"}, set())
    finished.students["Ann"].throw("rock")
    finished.command("end")
    assert on_manage_and_phone() == ({"roster.csv", "league.csv?activity=1", "results.csv"}, set())
    finished.command("reveal", step="counts")
    assert on_manage_and_phone()[1] == {"class.csv"}
    finished.command("start", activity="league")
    assert on_manage_and_phone()[1] == {"class.csv"}
