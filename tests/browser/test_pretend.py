"""A pretend class on a projector, with a real phone in it."""

from playwright.sync_api import expect

from harness.servers import wait_until
from tests.browser.hosting import start_from_chooser
from tests.browser.waiting import ready

WALL = {"width": 1280, "height": 720}


def open_class(visit, **options):
    wall = visit("/rooms", WALL, reduced_motion="reduce", **options)
    wall.click("text=Try it with a pretend class")
    expect(wall.locator("#arrivals li")).to_have_count(24)
    return wall


def test_the_class_waits_for_a_real_phone_and_goes_on_after_a_late_answer(visit, audit):
    wall = open_class(visit)
    phone = visit(wall.url, reduced_motion="reduce")
    phone.click("#join button")
    expect(wall.locator("#arrivals li")).to_have_count(25)
    audit(wall)
    held = []

    def hold_the_first_empty_step(route):
        answer = route.fetch(max_redirects=0)
        if answer.status == 204 and not held:
            held.append(route)
        else:
            route.fulfill(response=answer)

    wall.route("**/step", hold_the_first_empty_step)
    start_from_chooser(wall, "line-up")
    wall.wait_for_selector("#order")
    # A hidden wall hears no news, so it steps on until it is told that there is nothing to move.
    wall.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    wall.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lambda: wall.evaluate("true") and held, "a step with nothing to move")
    expect(phone.locator("[data-pretend]")).to_be_in_viewport()
    expect(phone.locator("button[value=rock]")).to_be_in_viewport(ratio=1)
    audit(phone)
    ready(phone)
    phone.click("button[value=rock]")
    phone.wait_for_selector("#stage-1")
    wall.evaluate(
        """() => new Promise((resolve) => {
            document.addEventListener("page-shown", () => resolve());
            delete document.hidden;
            document.dispatchEvent(new Event("visibilitychange"));
        })"""
    )
    held[0].fulfill(status=204)
    wall.wait_for_selector("#order .placed")


def test_without_javascript_each_press_is_a_round(visit):
    wall = open_class(visit, java_script_enabled=False)
    wall.click(".first-lesson button")
    for rounds in ("24", "48"):
        wall.click("text=Let the pretend students throw")
        expect(wall.locator("#summary")).to_have_attribute("data-rounds", rounds)
