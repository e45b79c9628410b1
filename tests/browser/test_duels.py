import pytest
from playwright.sync_api import expect


def challenge(page, name="Zoë"):
    page.click("text=Play a friend")
    page.fill("[name=name]", name)
    page.click("text=Get a duel link")
    return page.input_value("#link")


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no-scripts"])
def test_a_duel_with_a_restart_in_mid_wait_and_a_rematch(site, visit, scripts):
    def sees(page, text):
        if not scripts:
            page.click("text=Refresh")
        expect(page.locator("main")).to_contain_text(text)

    creator = visit(java_script_enabled=scripts)
    friend = visit(challenge(creator), java_script_enabled=scripts)
    friend.fill("[name=name]", "李雷")
    friend.click("button:text('Join')")
    expect(friend.locator("#throw")).to_be_visible()
    sees(creator, "李雷")
    for round in (1, 2, 3):
        creator.click("[value=rock]")
        expect(creator.locator(".status")).to_contain_text("Waiting for 李雷")
        if round == 2:
            site.kill()
            if scripts:
                expect(creator.locator("#connection")).to_contain_text("No connection")
            site.start()
        friend.click("[value=scissors]")
        expect(friend.locator("[data-score]")).to_have_text(f"0–{round}")
        sees(creator, f"{round}–0")
    expect(creator.locator("#connection")).to_be_empty()
    creator.click("text=Yes")
    expect(creator.locator("main")).to_contain_text("You asked for a rematch")
    sees(friend, "Zoë wants a rematch!")
    friend.click("text=Yes")
    expect(friend.locator("[data-score]")).to_have_text("0–0")
    sees(creator, "Rematch!")
    expect(creator.locator("#head-to-head dd")).to_have_text(["1", "1", "0", "0"])


def test_copy_works_on_plain_http(site, visit):
    page = visit(f"http://classroom.test:{site.port}")
    link = challenge(page)
    assert page.evaluate("navigator.clipboard") is None
    page.click("#copy")
    expect(page.locator("#copy")).to_have_text("Copied")
    page.click(".brand")
    page.locator("#typed-gesture").press("Control+v")
    expect(page.locator("#typed-gesture")).to_have_value(link)


@pytest.mark.quick
def test_an_update_keeps_focus_and_typed_text(visit):
    creator = visit()
    friend = visit(challenge(creator))
    creator.goto("/duels")
    name = creator.locator("[name=name]").first
    name.fill("Mi")
    friend.fill("[name=name]", "Samir")
    friend.click("button:text('Join')")
    expect(creator.locator("#your-duels")).to_contain_text("Samir")
    creator.keyboard.type("a")
    expect(name).to_have_value("Mia")


def test_an_error_body_is_never_shown(visit):
    creator = visit()
    link = challenge(creator)
    creator.route(link, lambda route: route.fulfill(status=502, body="<main>Bad Gateway</main>"))
    visit(link).click("button:text('Join')")
    expect(creator.locator("#connection")).to_contain_text("No connection")
    expect(creator.locator("#link")).to_be_visible()
    creator.unroute(link)
    expect(creator.locator("#link")).to_have_count(0)


def test_polling_slows_when_left_rests_when_hidden_and_catches_up_on_return(visit):
    page = visit()
    # As with a server that holds no polls.
    page.route("**/live/**", lambda route: route.continue_(url=route.request.url.partition("?")[0]))
    # Record each delay that the script asks for, on a clock that the test can put forward.
    page.add_init_script("""
        window.delays = []; window.skipped = 0;
        const [wait, now] = [setTimeout, performance.now.bind(performance)];
        performance.now = () => now() + window.skipped;
        window.setTimeout = (task, delay, ...rest) => {
            if (task.name !== "letSleep") delays.push(delay);
            return wait(task, delay, ...rest);
        };
    """)
    challenge(page)
    page.wait_for_function("() => delays.at(-1) === 1000")
    page.evaluate("skipped = 600000")
    page.wait_for_function("() => delays.at(-1) === 5000")
    set_hidden = """(hidden) => {
        delays = [];
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
        return delays;
    }"""
    assert page.evaluate(set_hidden, True) == []
    assert page.evaluate(set_hidden, False) == [0]


def test_a_network_that_comes_back_is_soon_tried_again_though_its_first_poll_fails(visit):
    page = visit()
    page.route("**/live/**", lambda route: route.abort())
    # Record each delay that the script asks for, and hurry all but the longest.
    page.add_init_script("""
        window.delays = [];
        const wait = setTimeout;
        window.setTimeout = (task, delay, ...rest) => {
            if (task.name !== "poll") return wait(task, delay, ...rest);
            delays.push(delay);
            return wait(task, delay < 5000 ? 0 : 600000, ...rest);
        };
    """)
    challenge(page)
    page.wait_for_function("() => delays.at(-1) === 5000")
    page.evaluate("delays = []; dispatchEvent(new Event('online'))")
    page.wait_for_function("() => delays.at(-1) === 5000")
    assert page.evaluate("delays") == [0, 2000, 4000, 5000]


def test_every_duel_page_and_state_is_accessible(visit, audit):
    def check(page, text):
        expect(page.locator("main")).to_contain_text(text)
        audit(page)

    creator = visit("/duels")
    creator.fill("[name=name]", "W" * 24)
    creator.check("[value=single]")
    creator.click("text=Get a duel link")
    check(creator, "Send this to a friend")
    friend = visit(creator.url)
    check(friend, "challenges you")
    friend.click("button:text('Join')")
    creator.click("[value=rock]")
    check(creator, "you threw rock")
    check(friend, "has thrown")
    check(visit(creator.url), "You’re watching")
    friend.click("[value=paper]")
    check(creator, "Play again?")
    creator.click("text=Yes")
    check(creator, "You asked for a rematch")
    friend.click("text=Yes")
    check(friend, "Rematch!")
    friend.click("text=Leave this duel")
    friend.click("button:text('Leave')")
    check(creator, "left the duel")
    creator.goto("/duels")
    check(creator, "They left")
