"""A group of friends on small phones, and what else of a room depends on the clock."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.hosting import start_from_card
from tests.browser.waiting import ready

# What a 360x640 phone has left under its browser's bars.
SMALL = {"width": 360, "height": 560}


def change(site, statement, *values):
    with closing(sqlite3.connect(site.folder / "rps.sqlite3")) as database, database:
        database.execute(statement, values)


def gather(visit, names, url="", **options):
    creator = visit(f"{url}/duels", SMALL, **options)
    creator.fill("#new-group [name=name]", names[0])
    creator.click("#new-group button")
    friends = [visit(creator.input_value("#link"), SMALL, **options) for _ in names[1:]]
    for friend, name in zip(friends, names[1:], strict=True):
        friend.fill("[name=name]", name)
        friend.click("#join button")
    expect(creator.locator(".names li")).to_have_count(len(names))
    return creator, *friends


def tap(page, selector):
    """Playwright would scroll to get round a tap guard."""
    page.wait_for_selector(selector)
    ready(page)
    page.click(selector)


def in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).first).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("locale", ["en", "de", "fr", "ar"])
def test_the_way_on_is_in_view_while_one_after_another_vanishes(site, visit, audit, locale):
    start = "[action$=start] button"
    mia, bo, cy, dee = gather(visit, ("Mia", "Bo", "ليلى", "W" * 24), locale=locale, reduced_motion="reduce")
    in_view(mia, ".qr", start)
    mia.click(start)
    in_view(mia, "#throw")
    tap(mia, "#throw [value=rock]")
    in_view(mia, "#awaited", "#go-on summary")
    dee.close()
    tap(bo, "#throw [value=rock]")
    tap(cy, "#throw [value=paper]")
    expect(mia.locator("#awaited bdi")).to_have_count(1)
    in_view(bo, "#awaited", ".go-on")
    audit(bo)
    mia.click("#go-on summary")
    mia.click("#forfeit-all")
    in_view(bo, ".reveal .headline", "#throw")

    mia.close()
    tap(bo, "#throw [value=rock]")
    expect(bo.locator("#awaited")).to_contain_text("Mia")
    change(site, "UPDATE rooms SET moved_at = moved_at - 27")
    bo.reload()
    in_view(bo, "#go-on summary")
    bo.click("#go-on summary")
    audit(bo)
    bo.click("#forfeit-all")
    in_view(cy, "[data-place]", "#order", start)
    expect(cy.locator(".names .away")).to_have_count(2)
    audit(cy)
    tap(cy, start)
    in_view(bo, "#throw")


def test_a_start_that_is_pressed_offline_waits_for_the_connection(visit):
    mia, bo = gather(visit, ("Mia", "Bo"))
    mia.context.set_offline(True)
    mia.click("text=Start the line-up")
    expect(mia.locator("#connection")).to_contain_text("No connection")
    mia.context.set_offline(False)
    for phone in (mia, bo):
        expect(phone.locator("#throw")).to_be_visible()


def test_an_activitys_date_is_the_viewers_own(site, visit):
    host = visit("/rooms", timezone_id="Australia/Sydney")
    host.click("text=Create a room")
    start_from_card(host, "plain")
    expect(host.locator("time")).to_be_visible()
    expect(host.locator("time")).not_to_contain_text("UTC")
    change(site, "UPDATE activities SET started_at = strftime('%s', '2026-12-27 22:50')")
    host.click("text=Manage")
    expect(host.locator("time")).to_have_text("Dec 28, 2026")
