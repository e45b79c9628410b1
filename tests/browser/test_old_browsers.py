"""A short journey through everything, in Firefox 99 and in WebKit."""

import os
from contextlib import ExitStack

import pytest
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.support.wait import WebDriverWait

from harness import browsers
from harness.network import Fault
from tests.browser.waiting import HURRY_RETRIES

NOT_YET = (ElementClickInterceptedException, ElementNotInteractableException, StaleElementReferenceException)


class Person:
    """A window with a host name of its own, and so a cookie of its own."""

    def __init__(self, driver, origin, size):
        self.driver, self.origin = driver, origin
        driver.switch_to.new_window("window")
        driver.set_window_size(*size)
        self.window = driver.current_window_handle

    def until(self, condition, what):
        self.driver.switch_to.window(self.window)
        return WebDriverWait(self.driver, 30, 0.05, NOT_YET).until(lambda _driver: condition(), what)

    def open(self, path):
        self.driver.switch_to.window(self.window)
        self.driver.get(self.origin + path)

    def run(self, script):
        self.driver.switch_to.window(self.window)
        self.driver.execute_script(script)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element("css selector", selector), selector)

    def box(self, selector):
        return self.driver.execute_script(
            "return arguments[0].getBoundingClientRect().toJSON()", self.find(selector)
        )

    def sees(self, text):
        read = "return document.querySelector('main')?.textContent ?? ''"
        self.until(lambda: text in self.driver.execute_script(read), text)

    def press(self, label):
        """By label or by value, as soon as it can be pressed. It returns once any form has been answered."""
        named = f"[starts-with(normalize-space(), '{label}') or @value='{label}']"
        path = f"//main//*[self::button or self::a or self::summary or @type='radio']{named}"

        def click():
            shown = [found for found in self.driver.find_elements("xpath", path) if found.is_displayed()]
            return shown and not shown[0].click()

        self.until(click, label)
        self.until(lambda: self.driver.execute_async_script(READY), f"the answer to {label}")

    @property
    def path(self):
        return self.until(lambda: self.driver.execute_script("return location.pathname"), "an address")


READY = """
    const [done] = arguments, script = document.querySelector("script[src$='forms.js']");
    if (!script) done(false);
    else import(script.src).then((forms) => done(forms.takesTaps()), () => done(false));
"""


@pytest.fixture(scope="module", params=[browsers.firefox_99, browsers.webkit], ids=["firefox-99", "webkit"])
def driver(request):
    with ExitStack() as stack:
        try:
            yield stack.enter_context(request.param())
        except browsers.NotInstalledError as absent:
            pytest.skip(str(absent))


@pytest.fixture
def arrive(driver, network):
    first_window, people = driver.current_window_handle, []

    def new_person(path, size=(500, 800)):
        people.append(Person(driver, f"http://person{len(people)}.localhost:{network.server_port}", size))
        people[-1].open(path)
        return people[-1]

    yield new_person
    for person in people:
        driver.switch_to.window(person.window)
        driver.close()
    driver.switch_to.window(first_window)


def join(person, name):
    person.find("[name=name]").clear()  # an earlier test's cookie may have filled it in
    person.find("[name=name]").send_keys(name)
    person.press("Join")
    person.until(lambda: not person.driver.find_elements("css selector", "#join"), "a seat")
    return person


def test_a_best_of_3_with_the_artwork_in_its_place(arrive):
    player = arrive("/")
    disc, headline = player.box(".disc"), player.box(".headline")
    assert 60 < disc["width"] == pytest.approx(disc["height"], abs=1)
    assert disc["y"] + disc["height"] <= headline["y"] + 5
    button, picture = player.box("#throw button"), player.box("#throw img")
    assert 0.6 < picture["height"] / button["height"] < 0.75
    for gesture in ("rock", "paper", "scissors"):
        player.press(gesture)
        player.find(f"[data-you={gesture}]")
    player.find("[data-verdict]")
    player.press("no")
    assert player.find("[data-tally=games]").text == "3"


