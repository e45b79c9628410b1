import pytest
from playwright.sync_api import expect

from app.web.language.catalogues import LANGUAGES
from tests.browser.waiting import answered, ready, rounds_played, stop_clock, stopped_guards, unguarded

with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])


def choose(page, *options):
    page.click("#new-match > summary")
    for option in options:
        page.check(f"#new [value={option}]")
    with page.expect_navigation():
        page.click("text=Start new match")


@with_and_without_scripts
@pytest.mark.quick
def test_two_matches_goodbye_and_a_restart(site, visit, throw_to, scripts):
    page = visit(java_script_enabled=scripts)
    for outcomes, verdict, answer in (
        (("win", "tie", "win"), "win", "Yes"),
        (("loss", "loss", "win"), "loss", "No"),
    ):
        for outcome in outcomes:
            throw_to(page, outcome)
        expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", verdict)
        page.get_by_role("button", name=answer, exact=True).click()
        expect(page.locator("#again")).to_have_count(0)
    expect(page.locator("h1")).to_have_text("Goodbye!")
    site.restart()
    page.reload()
    expect(page.locator("[data-tally]")).to_have_text(["6", "3", "2", "1", "2", "1", "1", "0"])


@pytest.mark.parametrize("opponent", ["random", "learner"])
def test_the_game_fits_a_phone_and_its_buttons_hold_still(visit, throw_to, opponent):
    page = visit(reduced_motion="reduce")
    choose(page, opponent)
    start = page.locator("#throw").bounding_box()
    expect(page.locator("#warning")).to_be_hidden()
    assert 320 < start["y"] < start["y"] + start["height"] <= 640
    for entry in ("", "w" * 100, "rock"):
        page.fill("#typed-gesture", entry)
        page.keyboard.press("Enter")
        answered(page)
        assert page.locator("#throw").bounding_box() == start
        for shown in ("[data-score]", ".stage .headline", "#warning"):
            expect(page.locator(shown)).to_be_in_viewport(ratio=1)


@with_and_without_scripts
def test_a_double_tap_plays_one_round_and_never_answers_play_again(visit, scripts):
    page = visit(java_script_enabled=scripts, reduced_motion="reduce")
    box = page.locator("[value=rock]").bounding_box()
    for round in (1, 2, 3):
        with stopped_guards(page) as later:
            page.mouse.click(box["x"] + 40, box["y"] + 40)
            expect(page.locator(f"#stage-{round} ~ .controls .tap-guard")).to_be_attached()
            later(150)
            page.mouse.click(box["x"] + 40, box["y"] + 40)
        (ready if scripts else unguarded)(page)
        assert rounds_played(page) == round
    expect(page.locator("[data-verdict]")).to_be_visible()


@pytest.mark.parametrize("key", ["r", "Enter"])
def test_a_held_key_plays_one_round(visit, key):
    page = visit()
    page.focus("[value=rock]")
    later = stop_clock(page)
    for _ in range(20):
        page.keyboard.down(key)
        answered(page)
        later(60)
    assert rounds_played(page) == 1


@pytest.mark.quick
def test_keys_play_but_not_in_a_text_box_or_when_switched_off(visit):
    page = visit()
    later = stop_clock(page)
    for key, gesture in (("r", "rock"), ("P", "paper"), ("s", "scissors")):
        page.keyboard.press(key)
        expect(page.locator("[data-you]")).to_have_attribute("data-you", gesture)
        later(700)
    page.keyboard.press("y")
    for key in "rps":
        later(700)
        page.locator("#typed-gesture").press(key)
        answered(page)
    page.uncheck("#keys")
    page.reload()
    page.keyboard.press("r")
    answered(page)
    assert rounds_played(page) == 3
    expect(page.locator("#keys")).not_to_be_checked()


def test_a_throw_updates_in_place_keeps_focus_and_is_announced(visit, throw_to):
    page = visit()
    entries = page.evaluate("window.samePage = true; history.length")
    throw_to(page, "win")
    expect(page.locator("#throw button:focus")).to_have_count(1)
    expect(page.locator("#announcer")).to_contain_text("You win the round!")
    throw_to(page, "win")
    throw_to(page, "loss")
    expect(page.locator(":focus")).to_have_text("Play again?")
    assert page.evaluate("[window.samePage, history.length]") == [True, entries]
    page.reload()
    expect(page.locator("[data-score]")).to_have_attribute("data-score", "2-1")


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_the_reveal_is_short_and_honours_reduced_motion(visit, motion, moves):
    page = visit(reduced_motion=motion)
    page.evaluate("""document.addEventListener("page-shown", () => {
        const reveal = document.querySelector(".stage").getAnimations({subtree: true});
        window.ends = reveal.map((animation) => animation.effect.getComputedTiming().endTime);
    })""")
    page.click("[value=rock]")
    ends = page.wait_for_function("() => window.ends").json_value()
    assert bool(ends) == moves
    assert max(ends, default=0) < 600


@pytest.mark.quick
def test_a_lost_answer_is_reported_and_trying_again_is_safe(visit):
    page = visit()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)  # so that only the tap can send it again
    page.route("**/throw", lambda route: (route.fetch(), route.abort()), times=1)
    page.click("[value=rock]")
    expect(page.locator("#connection")).to_contain_text("No connection")
    page.click("[value=paper]")
    expect(page.locator("[data-you]")).to_have_attribute("data-you", "rock")
    page.clock.resume()
    expect(page.locator("#connection")).to_be_empty()
    assert rounds_played(page) == 1


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_first_visit_is_at_most_35_kb_from_one_host(site, visit, language):
    page = visit("about:blank", locale=language)
    finished = []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto("/", wait_until="networkidle")
    expect(page.locator("html")).to_have_attribute("lang", language)
    assert all(request.url.startswith(site.url) for request in finished)
    sizes = [request.sizes() for request in finished]
    assert 15_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) <= 35_000


def test_every_solo_page_and_state_is_accessible(visit, throw_to, audit):
    page = visit("/stats")
    audit(page)
    page.goto("/")
    audit(page)
    page.click("text=Did it cheat?")
    for outcome in ("win", "loss", "tie"):
        for round in range(3):
            throw_to(page, outcome)
            if round != 1:
                audit(page)
        page.click("[value=yes][name=answer]")
        expect(page.locator("#throw")).to_be_visible()
    for entry, answer in (("", "[role=alert]"), ("Purple", "[data-you=invalid]")):
        page.fill("#typed-gesture", entry)
        page.keyboard.press("Enter")
        expect(page.locator(answer)).to_be_visible()
        audit(page)
    choose(page, "learner", "endless")
    page.click("text=Throw for me at random")
    expect(page.locator(".note")).to_be_visible()
    audit(page)
    page.click("text=No, stop")
    expect(page.locator("h1")).to_have_text("Goodbye!")
    audit(page)
    for path in ("/stats", "/stats/reset", "/nowhere", "/throw", "/join", "/r/X", "/d/X"):
        page.goto(path)
        page.evaluate("document.querySelectorAll('main details').forEach((details) => details.open = true)")
        audit(page)


def test_a_phone_on_its_side_shows_the_round_and_the_buttons(visit, throw_to):
    page = visit(viewport={"width": 640, "height": 360}, reduced_motion="reduce")
    throw_to(page, "win")
    for shown in ("[data-score]", "[data-outcome]", "#throw"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
