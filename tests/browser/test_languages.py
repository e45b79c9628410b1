"""German has the longest words, and Arabic runs the other way."""

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(("language", "direction"), [("de", "ltr"), ("ar", "rtl")])
def test_the_main_pages_fit_and_are_accessible(visit, throw_to, audit, language, direction):
    def check(page, landmark):
        expect(page.locator(landmark).first).to_be_visible()
        root = page.locator("html")
        expect(root).to_have_attribute("lang", language)
        expect(root).to_have_css("direction", direction)
        assert root.evaluate("(root) => root.scrollWidth - root.clientWidth") == 0, page.url
        audit(page)

    phone = visit(locale=language)
    check(phone, "#throw")
    throw_to(phone, "win")
    check(phone, "[data-outcome]")
    phone.goto("/stats")
    check(phone, "#opponents")
    phone.goto("/ladder")
    check(phone, "[data-rival]")
    phone.goto("/duels")
    check(phone, "form[action='/duels']")

    projector = visit("/rooms", {"width": 1280, "height": 720}, locale=language)
    projector.click("form[action='/rooms']:has([name=title]) .primary")
    phone.goto(f"/r/{projector.inner_text('.room-code')}")
    phone.click("form[action$='/join'] .primary")
    check(projector, "#arrivals li")
    projector.click("#lesson-plain summary")
    projector.locator("[name=rounds]:visible").press("Enter")
    check(phone, "#throw")
    phone.click("[value=rock]")
    expect(phone.locator("[data-you]")).to_be_visible()
    check(projector, "#summary")