def test_a_duel_in_which_every_third_answer_is_dropped(arrive, network):
    creator = arrive("/duels")
    creator.press("Get a duel link")
    creator.find("#link")
    network.plan = lambda _request: None if len(network.requests) % 3 else Fault.DROP_ANSWER
    friend = join(arrive(creator.path), "Zoë")
    for person in (creator, friend):
        person.run(HURRY_RETRIES)
    for round in (1, 2, 3):
        creator.press("rock")
        friend.press("scissors")
        creator.find(f"[data-score='{round}-0']")
        friend.find(f"[data-score='0-{round}']")
    creator.find("[data-verdict=win]")
    assert network.spoiled


def test_a_lesson_with_three_phones_and_every_host_control(arrive):
    host = arrive("/rooms", (1280, 800))
    host.press("Create a room")
    room = "/r/" + host.find(".room-code").text
    phones = [join(arrive(room), name) for name in ("Ana", "Ben", "Cy")]
    host.sees("3 players")
    host.press("Custom experiment")
    host.find("#lesson-plain [name=rounds]").clear()
    host.find("#lesson-plain [name=rounds]").send_keys("1")
    host.until(lambda: not host.find("#lesson-plain [name=hidden]").click(), "the tap guard to lift")
    host.press("Start experiment")
    for phone in phones:
        phone.press("rock")
        phone.find("[data-you=rock]")
    host.sees("3 of 3")
    for control in ("End the experiment", "Show the counts", "Show the verdict", "standings"):
        host.press(control)
    host.find("#slide-standings:not([hidden])")
    phones[0].sees("The experiment has ended")

    host.press("Custom experiment")
    host.press("classmate")
    host.press("Start experiment")
    host.press("Pause updates")
    host.press("Paused: resume")
    host.press("Replace")
    host.press(host.find(".confirm[open] .danger").get_attribute("value"))
    host.press("End experiment")
    host.press("Cancel")
    host.press("End experiment")
    host.press("End it now")

    host.press("Knockout")
    host.press("Start knockout")
    for _stage in ("semi-final", "final"):
        host.press("Forfeit all…")
        host.press("Forfeit all 2")
    champion = host.find("[data-champion]").get_attribute("data-champion")
    phones[0].find(f"[data-champion={champion}]")

    host.press("Line-up")
    host.press("Start line-up")
    for phone, gesture in zip(phones, ("paper", "rock", "rock"), strict=True):
        phone.press(gesture)
    phones[0].find("[data-place='1']")

    host.press("Manage")
    for control, result in (
        ("Lock", "is locked"),
        ("Unlock", "is open"),
        ("Generate them", "get a generated"),
    ):
        host.press(control)
        host.sees(result)
    for control, result in (("Remove", "2 players"), ("Undo", "3 players"), ("Free", "Freed")):
        host.press("…")
        host.press(control)
        host.sees(result)
    host.press("A second device")
    host.press("Show the private link")
    host.press("Copy")
    host.sees("Copied")
    host.open(f"{room}/manage")
    host.press("A second device")
    host.press("Replace the link…")
    host.press("Replace the private link")
    host.open(f"{room}/manage")
    host.press("Delete this room")
    host.press("Delete the room")
    phones[0].sees("No such room")


def test_back_after_not_you_does_not_show_the_last_players_page(arrive):
    host = arrive("/rooms")
    host.press("Create a room")
    student = join(arrive("/r/" + host.find(".room-code").text), "Ana")
    room = student.path
    student.open("/duels")
    student.find("[name=name][value=Ana]")
    student.open(room)
    student.press("You are")
    student.press("Start as a new player")
    student.find("[name=name][value='']")
    for _step in range(3):
        if student.path != "/duels":
            student.driver.back()
    student.find("#new-duel [name=name][value='']")


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a folder away")
def test_firefox_starts_for_root_whose_home_is_another_users(tmp_path, monkeypatch):
    """As in a container job on GitHub."""
    os.chown(tmp_path, 61234, 61234)
    monkeypatch.setenv("HOME", str(tmp_path))
    try:
        with browsers.firefox_99() as firefox:
            assert firefox.capabilities["browserVersion"].startswith("99.")
    except browsers.NotInstalledError as absent:
        pytest.skip(str(absent))
