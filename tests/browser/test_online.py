"""Browsers that reach the site through a stand-in for the tunnel, over HTTPS."""

import os
import signal

import pytest
from playwright.sync_api import expect

from harness.browsers import chromium
from harness.servers import wait_until
from harness.tunnels import Online
from tests.browser.conftest import PHONE
from tests.browser.test_coming_back import roster, say_that_i_am, set_homework, throw
from tests.browser.waiting import HURRY_RETRIES, answered, ready


@pytest.fixture
def online(tmp_path):
    with Online(tmp_path, https=True) as site:
        yield site


@pytest.fixture
def person(browser, online):
    """Opens a page as a new person, in a browser that finds the public name on loopback."""
    launched = browser.browser_type.launch(executable_path=chromium(), args=online.chromium_arguments)

    def open_page(url, **options):
        page = launched.new_context(viewport=PHONE, **options).new_page()
        page.add_init_script(HURRY_RETRIES)
        page.goto(url)
        return page

    yield open_page
    launched.close()


def test_a_class_and_its_host_come_back_under_the_next_link(online, person):
    online.wait_until_it_says(f"Play at {online.public_url}")
    host = person(f"http://localhost:{online.port}/rooms")
    host.click("button:text('Create a room')")
    link = host.locator(".doorway .address").inner_text()
    assert link.startswith(f"{online.public_url}/r/")
    student = person(link, java_script_enabled=False)
    student.fill("[name=name]", "Bo")
    student.click("button:text('Join')")
    expect(host.locator("#arrivals")).to_contain_text("Bo")
    set_homework(host)
    student.reload()
    throw(student, 2)
    room = link.removeprefix(online.public_url)
    os.killpg(online.process.pid, signal.SIGINT)
    online.process.wait(30)
    online.restart()
    online.wait_until_it_says(f"Play at {online.public_url}")
    host.goto(f"http://localhost:{online.port}{room}")
    assert host.url == online.public_url + room != link
    student.goto(online.public_url + room)
    say_that_i_am(student, "Bo", "2 of 6")
    throw(student, 1)
    assert roster(host) == [("Bo", "3")]


def test_a_throw_and_its_result_wait_for_room_in_a_full_tunnel(online, person):
    mia = person(f"{online.public_url}/duels")
    mia.click("form[action='/duels'] button")
    bo = person(mia.locator("#link").input_value())
    bo.click("button:text('Join')")
    answered(bo)
    expect(mia.locator("#link")).to_have_count(0)
    ready(mia)
    mia.click("[value=rock]")
    answered(mia)
    ready(bo)
    with online.full():
        bo.click("[value=paper]")
        mia.evaluate("dispatchEvent(new Event('online'))")  # or her poll would stay held
        wait_until(lambda: online.counts()["refused"] > 10, "several tries")
        for page in (mia, bo):
            expect(page.locator("#connection")).to_have_text("Waiting for the game…")
    expect(mia.locator("[data-outcome]")).to_have_attribute("data-outcome", "loss")
    expect(bo.locator("[data-outcome]")).to_have_attribute("data-outcome", "win")
    expect(mia.locator("#connection")).to_be_empty()
    bo.reload()
    expect(bo.locator(".prompt")).to_contain_text("Round 2")
