"""A pretend class on a projector, with a real phone in it."""

from playwright.sync_api import expect

from harness.servers import wait_until
from tests.browser.hosting import start_from_card
from tests.browser.waiting import ready

PROJECTOR = {"width": 1280, "height": 720}


def open_class(visit, **options):
    projector = visit("/rooms", PROJECTOR, reduced_motion="reduce", **options)
    projector.click("text=Try it with a pretend class")
    expect(projector.locator("#arrivals li")).to_have_count(24)
    return projector


def test_the_class_waits_for_a_real_phone_and_goes_on_after_a_late_answer(visit, audit):
    projector = open_class(visit)
    phone = visit(projector.url, reduced_motion="reduce")
    phone.click("#join button")
    expect(projector.locator("#arrivals li")).to_have_count(25)
    audit(projector)
    held = []

    def hold_the_first_empty_step(route):
        answer = route.fetch(max_redirects=0)
        if answer.status == 204 and not held:
            held.append(route)
        else:
            route.fulfill(response=answer)

    projector.route("**/step", hold_the_first_empty_step)
    start_from_card(projector, "line-up")
    projector.wait_for_selector("#order")
    # A hidden projector hears no news, so it steps on until it is told that there is nothing to move.
    projector.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    projector.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wait_until(lambda: projector.evaluate("true") and held, "a step with nothing to move")
    expect(phone.locator("[data-pretend]")).to_be_in_viewport()
    expect(phone.locator("button[value=rock]")).to_be_in_viewport(ratio=1)
    audit(phone)
    ready(phone)
    phone.click("button[value=rock]")
    phone.wait_for_selector("#stage-1")
    projector.evaluate(
        """() => new Promise((resolve) => {
            document.addEventListener("page-shown", () => resolve());
            delete document.hidden;
            document.dispatchEvent(new Event("visibilitychange"));
        })"""
    )
    held[0].fulfill(status=204)
    projector.wait_for_selector("#order .placed")


def test_without_javascript_each_press_is_a_round(visit):
    projector = open_class(visit, java_script_enabled=False)
    projector.click(".first-lesson button")
    for rounds in ("24", "48"):
        projector.click("text=Let the pretend students throw")
        expect(projector.locator("#summary")).to_have_attribute("data-rounds", rounds)
